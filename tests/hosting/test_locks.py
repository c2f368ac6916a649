"""An upgrade may start beside a released server, so both must take the same locks."""

import subprocess
import sys
from contextlib import contextmanager

from sheets.hosting import locks

# What 0.1.0 does for as long as it serves.
RELEASED_SERVER = """
import sqlite3, sys
lock = sqlite3.connect(sys.argv[1] + "/serving.lock")
lock.execute("BEGIN")
lock.execute("SELECT * FROM sqlite_master").fetchall()
print("serving", flush=True)
sys.stdin.read()
"""


@contextmanager
def released_server(data):
    command = [sys.executable, "-c", RELEASED_SERVER, data]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "serving\n"
        yield


def test_a_released_server_is_seen_for_as_long_as_it_runs(settings, tmp_path):
    settings.DATA = tmp_path
    assert not locks.is_served()
    with released_server(tmp_path):
        assert locks.is_served()
    assert not locks.is_served()


def test_a_new_server_may_run_beside_a_released_one(settings, tmp_path):
    settings.DATA = tmp_path
    with released_server(tmp_path), locks.serving():
        assert locks.is_served()
