"""The folder where an upload waits for its MC's yes."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from sheets import limits

KEPT_SECONDS = 3600
# Of all campaigns' uploads. Past it, the oldest go.
MOST_BYTES = 2 * limits.CAMPAIGN_FILE


def folder() -> Path:
    return Path(settings.DATA) / "imports"


def remove(path: Path) -> None:
    # Another request may have removed it or, on Windows, be reading it.
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


def expire() -> None:
    found = []
    for path in folder().glob("*"):
        with suppress(FileNotFoundError):
            found.append((path.stat().st_mtime, path.stat().st_size, path))
    total = 0
    for modified, size, path in sorted(found, reverse=True):
        total += size
        if total > MOST_BYTES or time.time() - modified > KEPT_SECONDS:
            remove(path)
