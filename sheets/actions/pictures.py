"""From an uploaded picture to a WebP that keeps nothing of it but its pixels."""

import io
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from sheets.actions import picture_decoder
from sheets.actions.picture_decoder import (
    MAX_COSTLY_PIXELS,
    MAX_PIXELS,
    SIDE,
    TOO_LARGE,
    UNREADABLE,
    WHOLE_BYTES,
    WHOLE_PIXELS,
)
from sheets.actions.refusals import Refusal

if TYPE_CHECKING:
    from PIL import ImageFile

# A phone's 50-megapixel JPEG weighs up to 25 MB.
MAX_BYTES = 30_000_000
# One picture is decoded while the others wait. Each holds one of the server's threads, which play needs.
MAX_AT_ONCE = 4
TIMEOUT_SECONDS = 30

# The RIFF chunks that hold pixels. Any other is metadata or animation.
_PIXEL_CHUNKS = {b"VP8 ", b"VP8X", b"ALPH"}
_MAX_SHRUNK_BYTES = 300_000
_THUMBNAIL = 160, 160
_MAX_THUMBNAIL_BYTES = 20_000

_places = threading.BoundedSemaphore(MAX_AT_ONCE)
_decoding = threading.Lock()


class Busy(Refusal):
    """Too many pictures are waiting. Nothing is wrong with this one."""


class Fitted(NamedTuple):
    """A whole picture, for a page of the Carnet."""

    image: bytes
    thumbnail: bytes
    width: int
    height: int


def fit(file: IO[bytes]) -> Fitted:
    return with_thumbnail(shrink(file, "whole"))


def with_thumbnail(image: bytes) -> Fitted:
    """`image` is a WebP that this server made."""
    from PIL import ImageOps

    small = io.BytesIO()
    with _open_webp(image) as whole:
        thumbnail = ImageOps.fit(whole, _THUMBNAIL, centering=(0.5, 0.2))
        thumbnail.save(small, "WEBP", quality=70, alpha_quality=0)
        return Fitted(image, small.getvalue(), *whole.size)


def adopt_fitted(image: bytes, thumbnail: bytes) -> Fitted:
    """A page's picture from an archive. One that already fits is not decoded, since there may be hundreds."""
    width, height = _size_of(image, WHOLE_BYTES)
    if 0 < width * height <= WHOLE_PIXELS * 1.01 and _size_of(thumbnail, _MAX_THUMBNAIL_BYTES) == _THUMBNAIL:
        return Fitted(image, thumbnail, width, height)
    return fit(io.BytesIO(image))


def adopt_whole(image: bytes) -> Fitted:
    """A page's picture from a zip. One that already fits stays as it is, so a move costs no quality."""
    width, height = _size_of(image, WHOLE_BYTES)
    if 0 < width * height <= WHOLE_PIXELS * 1.01:
        # The decoder will say what is wrong with it.
        with suppress(Exception):
            return with_thumbnail(image)
    return fit(io.BytesIO(image))


def _open_webp(image: bytes) -> "ImageFile.ImageFile":
    from PIL import Image

    return Image.open(io.BytesIO(image), formats=["WEBP"])


def _size_of(image: bytes, most_bytes: int) -> tuple[int, int]:
    if len(image) <= most_bytes and _only_pixels(image):
        # The decoder will say what is wrong with it.
        with suppress(Exception), _open_webp(image) as opened:
            return opened.size
    return 0, 0


def shrink(file: IO[bytes], shape: str = "square") -> bytes:
    """This is the slow part, so it comes before the action and its lock."""
    if file.seek(0, io.SEEK_END) > MAX_BYTES:
        raise Refusal(_("Cette image dépasse %(most)d Mo.") % {"most": MAX_BYTES // 10**6}, field="image")
    file.seek(0)
    if not _places.acquire(blocking=False):
        raise Busy(_("Le serveur traite déjà d’autres images. Réessaie dans un instant."), field="image")
    try:
        with _decoding:
            return _decode(file.read(), shape)
    finally:
        _places.release()


def adopt(image: bytes) -> bytes:
    """A portrait from an archive. One that is already shrunk stays as it is, so a move costs no quality."""
    return image if _is_shrunk(image) else shrink(io.BytesIO(image))


def _decode(picture: bytes, shape: str) -> bytes:
    # -P keeps the script's own folder out of its imports.
    command = [sys.executable, "-P", picture_decoder.__file__, shape]
    try:
        done = subprocess.run(command, input=picture, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_large() from None
    # A negative status is the signal that ended it, as when its processor time runs out.
    if done.returncode == TOO_LARGE or done.returncode < 0:
        raise _too_large()
    if done.returncode == UNREADABLE:
        message = _("Cette image est illisible. Choisis un fichier JPEG, PNG, WebP, GIF ou AVIF.")
        raise Refusal(message, field="image")
    if done.returncode:
        raise RuntimeError(f"The picture decoder failed: {done.stderr.decode(errors='replace')}")
    return done.stdout


def _too_large() -> Refusal:
    message = _(
        "Cette image est trop grande : %(most)d mégapixels au plus, ou %(costly)d en WebP et en AVIF. "
        "Réduis-la, puis réessaie."
    )
    return Refusal(
        message % {"most": MAX_PIXELS // 10**6, "costly": MAX_COSTLY_PIXELS // 10**6}, field="image"
    )


def _is_shrunk(image: bytes) -> bool:
    if len(image) > _MAX_SHRUNK_BYTES or not _only_pixels(image):
        return False
    try:
        with _open_webp(image) as opened:
            if opened.size != (SIDE, SIDE):
                return False
            opened.load()
    except Exception:  # The decoder will say what is wrong with it.
        return False
    return True


def _only_pixels(image: bytes) -> bool:
    position = 12
    while image[position : position + 4] in _PIXEL_CHUNKS:
        size = int.from_bytes(image[position + 4 : position + 8], "little")
        position += 8 + size + size % 2
    return image[:4] == b"RIFF" and image[8:12] == b"WEBP" and position == len(image)
