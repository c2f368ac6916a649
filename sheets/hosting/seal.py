"""A backup is a plain SQLite file with a checksum in its header.

SQLite's own integrity check passes a file whose rows are altered, as long as they are well formed.
The header's `application_id` marks a backup, and its `user_version` holds the CRC-32 of the whole
file, counted with those four bytes at zero.
"""

import zlib
from pathlib import Path
from typing import BinaryIO

SQLITE = b"SQLite format 3\0"
MARK = b"Tabl"
_BLANK = bytes(4)
_CHECKSUM_AT, _MARK_AT = 60, 68


def apply(file: Path) -> None:
    with file.open("r+b") as stream:
        _write(stream, _MARK_AT, MARK)
        _write(stream, _CHECKSUM_AT, _checksum(stream))


def is_on(file: Path) -> bool:
    with file.open("rb") as stream:
        return _read(stream, _MARK_AT) == MARK


def holds(file: Path) -> bool:
    with file.open("rb") as stream:
        return _read(stream, _MARK_AT) == MARK and _read(stream, _CHECKSUM_AT) == _checksum(stream)


def remove(file: Path) -> bool:
    """Make it an ordinary database again, and say whether it was intact. One copied by hand has no seal."""
    with file.open("r+b") as stream:
        mark, expected = _read(stream, _MARK_AT), _read(stream, _CHECKSUM_AT)
        _write(stream, _CHECKSUM_AT, _BLANK)
        intact = expected == _checksum(stream) if mark == MARK else mark == expected == _BLANK
        _write(stream, _MARK_AT, _BLANK)
        return intact


def _checksum(stream: BinaryIO) -> bytes:
    stream.seek(0)
    total = zlib.crc32(stream.read(_CHECKSUM_AT) + _BLANK)
    stream.seek(_CHECKSUM_AT + len(_BLANK))
    while block := stream.read(1 << 20):
        total = zlib.crc32(block, total)
    return total.to_bytes(4)


def _read(stream: BinaryIO, offset: int) -> bytes:
    stream.seek(offset)
    return stream.read(4)


def _write(stream: BinaryIO, offset: int, value: bytes) -> None:
    stream.seek(offset)
    stream.write(value)
