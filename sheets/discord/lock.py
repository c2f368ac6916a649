"""Of the processes on one database, only the one that holds this lock relays. It ends with its process."""

import sqlite3

from django.conf import settings
from django.db import connection

_ADVISORY_LOCK = 0xD15C02D


class RelayLock:
    """On PostgreSQL, it belongs to the connection that the relay reads with, so both are lost together."""

    def __init__(self) -> None:
        self._file: sqlite3.Connection | None = None

    def acquire(self) -> bool:
        """It does not wait, and its holder may ask again."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_try_advisory_lock(%s)", [_ADVISORY_LOCK])
                return bool(cursor.fetchone()[0])
        if self._file is None:
            self._file = sqlite3.connect(settings.DATA / "discord.lock", timeout=0)
            try:
                self._file.execute("PRAGMA journal_mode=OFF")
                self._file.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                self.release()
        return self._file is not None

    def release(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
        connection.close()
