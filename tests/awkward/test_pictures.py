"""Small files that decode to hundreds of megabytes, sent to a server that has 600 MB."""

import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from PIL import Image

from sheets.actions import pictures
from sheets.actions.refusals import Refusal

BUSY = "traite déjà d’autres images"


def picture(kind, size, mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, "teal").save(file, kind, **options)
    return file.getvalue()


def send(player, image):
    return player.request("POST", f"{player.seat}portrait-edit-{player.pj}", files={"image": image})


def colour(player):
    portrait = Image.open(io.BytesIO(player.get(f"{player.seat}portrait-{player.pj}").content))
    return portrait.convert("RGB").getpixel((200, 200))


@pytest.mark.slow
def test_a_heavy_50_megapixel_photo_is_accepted(table):
    _, player = table
    # Some phones put a short film after the picture.
    assert send(player, picture("JPEG", (8160, 6144)) + bytes(25_000_000)).status_code == 302
    assert colour(player) == pytest.approx((0, 128, 128), abs=4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "size", "mode", "options"),
    [
        ("JPEG", (8160, 6144), "CMYK", {"progressive": True}),
        ("PNG", (7140, 7140), "RGBA", {"compress_level": 1}),
        ("GIF", (7140, 7140), "P", {}),
        ("BMP", (7140, 7140), "1", {}),
        ("AVIF", (5000, 5000), "RGBA", {"speed": 10, "subsampling": "4:4:4"}),
    ],
)
def test_the_largest_picture_of_each_format_fits(table, kind, size, mode, options):
    assert send(table[1], picture(kind, size, mode, **options)).status_code == 302


@pytest.mark.slow
def test_a_crowd_of_large_pictures_is_served_or_asked_to_try_again(table):
    _, player = table
    image = picture("WEBP", (5000, 5000), lossless=True, method=0)
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(send, [player] * 12, [image] * 12))
    refused = [answer for answer in answers if answer.status_code != 302]
    assert len(refused) <= 12 - 4
    assert all(BUSY in answer.text for answer in refused)
    assert colour(player) == pytest.approx((0, 128, 128), abs=4)


@pytest.mark.slow
def test_a_webp_that_would_need_800_megabytes_is_refused_from_its_header(table):
    image = bytearray(picture("WEBP", (1, 1), lossless=True))
    image[21:25] = struct.pack("<I", 7069 | 7069 << 14)
    assert "25 en WebP" in send(table[1], bytes(image)).text


def test_a_picture_within_the_limit_on_pixels_cannot_exceed_the_decoders_memory():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    # One pixel wide: Pillow keeps a pointer for each row.
    rows = 50_000_000
    header = b"IHDR" + struct.pack(">IIBBBBB", 1, rows, 1, 0, 0, 0, 0)
    chunks = (header, b"IDAT" + zlib.compress(bytes(2 * rows), 1), b"IEND")
    with pytest.raises(Refusal, match="trop grande"):
        pictures.shrink(io.BytesIO(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))))


def test_with_no_place_left_an_upload_is_refused_but_an_exported_portrait_is_adopted():
    image = picture("PNG", (9, 9))
    exported = pictures.shrink(io.BytesIO(image))
    with ExitStack() as taken:
        for _ in range(pictures.MAX_AT_ONCE):
            taken.enter_context(pictures._places)
        with pytest.raises(Refusal, match=BUSY):
            pictures.shrink(io.BytesIO(image))
        assert pictures.adopt(exported) == exported
    assert pictures.shrink(io.BytesIO(image)) == exported
