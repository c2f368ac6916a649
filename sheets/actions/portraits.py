"""A PJ's portrait: a small square WebP that keeps nothing of the original but its pixels."""

import hashlib
import io
import warnings
from typing import IO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from sheets.actions.journal import Write, action
from sheets.actions.refusals import Refusal
from sheets.models import PJ, Portrait, topics

MAX_BYTES = 10_000_000
MAX_PIXELS = 50_000_000
SIDE = 384
CONTENT_TYPE = "image/webp"

# Pillow reads dozens of formats, and runs other programs for some.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
# The RIFF chunks that hold pixels. Any other is metadata or animation.
_PIXEL_CHUNKS = {b"VP8 ", b"VP8X", b"ALPH"}
_MAX_SHRUNK_BYTES = 300_000


def shrink(file: IO[bytes]) -> bytes:
    """This is the slow part, so it comes before the action and its lock."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise Refusal(_("Cette image dépasse %(most)d Mo.") % {"most": MAX_BYTES // 10**6}, field="image")
    file.seek(0)
    too_large = _("Cette image dépasse %(most)d mégapixels.") % {"most": MAX_PIXELS // 10**6}
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            square = _square(image) if image.width * image.height <= MAX_PIXELS else None
    except Image.DecompressionBombError:
        square = None
    except Exception as error:  # Pillow's decoders report a damaged file by many kinds of exception.
        message = _("Cette image est illisible. Choisis un fichier JPEG, PNG, WebP, GIF ou AVIF.")
        raise Refusal(message, field="image") from error
    if square is None:
        raise Refusal(too_large, field="image")
    shrunk = io.BytesIO()
    square.save(shrunk, "WEBP", quality=82)
    return shrunk.getvalue()


def adopt(image: bytes) -> bytes:
    """A portrait from an archive. One that is already shrunk stays as it is, so a move costs no quality."""
    shrunk = shrink(io.BytesIO(image))
    if len(image) > _MAX_SHRUNK_BYTES or not _only_pixels(image):
        return shrunk
    with Image.open(io.BytesIO(image), formats=["WEBP"]) as opened:
        return image if opened.size == (SIDE, SIDE) else shrunk


def version_of_image(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:12]


@action
def set_portrait(write: Write, *, pj: int, image: bytes | None) -> None:
    """`image` comes from `shrink`. None removes the portrait."""
    store_portrait(write, write.pj(pj), image)


def store_portrait(write: Write, pj: PJ, image: bytes | None) -> None:
    version = version_of_image(image) if image else ""
    if version == pj.portrait:
        return
    if old := Portrait.objects.filter(pj=pj).first():
        write.weigh(-len(old.image))
        old.delete()
    if image:
        Portrait.objects.create(pj=pj, image=image)
        write.weigh(len(image))
    write.set(pj, portrait=version)
    write.touch(topics.ROSTER, topics.status(pj.ref), topics.sheet(pj.ref))


def _square(image: Image.Image) -> Image.Image:
    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    # Phones store a photo sideways, with a note on which way is up.
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    coloured = image if image.mode == mode else image.convert(mode)
    # A face is usually above the middle of a tall picture.
    square = ImageOps.fit(coloured, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    square.info.clear()
    return square


def _only_pixels(image: bytes) -> bool:
    position = 12
    while image[position : position + 4] in _PIXEL_CHUNKS:
        size = int.from_bytes(image[position + 4 : position + 8], "little")
        position += 8 + size + size % 2
    return image[:4] == b"RIFF" and image[8:12] == b"WEBP" and position == len(image)
