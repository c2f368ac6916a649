"""The data folder and its secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from sheets.hosting.problem import Problem

KEY_LENGTH = 64


def secret_key(data: Path) -> str:
    """Make the folder and its key if they are missing. No link or sign-in depends on the key."""
    file = data / "secret-key"
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists() or len(file.read_bytes().strip()) < KEY_LENGTH:
            handle, draft = tempfile.mkstemp(dir=data)
            with os.fdopen(handle, "w") as out:
                out.write(secrets.token_urlsafe(KEY_LENGTH))
            Path(draft).replace(file)
        return file.read_text("latin-1").strip()
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise Problem(f"Cannot use {data} as the data folder: {reason}. Set TABLEE_DATA.") from None
