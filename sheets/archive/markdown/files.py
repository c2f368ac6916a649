"""The files of an upload, whether loose or in a zip. Nothing is unpacked until it is asked for."""

import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from rules.text import clean
from sheets import limits
from sheets.archive.faults import BadFile, printable

# The bits of a zip entry's flags.
_ENCRYPTED, _UTF_8 = 0x1, 0x800
_LISTING_BYTES = 300 * limits.ZIP_FILES
_LONGEST_PATH = 1_000
_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


@dataclass(frozen=True, eq=False)
class File:
    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def files_in(uploads: Sequence[tuple[str, IO[bytes]]]) -> list[File]:
    """By path, without the hidden files and folders that Obsidian and systems leave there."""
    if sum(upload.seek(0, io.SEEK_END) for _name, upload in uploads) > limits.CAMPAIGN_FILE:
        raise BadFile(_("Ce fichier dépasse %(most)d Mo.") % {"most": limits.CAMPAIGN_FILE // 10**6})
    files: list[File] = []
    for name, upload in uploads:
        if name.lower().endswith(".zip"):
            files += _zipped(name, upload)
        else:
            files.append(File(_path(name), upload.seek(0, io.SEEK_END), partial(_whole, upload)))
        if len(files) > limits.ZIP_FILES:
            raise _too_many()
    if sum(file.size for file in files) > limits.UNPACKED:
        message = _("Une fois décompressé, ce zip dépasse %(most)d Mo. Rien n’a été importé.")
        raise BadFile(message % {"most": limits.UNPACKED // 10**6})
    shown = [file for file in files if file.path.name and not any(map(_is_hidden, file.path.parts))]
    return sorted(shown, key=lambda file: (len(file.path.parts), str(file.path).casefold()))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FILES


def _path(name: str) -> PurePosixPath:
    """It only ever names a page: no file is written under it."""
    steps = clean(name[-_LONGEST_PATH:]).replace("\\", "/").split("/")
    return PurePosixPath(*(step for step in steps if step.strip(". ")))


def _whole(upload: IO[bytes]) -> bytes:
    upload.seek(0)
    return upload.read()


class _ShortReads:
    """`zipfile` reads and parses a zip's whole listing at once, even one of millions of files."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.is_listing = True

    def read(self, size: int = -1) -> bytes:
        if self.is_listing and size > _LISTING_BYTES:
            raise _too_many()
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _zipped(name: str, upload: IO[bytes]) -> Iterator[File]:
    source = _ShortReads(upload)
    try:
        archive = ZipFile(cast(IO[bytes], source))
    except (*_DAMAGE, OSError):
        raise _damaged(name) from None
    source.is_listing = False
    if len(archive.infolist()) > limits.ZIP_FILES:
        raise _too_many()
    for entry in archive.infolist():
        if entry.filename.endswith(("/", "\\")):
            continue
        # `zipfile` cannot bound what the other methods unpack.
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            message = _("Ce zip a un mot de passe ou une compression rare. Refais-en un zip ordinaire.")
            raise BadFile(message)
        yield File(_path(_name_of(entry)), entry.file_size, partial(_unpack, name, archive, entry))


def _name_of(entry: ZipInfo) -> str:
    """With no flag, a name is UTF-8 from macOS, or else in the code page of a Western Windows."""
    if not entry.flag_bits & _UTF_8:
        with suppress(UnicodeEncodeError):
            raw = entry.filename.encode("cp437")
            with suppress(UnicodeDecodeError):
                return raw.decode()
            return raw.decode("cp850")
    return entry.filename


def _unpack(name: str, archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size + 1)
    except (*_DAMAGE, OSError):
        raise _damaged(name) from None


def _damaged(name: str) -> BadFile:
    message = _("%(name)s est abîmé, ou n’est pas un zip. Refais-le, puis réessaie.")
    return BadFile(message % {"name": printable(name)})


def _too_many() -> BadFile:
    message = _("Ce zip contient plus de %(most)d fichiers. Rien n’a été importé.")
    return BadFile(message % {"most": limits.ZIP_FILES})
