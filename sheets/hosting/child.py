"""Runs another program so that it cannot outlive the server, even a server that is killed.

This file, run as a script, stands between the two. It ends the program when its own standard input closes,
which every system does when the server dies. It therefore imports only the standard library.
"""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress

GRACE_SECONDS = 2
KEPT_LINES = 40

if sys.platform == "win32":
    NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    NO_WINDOW = 0


class Child:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._lines: deque[str] = deque(maxlen=KEPT_LINES)
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, *command],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Out of reach of Ctrl-C and of a closing terminal, so that it is still there to clean up.
            start_new_session=True,
            creationflags=NO_WINDOW,
        )
        self._reader = threading.Thread(target=self._read, name="child-output", daemon=True)
        self._reader.start()

    @property
    def output(self) -> str:
        return "".join(self._lines.copy())

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS + 1)
        if sys.platform != "win32":
            # In case the script itself was killed.
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._reader.join(1)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._lines.append(line)


def _supervise(command: list[str]) -> None:
    over = threading.Event()
    # A handler, since the program would inherit an ignored signal.
    signal.signal(signal.SIGTERM, lambda *_: None)
    try:
        program = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=1, stderr=2)
    except OSError as error:
        sys.exit(f"{command[0]}: {error.strerror}")

    def watch_server() -> None:
        os.read(0, 1)
        over.set()

    def watch_program() -> None:
        program.wait()
        over.set()

    for watch in (watch_server, watch_program):
        threading.Thread(target=watch, daemon=True).start()
    over.wait()
    if sys.platform == "win32":
        program.kill()
        os._exit(0)
    else:
        # The whole group, which holds whatever the program has started, and this script.
        os.killpg(os.getpid(), signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            program.wait(GRACE_SECONDS)
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    _supervise(sys.argv[1:])
