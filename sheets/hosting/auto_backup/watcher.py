"""The server's side: notice that a backup is due, start its process, and remember how that ended."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import Error, connection

from sheets.actions.journal import committed
from sheets.hosting.auto_backup import schedule
from sheets.hosting.auto_backup.making import Cause, Failure
from sheets.models.table import Table
from sheets.models.topics import Topic

LOOK_SECONDS = 15
RETRY_SECONDS = 300
# After a backup, the next waits this many times as long as it took. Many tables end their evenings together.
REST_FACTOR = 5
LONGEST_SECONDS = 1800
STOP_SECONDS = 2

logger = logging.getLogger(__name__)


class Watcher:
    def __init__(self) -> None:
        # In memory, since a full disk could not store it. Each process tries, and so learns it by itself.
        self.failure: Failure | None = None
        self._failed_by_hand = False
        self._child: subprocess.Popen[bytes] | None = None
        self._busy = threading.Lock()
        self._woken = threading.Event()
        self._stopped = False

    @property
    def is_busy(self) -> bool:
        return self._busy.locked()

    @contextmanager
    def watching(self) -> Iterator[None]:
        committed.connect(self._on_write)
        threading.Thread(target=self._watch, name="backups", daemon=True).start()
        try:
            yield
        finally:
            self._stop()

    def turn(self, *, on: bool) -> None:
        schedule.turn(on=on)
        self.failure = None
        self._woken.set()

    def back_up_now(self, *, wait_seconds: float) -> None:
        """It goes on after that wait. While one is being made, asking again makes no other."""
        if not self.is_busy:
            thread = threading.Thread(target=self._attempt, kwargs={"by_hand": True}, daemon=True)
            thread.start()
            thread.join(wait_seconds)

    def _on_write(self, table: Table | None = None, **signal: Any) -> None:
        if table and table.campaign.touched.get(Topic.SESSION) == table.campaign.last_entry:
            self._woken.set()

    def _watch(self) -> None:
        while True:
            self._woken.wait(RETRY_SECONDS if self.failure else LOOK_SECONDS)
            self._woken.clear()
            if self._is_due():
                began = time.monotonic()
                self._attempt()
                time.sleep(min(REST_FACTOR * (time.monotonic() - began), RETRY_SECONDS))

    def _is_due(self) -> bool:
        try:
            if schedule.due(schedule.progress()):
                return True
            # The host may not have seen yet that the one they asked for has failed.
            if not self._failed_by_hand:
                self.failure = None
        except (Error, OSError):
            # Requests report an outage, and the next look may find it over.
            pass
        finally:
            connection.close()
        return False

    def _attempt(self, *, by_hand: bool = False) -> None:
        with self._busy:
            if self._stopped:
                return
            try:
                self._run(["--by-hand"] if by_hand else [])
                self.failure = None
            except Failure as failure:
                if not (self.failure or self._stopped):
                    logger.warning("Could not make a backup: %s", failure)
                self._failed_by_hand, self.failure = by_hand, failure

    def _run(self, options: list[str]) -> None:
        try:
            child = self._child = subprocess.Popen(
                [sys.executable, "-m", "sheets.hosting.auto_backup", *options],
                # Python imports from the working folder first, and the data folder may be relative to ours.
                cwd=settings.PACKAGE.parent,
                env=os.environ | {"TABLEE_DATA": str(settings.DATA), "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                # Ctrl-C is for the server, which then gives a backup a moment to end.
                start_new_session=True,
            )
        except OSError as error:
            raise Failure(Cause.OTHER, str(error)) from None
        try:
            said = child.communicate(timeout=LONGEST_SECONDS)[1].decode(errors="replace").strip()
        except subprocess.TimeoutExpired:
            child.kill()
            child.communicate()
            raise Failure(Cause.OTHER, "It took too long.") from None
        if child.returncode:
            cause = next((each for each in Cause if each == child.returncode), Cause.OTHER)
            raise Failure(cause, said.rpartition("\n")[2] or f"It ended with status {child.returncode}.")

    def _stop(self) -> None:
        """A backup that is cut short is still due at the next start."""
        self._stopped = True
        if child := self._child:
            with suppress(subprocess.TimeoutExpired):
                child.wait(STOP_SECONDS)
            child.kill()


watcher = Watcher()
