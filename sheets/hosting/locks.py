"""Locks between the processes that share a data folder or a database.

They are SQLite's file locks, which work on every system and end with the process that holds them.
Released servers hold these same locks, and filelock's `FileLock` does not see them. Its `ReadWriteLock` does,
being this very technique, but would add a dependency of 16,000 lines to save about ten.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

_ADVISORY_LOCK = 0x7AB1EE
_AN_HOUR = 3600


@contextmanager
def alone() -> Iterator[None]:
    """Wait until no other process is migrating, restoring or making an automatic backup."""
    with closing(sqlite3.connect(settings.DATA / "upgrade.lock", timeout=_AN_HOUR)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            # PostgreSQL's lock ends with the connection.
            connection.close()


@contextmanager
def serving() -> Iterator[None]:
    with closing(sqlite3.connect(settings.DATA / "serving.lock")) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
        yield


def is_served(data: Path | None = None) -> bool:
    """Given the data folder, it leaves the settings unread."""
    with closing(sqlite3.connect((data or settings.DATA) / "serving.lock", timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return True
    return False
