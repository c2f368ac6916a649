"""Keeps a tunnel open: starts its program, reports what becomes of it, and starts it again when it fails."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPException, HTTPSConnection

from sheets.hosting import addresses, child
from sheets.hosting.tunnel_programs import ENVIRONMENT, PROGRAMS, Status, Trouble, Unusable, installed

# Between two tries. A tunnel that has held for the longest of them starts again from the first.
PAUSES = (1, 2, 4, 8, 15, 30, 60)
# These wait for the host, who is watching, and a try costs the service nothing.
HOST_PAUSE = 3
STARTING_POLL_SECONDS = 0.2
OPEN_POLL_SECONDS = 1
# cloudflared reconnects by itself and keeps its address, but tries for ever if its tunnel has expired.
PATIENCE_SECONDS = 90
# A new name that is asked for too early may be remembered as unknown, by the host's own router.
FIRST_CHECK_SECONDS = 5
CHECK_SECONDS = 15


class Tunnel:
    def __init__(self, port: int, preferred: str, report: Callable[["Tunnel"], None]) -> None:
        self.status, self.program = Status(), ""
        # Whether the address has been tried since the tunnel opened.
        self.checked = False
        self._port, self._preferred, self._report = port, preferred, report
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="tunnel", daemon=True)

    def start(self) -> None:
        self._thread.start()
        threading.Thread(target=self._keep_checking, name="tunnel-check", daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(child.GRACE_SECONDS + 3)

    def _keep_open(self) -> None:
        failures = 0
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                failure = self._run_once()
            except Unusable as unusable:
                failure = unusable.status
            except OSError as error:
                failure = Status(trouble=Trouble.ENDED, output=str(error))
            if self.status.address and time.monotonic() - began > PAUSES[-1]:
                failures = 0
            self._set(failure)
            if failure.trouble in (Trouble.MISSING, Trouble.SIGNED_OUT):
                self._stopping.wait(HOST_PAUSE)
            else:
                self._stopping.wait(PAUSES[min(failures, len(PAUSES) - 1)])
                failures += 1

    def _run_once(self) -> Status:
        paths = installed()
        self.program = self._preferred if self._preferred in paths else next(iter(paths), "")
        if not self.program:
            return Status(trouble=Trouble.MISSING)
        program = PROGRAMS[self.program](paths[self.program], self._port)
        if self._stopping.is_set():
            return Status()
        running = child.Child(program.command, os.environ | ENVIRONMENT)
        try:
            deadline, pause = time.monotonic() + PATIENCE_SECONDS, STARTING_POLL_SECONDS
            while not self._stopping.wait(pause) and running.is_running and time.monotonic() < deadline:
                status = program.status(running.output)
                # The last failure stays on show until the next try has something to say.
                if status != Status():
                    self._set(status)
                    pause = OPEN_POLL_SECONDS
                    if status.trouble != Trouble.DISCONNECTED:
                        deadline = time.monotonic() + PATIENCE_SECONDS
        finally:
            running.end()
        return program.failure(running.output)

    def _set(self, status: Status) -> None:
        if status != self.status and not self._stopping.is_set():
            self.status, self.checked = status, False
            self._report(self)

    def _keep_checking(self) -> None:
        """Visit the address when nobody else has. The proof is the request's arrival, not its answer."""
        seen, due = self.status, 0.0
        while not self._stopping.wait(OPEN_POLL_SECONDS):
            if self.status is not seen:
                seen, due = self.status, time.monotonic() + FIRST_CHECK_SECONDS
            if seen.address and time.monotonic() >= due:
                if not addresses.shared.was_visited(within=addresses.PROOF_SECONDS / 2):
                    visit(seen.address)
                self.checked, due = self.status is seen, time.monotonic() + CHECK_SECONDS


def visit(address: str) -> None:
    with (
        suppress(OSError, HTTPException, ValueError, OverflowError),
        closing(HTTPSConnection(address.removeprefix("https://"), timeout=10)) as connection,
    ):
        connection.request("GET", "/healthz")
        connection.getresponse().read(100)
