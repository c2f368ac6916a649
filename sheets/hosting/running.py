"""Which servers run on a data folder, and where.

Each notes its address beside a lock that ends with its process. So the note of a server that was killed is
known to be stale, and the host's secret is never offered to another program that has since taken its port.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sheets.hosting import folder

_PATIENCE_SECONDS = 60


@contextmanager
def starting(data: Path) -> Iterator[None]:
    """Two `tablee open` at once take turns, so that the second finds the first."""
    with closing(_locked(data / "starting.lock")):
        yield


@contextmanager
def noted(data: Path, address: str) -> Iterator[None]:
    (data / "running").mkdir(exist_ok=True)
    _forget_stopped(data)
    note = data / "running" / f"{secrets.token_hex(6)}.address"
    with closing(_locked(note.with_suffix(".lock"))):
        # A full disk must not keep the server from starting.
        with suppress(OSError):
            folder.write(note, address)
        yield


def find(data: Path) -> str | None:
    """The address by which this machine reaches one of them."""
    return next((note.read_text("utf-8") for note in _notes(data) if _is_held(note)), None)


def _notes(data: Path) -> list[Path]:
    return sorted(data.glob("running/*.address"))


def _forget_stopped(data: Path) -> None:
    for note in _notes(data):
        if not _is_held(note):
            # Windows refuses while another command has the file open.
            with suppress(OSError):
                note.with_suffix(".lock").unlink()
                note.unlink()


def _locked(file: Path) -> sqlite3.Connection:
    lock = sqlite3.connect(file, timeout=_PATIENCE_SECONDS)
    lock.execute("PRAGMA journal_mode=OFF")
    lock.execute("BEGIN EXCLUSIVE")
    return lock


def _is_held(note: Path) -> bool:
    # Only a read, so that two who ask at once do not take each other for a server.
    with closing(sqlite3.connect(note.with_suffix(".lock"), timeout=0)) as lock:
        try:
            lock.execute("SELECT * FROM sqlite_master")
        except sqlite3.OperationalError:
            return True
    return False
