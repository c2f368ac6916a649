"""The backups in the data folder, and which of the automatic ones stay."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from sheets.hosting import backup

LATEST, DAYS, WEEKS = 5, 7, 7
# With one for the demos.
MOST = LATEST + DAYS + WEEKS + 1
MOST_BYTES = 2**30
# Whatever their size, since the very latest may already hold the mistake.
FEWEST = 2


class Reason(StrEnum):
    CHANGE = "auto"
    SESSION = "auto-session"
    DEMO = "auto-demo"
    BY_HAND = "by-hand"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


# Exactly what `backup.new_name` makes, so that a file which the host renames or copies is left alone.
_NAME = re.compile(rf"([0-9]{{8}}-[0-9]{{6}})-({'|'.join(Reason)})(?:-[0-9]+)?\.sqlite3")


class Saved(NamedTuple):
    made_at: datetime
    path: Path
    reason: Reason
    size: int


def saved() -> list[Saved]:
    """Newest first."""
    found = []
    for path in backup.folder().glob("*.sqlite3"):
        # Another process may be thinning them.
        with suppress(OSError, ValueError):
            if name := _NAME.fullmatch(path.name):
                made_at = datetime.strptime(name[1], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
                found.append(Saved(made_at, path, Reason(name[2]), path.stat().st_size))
    return sorted(found, key=lambda each: (each.made_at, each.path.stem), reverse=True)


def thin(newest: Path) -> None:
    """`newest` is named, since a clock that was once wrong leaves files that seem newer still."""
    for each in surplus(sorted(saved(), key=lambda each: each.path != newest)):
        # Windows refuses while the file is being downloaded. It goes the next time.
        with suppress(OSError):
            each.path.unlink()


def surplus(backups: Sequence[Saved]) -> list[Saved]:
    """Of these, newest first, the ones to delete. A demo's backup never takes the place of a real one."""
    automatic = [each for each in backups if each.reason in (Reason.CHANGE, Reason.SESSION, Reason.DEMO)]
    real = [each for each in automatic if each.reason != Reason.DEMO]
    kept = real[:LATEST]
    kept += _last_of_earlier(real, kept, lambda moment: moment.date())[:DAYS]
    kept += _last_of_earlier(real, kept, lambda moment: moment.isocalendar()[:2])[:WEEKS]
    while len(kept) > FEWEST and sum(each.size for each in kept) > MOST_BYTES:
        kept.pop()
    # Only a demo's backup adds anything here.
    kept += automatic[:1]
    return [each for each in automatic if each not in kept]


def _last_of_earlier(
    backups: list[Saved], kept: list[Saved], period: Callable[[datetime], object]
) -> list[Saved]:
    """The last backup of each period that `kept` does not cover yet."""
    last: dict[object, Saved] = {}
    for each in backups:
        last.setdefault(period(each.made_at), each)
    covered = {period(each.made_at) for each in kept}
    return [each for key, each in last.items() if key not in covered]
