"""The data folder, and the small files that Tablée keeps in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from sheets.hosting.problem import Problem

KEY_LENGTH = 64


def secret_key(data: Path) -> str:
    """Make the folder and its key if they are missing. No link or sign-in depends on the key."""
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        return secret(data / "secret-key", KEY_LENGTH)
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise Problem(f"Cannot use {data} as the data folder: {reason}. Set TABLEE_DATA.") from None


def secret(file: Path, length: int) -> str:
    """The random text in this file, which is made anew if it is missing or cut short."""
    with suppress(FileNotFoundError):
        if len(found := file.read_text("latin-1").strip()) >= length:
            return found
    write(file, secrets.token_urlsafe(length))
    return file.read_text("latin-1").strip()


def write(file: Path, text: str) -> None:
    """All or nothing, and for this user's eyes alone."""
    handle, name = tempfile.mkstemp(dir=file.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as out:
            out.write(text)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
