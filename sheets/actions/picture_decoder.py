"""A program of its own: a picture on standard input, a WebP on standard output.

The WebP is a small square or, with the argument `whole`, all of the picture, large enough to read.

A file of 100 kB can decode to gigabytes, and its header can lie about that. Only a separate process can be
given a cap, and it hands all its memory back. It imports nothing of Tablée, so that it starts quickly.
"""

from __future__ import annotations

import io
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

# The server imports this file only for its limits, and does without Pillow's 4 MB until it has a picture.
if __name__ == "__main__" or TYPE_CHECKING:
    from PIL import AvifImagePlugin, ExifTags, Image, ImageOps

SIDE = 384
# A whole picture has at most this many pixels and bytes, and no side longer than this.
WHOLE_PIXELS, WHOLE_BYTES, WHOLE_SIDE = 4_000_000, 350_000, 4_000
MAX_PIXELS = 51_000_000
# The WebP and AVIF decoders hold four copies of the picture.
MAX_COSTLY_PIXELS = 25_000_000
MAX_MEMORY = 500_000_000
MAX_CPU_SECONDS = 20
# Exit statuses.
UNREADABLE, TOO_LARGE = 3, 4

# Pillow reads dozens of formats, and runs other programs for some.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_STRIP_ROWS = 32


def main() -> int:
    _cap_this_process()
    # Each thread's stack would count against the cap.
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    try:
        image = Image.open(io.BytesIO(sys.stdin.buffer.read()), formats=_FORMATS)
        most = MAX_COSTLY_PIXELS if image.format in ("WEBP", "AVIF") else MAX_PIXELS
        if image.width * image.height > most:
            return TOO_LARGE
        if sys.argv[1:] == ["whole"]:
            sys.stdout.buffer.write(_whole(image))
        else:
            _square(image).save(sys.stdout.buffer, "WEBP", quality=82)
    except (Image.DecompressionBombError, MemoryError):
        return TOO_LARGE
    except Exception:  # Pillow's decoders report a damaged file by many kinds of exception.
        return UNREADABLE
    return 0


def _cap_this_process() -> None:
    if sys.platform != "win32":
        import resource

        caps = {resource.RLIMIT_DATA: MAX_MEMORY, resource.RLIMIT_CPU: MAX_CPU_SECONDS}
        for kind, most in caps.items():
            # The host may already have set a lower cap.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def _whole(image: Image.Image) -> bytes:
    scale = min(1, (WHOLE_PIXELS / (image.width * image.height)) ** 0.5, WHOLE_SIDE / max(image.size))
    longest = int(max(image.size) * scale)
    image.draft("RGB", (max(int(image.width * scale), 1), max(int(image.height * scale), 1)))
    whole = _upright(image, min(max(image.size) // longest, *image.size))
    whole.info.clear()
    quality = 80
    while True:
        whole.thumbnail((longest, longest), Image.Resampling.LANCZOS)
        out = io.BytesIO()
        whole.save(out, "WEBP", quality=quality, method=2)
        if out.tell() <= WHOLE_BYTES:
            return out.getvalue()
        # Writing stays easier to read at a lower quality than at a smaller size.
        if quality > 55:
            quality = 55
        else:
            longest = int(longest * 0.95 * (WHOLE_BYTES / out.tell()) ** 0.5)


def _upright(image: Image.Image, factor: int) -> Image.Image:
    small = _reduced(image, max(factor, 1))
    # Phones store a photo sideways, with a note on which way is up.
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    image.close()
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _square(image: Image.Image) -> Image.Image:
    image.draft("RGB", (2 * SIDE, 2 * SIDE))
    small = _upright(image, min(image.size) // (2 * SIDE))
    # A face is usually above the middle of a tall picture.
    square = ImageOps.fit(small, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=(0.5, 0.2))
    square.info.clear()
    return square


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """In colour, and not much larger than needed. It goes strip by strip, to make no full-size copy."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (image.width // factor, image.height // factor))
    for row in range(0, small.height, _STRIP_ROWS):
        bottom = min(row + _STRIP_ROWS, small.height)
        strip = image.crop((0, row * factor, small.width * factor, bottom * factor))
        if strip.mode.startswith("I;16"):
            strip = strip.convert("I").point(lambda level: level / 256)
        small.paste(strip.convert(mode).reduce(factor), (0, row))
    return small


if __name__ == "__main__":
    sys.exit(main())
