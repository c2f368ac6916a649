"""With PostgreSQL, processes tell each other which campaign has changed. Each then reads what it needs."""

import logging
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress

from django.db import Error, connection

CHANNEL = "tablee"
RETRY_SECONDS = 1
_STOP_CHECK_SECONDS = 0.1
logger = logging.getLogger(__name__)


class Peers:
    """Its callbacks run in a thread of its own, which holds one more connection to the database."""

    def __init__(self, on_change: Callable[[int], object], on_listening: Callable[[], object]) -> None:
        self._on_change, self._on_listening = on_change, on_listening
        self._name = secrets.token_hex(4)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_listening, name="peers", daemon=True)
        self._thread.start()

    def tell(self, campaign: int) -> None:
        # The write is stored, so it must not be reported as failed. The hub's sweep will find it.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign} {self._name}"])

    def close(self) -> None:
        self._closed.set()
        self._thread.join(RETRY_SECONDS)

    def _keep_listening(self) -> None:
        warned = False
        while not self._closed.is_set():
            try:
                with connection.cursor() as cursor:
                    cursor.execute(f"LISTEN {CHANNEL}")
                warned = False
                # Whatever was said while nobody listened is gone.
                self._on_listening()
                self._listen()
            except Error as error:
                if not warned:
                    logger.warning("Cannot hear the other processes: %s", " ".join(str(error).split()))
                warned = True
            finally:
                connection.close()
            self._closed.wait(RETRY_SECONDS)

    def _listen(self) -> None:
        while not self._closed.is_set():
            with connection.wrap_database_errors:
                for notice in connection.connection.notifies(timeout=_STOP_CHECK_SECONDS):
                    campaign, _, sender = notice.payload.partition(" ")
                    if campaign.isdecimal() and sender != self._name:
                        self._on_change(int(campaign))
