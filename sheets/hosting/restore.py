"""`tablee restore`: check a copy of the file, keep what is there, then swap in one step."""

import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from sheets.hosting import backup, copying, histories, locks, schema, seal
from sheets.hosting.problem import Problem
from sheets.models.discord import drop_backlogs


def restore(file: Path) -> Path | None:
    """Gives the file that keeps what was replaced, if anything was."""
    with tempfile.TemporaryDirectory(dir=settings.DATA, prefix=".restore-") as scratch:
        draft = Path(scratch, "database")
        _stage(file, draft)
        with copying.opened(draft) as copy:
            _upgrade(copy, file)
            histories.begin_after_restore(copy.alias)
            # What was waiting for Discord when the backup was made has most likely gone out since.
            drop_backlogs(copy.alias)
        with locks.alone():
            return _into_sqlite(draft) if connection.vendor == "sqlite" else _into_postgresql(draft)


def _stage(file: Path, draft: Path) -> None:
    if not file.is_file():
        raise Problem(f"There is no file {file}.")
    with file.open("rb") as stream:
        if stream.read(len(seal.SQLITE)) != seal.SQLITE:
            raise Problem(f"{file} is not a Tablée backup. Nothing was changed.")
    shutil.copyfile(file, draft)
    # A database copied by hand may have its latest writes in the file beside it.
    if not seal.is_on(file) and _beside(file, "-wal").exists():
        shutil.copyfile(_beside(file, "-wal"), _beside(draft, "-wal"))
    if not (seal.remove(draft) and backup.is_sound(draft)):
        raise Problem(f"{file} is damaged or incomplete. Nothing was changed.")


def _upgrade(copy: BaseDatabaseWrapper, file: Path) -> None:
    if not schema.is_ours(copy):
        raise Problem(f"{file} is not a Tablée backup. Nothing was changed.")
    if schema.is_newer(copy):
        raise Problem(f"{file} comes from a newer Tablée. Upgrade first. Nothing was changed.")
    executor = MigrationExecutor(copy)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _into_sqlite(draft: Path) -> Path | None:
    current = Path(connection.settings_dict["NAME"])
    kept = None
    if current.exists():
        _refuse_if_served()
        sound = backup.is_sound(current) and schema.exists()
        kept = backup.keep("before-restore") if sound else backup.new_name("unreadable")
        connection.close()
        if not sound:
            current.replace(kept)
    # Left in place, an old write-ahead log would be replayed over the restored file.
    if _beside(current, "-wal").exists():
        _beside(current, "-wal").replace(_beside(kept or backup.new_name("lost"), "-wal"))
    _beside(current, "-shm").unlink(missing_ok=True)
    backup.put_in_place(draft, current)
    return kept


def _into_postgresql(draft: Path) -> Path | None:
    kept = None
    if schema.exists():
        _refuse_if_served()
        kept = backup.keep("before-restore")
    schema.upgrade()
    with copying.opened(draft) as copy:
        try:
            copying.replace_rows(copy, connection)
        except DatabaseError as error:
            reason = str(error).splitlines()[0]
            raise Problem(f"PostgreSQL refused the backup ({reason}). Nothing was changed.") from None
    return kept


def _refuse_if_served() -> None:
    """What a table played between the safety copy and the swap would be in neither."""
    if locks.is_served():
        raise Problem("Tablée is running on this data. Stop it, then restore. Nothing was changed.")


def _beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)
