"""Whether a backup is due. It follows from what is stored, so a restart or another process loses nothing."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from sheets.hosting import folder
from sheets.hosting.auto_backup import files
from sheets.hosting.auto_backup.files import Reason
from sheets.models import Campaign, Entry

DAY = timedelta(days=1)


class Progress(NamedTuple):
    """By campaign, its last entry and its game session. Demos count only where there is nothing else."""

    entries: dict[str, int]
    sessions: dict[str, int]
    only_demos: bool


def is_on() -> bool:
    return not _switch().exists()


def turn(*, on: bool) -> None:
    if on:
        _switch().unlink(missing_ok=True)
    else:
        _switch().touch()


def progress() -> Progress:
    rows = Campaign.objects.values_list("slug", "last_entry", "session")
    real = list(rows.filter(demo=False))
    watched = real or list(rows)
    return Progress(
        entries={slug: entry for slug, entry, _ in watched},
        sessions={slug: session for slug, _, session in watched},
        only_demos=not real,
    )


def due(now: Progress) -> Reason | None:
    if not (is_on() and now.entries):
        return None
    before, age = _last_backup()
    if now == before:
        return None
    # An undo counts too, or the Fin de session that follows it would seem to have changed nothing.
    moved = any(session != before.sessions.get(slug, 1) for slug, session in now.sessions.items())
    if not (moved or now.only_demos != before.only_demos or not timedelta(0) <= age < DAY):
        return None
    if now.only_demos:
        return Reason.DEMO
    ended = any(session > before.sessions.get(slug, session) for slug, session in now.sessions.items())
    return Reason.SESSION if ended else Reason.CHANGE


def changed_since(moment: datetime) -> bool:
    # A backup's name gives its time to the second.
    later = Entry.objects.filter(created_at__gte=moment + timedelta(seconds=1))
    last_is_later = later.filter(campaign=OuterRef("pk"), number=OuterRef("last_entry"))
    return Campaign.objects.filter(Exists(last_is_later), demo=False).exists()


def note(file: Path, held: Progress) -> None:
    folder.write(_record(), json.dumps({"file": file.name, "held": held._asdict()}))


def _last_backup() -> tuple[Progress, timedelta]:
    """What it holds, and its age. One that is gone counts for nothing."""
    try:
        record = json.loads(_record().read_bytes())
        (last,) = (each for each in files.saved() if each.path.name == record["file"])
        return Progress(**record["held"]), timezone.now() - last.made_at
    except (OSError, ValueError, KeyError, TypeError):
        return Progress({}, {}, only_demos=False), DAY


def _switch() -> Path:
    return Path(settings.DATA, "backups-off")


def _record() -> Path:
    return Path(settings.DATA, "last-backup.json")
