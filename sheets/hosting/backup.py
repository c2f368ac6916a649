"""`tablee backup`: the whole server at one instant, as one SQLite file, whatever its own database."""

import os
import sqlite3
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from sheets.hosting import copying, schema, seal
from sheets.hosting.problem import Problem


def back_up(file: Path) -> None:
    if not schema.exists():
        where = settings.DATA if connection.vendor == "sqlite" else "this database"
        raise Problem(f"There is nothing to back up in {where}. Check TABLEE_DATA and DATABASE_URL.")
    if not file.parent.is_dir():
        raise Problem(f"There is no folder {file.parent}.")
    if file.exists() and not (file.is_file() and (file.stat().st_size == 0 or seal.is_on(file))):
        raise Problem(f"{file} exists and is not a Tablée backup. Give a new file name.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".tablee-") as scratch:
        draft = Path(scratch, "backup")
        # It holds invitations and secret notes.
        draft.touch(0o600)
        try:
            _copy(draft)
        except DatabaseError as error:
            raise Problem(f"Cannot back up to {file}: {str(error).splitlines()[0]}.") from None
        seal.apply(draft)
        put_in_place(draft, file)


def keep(reason: str) -> Path:
    """A backup in the data folder, which is never deleted."""
    file = new_name(reason)
    back_up(file)
    return file


def folder() -> Path:
    return Path(settings.DATA, "backups")


def new_name(reason: str) -> Path:
    folder().mkdir(exist_ok=True)
    stem = f"{timezone.now():%Y%m%d-%H%M%S}-{reason}"
    names = (folder() / f"{stem}{f'-{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(name for name in names if not name.exists())


def is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file)) as database:
            whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return whole and not database.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.DatabaseError:
        return False


def put_in_place(draft: Path, file: Path) -> None:
    """Rename, in a way that outlasts a power cut."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    draft.replace(file)
    if os.name == "posix":
        parent = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(parent)
        finally:
            os.close(parent)


def _copy(file: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(file)])
        return
    schema.refuse_newer()
    with transaction.atomic(), copying.opened(file) as copy:
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        MigrationExecutor(copy).migrate(copying.applied(connection))
        copying.replace_rows(connection, copy)
        with copy.cursor() as cursor:
            cursor.execute("PRAGMA journal_mode=DELETE")
