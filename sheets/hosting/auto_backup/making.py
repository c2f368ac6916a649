"""Making one backup and checking it. `__main__` runs this in a process of its own."""

import errno
import shutil
import sqlite3
from enum import IntEnum
from pathlib import Path

from django.db import Error, connection

from sheets.hosting import backup, locks, seal
from sheets.hosting.auto_backup import files, schedule
from sheets.hosting.auto_backup.files import Reason
from sheets.hosting.problem import Problem

# What a backup leaves free, so that it is never what stops a table from playing.
SPARE_BYTES = 50_000_000


class Cause(IntEnum):
    """Why there is no backup, as the status of the process."""

    OTHER = 1
    NO_ROOM = 3
    DAMAGED = 4


class Failure(Exception):
    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause = cause


def make(*, by_hand: bool) -> None:
    try:
        # Of several processes, the first makes the backup and the others find that none is due.
        with locks.alone():
            # Read before the copy: what is played meanwhile then counts as not saved yet.
            progress = schedule.progress()
            if by_hand:
                _save(Reason.BY_HAND)
            elif reason := schedule.due(progress):
                file = _save(reason)
                files.thin(file)
                schedule.note(file, progress)
    except (OSError, Error, sqlite3.Error, Problem) as error:
        raise Failure(_cause(error), " ".join(str(error).split())) from error


def _save(reason: Reason) -> Path:
    file = backup.new_name(reason)
    scratch = file.parent / ".draft"
    # What a backup that was cut short has left.
    shutil.rmtree(scratch, ignore_errors=True)
    if shutil.disk_usage(file.parent).free < _database_bytes() + SPARE_BYTES:
        raise Failure(Cause.NO_ROOM, f"There is not enough room left in {file.parent}.")
    scratch.mkdir()
    try:
        draft = scratch / file.name
        backup.back_up(draft)
        if not (backup.is_sound(draft) and seal.holds(draft)):
            raise Failure(Cause.DAMAGED, "The copy failed its integrity check.")
        backup.put_in_place(draft, file)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return file


def _database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()")
        else:
            cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _cause(error: BaseException | None) -> Cause:
    """Django and `back_up` wrap the error that says what happened."""
    while error is not None:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT):
            return Cause.NO_ROOM
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return Cause.DAMAGED
        error = error.__context__
    return Cause.OTHER
