"""A name for this exact code."""

import hashlib
from pathlib import Path


def fingerprint(*folders: Path) -> str:
    whole = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder)
            if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
                whole.update(name.as_posix().encode() + b"\0" + hashlib.sha256(file.read_bytes()).digest())
    return whole.hexdigest()[:10]
