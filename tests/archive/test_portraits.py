import io
import struct
import zlib

import pytest
from PIL import Image

from sheets.actions.pictures import MAX_BYTES, SIDE, adopt, shrink
from sheets.actions.portraits import set_portrait
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Campaign, Portrait
from tests.factories import PJFactory, SeatFactory


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file


def shrunk(file):
    return Image.open(io.BytesIO(shrink(file)))


def png_claiming(width, height):
    data = bytearray(saved(Image.new("1", (1, 1))).getvalue())
    data[16:24] = struct.pack(">II", width, height)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return io.BytesIO(data)


def test_a_phones_photo_is_turned_upright_made_small_and_stripped():
    photo = Image.new("RGB", (1600, 1600), "blue")
    photo.paste("red", (0, 0, 800, 1600))
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "12 rue du Port"
    data = shrink(saved(photo, "JPEG", exif=exif, comment="12 rue du Port", xmp=b"12 rue du Port"))
    portrait = Image.open(io.BytesIO(data))
    assert (portrait.format, portrait.size) == ("WEBP", (SIDE, SIDE))
    assert portrait.getpixel((SIDE - 9, 9))[0] > 200
    assert b"rue du Port" not in data
    assert not portrait.getexif()


@pytest.mark.parametrize(
    ("mode", "level", "kind"),
    [("L", 128, "GIF"), ("I;16", 128 * 256, "PNG"), ("CMYK", (0, 0, 0, 127), "JPEG"), ("L", 128, "AVIF")],
)
def test_grey_stays_grey_whatever_the_kind_of_image(mode, level, kind):
    assert shrunk(saved(Image.new(mode, (30, 9), level), kind)).getpixel((9, 9)) == pytest.approx(
        (128,) * 3, abs=4
    )


def test_transparency_is_kept():
    assert shrunk(saved(Image.new("RGBA", (9, 9)))).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (io.BytesIO(), "JPEG, PNG"),
        (io.BytesIO(b'<svg xmlns="http://www.w3.org/2000/svg"/>'), "JPEG, PNG"),
        (saved(Image.new("L", (9, 9)), "EPS"), "JPEG, PNG"),
        (io.BytesIO(saved(Image.radial_gradient("L"), "JPEG").getvalue()[:-500]), "JPEG, PNG"),
        (io.BytesIO(bytes(MAX_BYTES + 1)), "30 Mo"),
        *((png_claiming(side, side), "51 mégapixels") for side in (7_142, 10_000, 60_000)),
    ],
)
def test_anything_else_is_refused_with_the_reason(file, message):
    with pytest.raises(Refusal, match=message):
        shrink(file)


def test_an_archives_portrait_is_kept_only_if_there_is_nothing_to_strip():
    image = Image.radial_gradient("L").resize((SIDE, SIDE))
    ours = shrink(saved(image))
    assert adopt(ours) == ours
    assert b"secret" not in adopt(saved(image, "WEBP", xmp=b"secret").getvalue()) + adopt(ours + b"secret")
    assert Image.open(io.BytesIO(adopt(saved(image.resize((900, 9)), "WEBP").getvalue()))).width == SIDE


@pytest.mark.django_db
def test_a_portrait_is_replaced_and_removed_by_its_player_alone():
    pj, versions = PJFactory(), set()
    for colour in ("red", "blue"):
        image = shrink(saved(Image.new("RGB", (9, 9), colour)))
        set_portrait(pj.seat, None, pj=pj.ref, image=image)
        pj.refresh_from_db()
        versions.add(pj.portrait)
    assert (len(versions), bytes(Portrait.objects.get().image)) == (2, image)
    with pytest.raises(NotYours):
        set_portrait(SeatFactory(campaign=pj.campaign), None, pj=pj.ref, image=None)
    set_portrait(pj.seat, None, pj=pj.ref, image=None)
    pj.refresh_from_db()
    assert (pj.portrait, Portrait.objects.count(), Campaign.objects.get().size) == ("", 0, 3 * 250)
