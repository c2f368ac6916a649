"""Django's SQLite backend, which also notices that its file is gone.

SQLite would go on writing to a deleted file, and would put an empty database in its place.
"""

import os
import sqlite3
from typing import Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    _opened: tuple[int, int] | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.settings_dict.get("MUST_EXIST") and self._identity() is None:
            raise sqlite3.OperationalError(f"{self.settings_dict['NAME']} is missing")
        connection = super().get_new_connection(conn_params)
        self._opened = self._identity()
        return connection

    def close_if_health_check_failed(self) -> None:
        # Django checks once per request, and the live socket's thread has no requests.
        self.health_check_done = self.in_atomic_block
        super().close_if_health_check_failed()

    def is_usable(self) -> bool:
        return self._identity() == self._opened

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.settings_dict["NAME"])  # noqa: PTH116 (a Path costs more than the call)
        except OSError:
            return None
        return status.st_dev, status.st_ino
