"""The real `tablee` command, on a data folder and a database of its own."""

import atexit
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import psycopg
import pytest

ROOT = Path(__file__).resolve().parents[2]
TABLEE = [sys.executable, "-c", "from sheets.cli import main; main()"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name, *folders):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, folders)])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


@cache
def _migrated():
    """A data folder that has no campaign yet."""
    machine = Machine(Path(tempfile.mkdtemp(prefix="tablee-migrated-")))
    atexit.register(shutil.rmtree, machine.folder, ignore_errors=True)
    machine.run("manage", "migrate", "--skip-checks")
    (machine.data / "compiled").mkdir()
    return machine


class Machine:
    """With `first_start`, it makes its own database and compiles its own templates, which takes seconds."""

    def __init__(self, folder, command=TABLEE, cwd=ROOT, *, first_start=False, **settings):
        folder.mkdir(exist_ok=True)
        self.folder, self.command, self.cwd = folder, command, cwd
        self.first_start = first_start or cwd != ROOT
        self.data = folder / "data"
        self.database = self.data / "tablee.sqlite3"
        ours = ("TABLEE_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.env = inherited | {"TABLEE_DATA": str(self.data), **settings}
        # Only ever with a stand-in.
        self.env.setdefault("TABLEE_DISCORD", "on" if "TABLEE_DISCORD_URL" in settings else "off")
        self.servers = []

    def prepare(self):
        if self.first_start:
            return
        self.data.mkdir(mode=0o700, exist_ok=True)
        if "DATABASE_URL" not in self.env and not self.database.exists():
            shutil.copy(_migrated().database, self.database)
        if not (self.data / "compiled").exists():
            (self.data / "compiled").symlink_to(_migrated().data / "compiled")

    def attempt(self, *arguments, **settings):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env | settings, cwd=self.cwd, capture_output=True, text=True, timeout=120
        )

    def run(self, *arguments, **settings):
        done = self.attempt(*arguments, **settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments, **settings):
        """The one line with which the command stops."""
        done = self.attempt(*arguments, **settings)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        return done.stderr

    def demo(self):
        self.prepare()
        return dict(line.split("\t") for line in self.run("demo").splitlines())

    def python(self, code):
        return self.run("manage", "shell", "--verbosity=0", "--command", code)

    def rows(self):
        """All but the ids of histories, which each restore and each start renews."""
        rows = json.loads(self.run("manage", "dumpdata", "sheets"))
        for row in rows:
            if row["model"] == "sheets.campaign":
                del row["fields"]["history"], row["fields"]["past_histories"]
        return rows

    def serve(self, *options):
        self.prepare()
        server = Server(self, [*self.command, "serve", "--port", "0", *map(str, options)])
        server.wait()
        return server

    def switch_off(self):
        for server in self.servers:
            server.stop(signal.SIGKILL)


class Server:
    def __init__(self, machine, command):
        self._log = machine.folder / f"{len(machine.servers)}.log"
        with self._log.open("w") as out:
            self.process = subprocess.Popen(
                command, env=machine.env, cwd=machine.cwd, stdout=out, stderr=out, process_group=0
            )
        machine.servers.append(self)

    def wait(self, seconds=60):
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, seconds)
        assert self.process.poll() is None, self.output
        self.url = re.search(r"running at (\S+)", self.output)[1]
        self.port = int(self.url.rpartition(":")[2])

    @property
    def output(self):
        return self._log.read_text()

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(30)


class Cluster:
    """A PostgreSQL server that a test may stop."""

    def __init__(self):
        self._bin = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).parent
        # Not under pytest's folder, which the postgres user may not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="tablee-postgresql-"))
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._port, self._made = free_port(), 0
        self._run(
            "initdb", "--auth=trust", "--username=tablee", "--encoding=UTF8", "--no-locale", "--no-sync"
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        self._made += 1
        server = f"postgresql://tablee@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE tablee_{self._made}")
        return f"{server}/tablee_{self._made}"

    def _run(self, name, *arguments):
        command = [self._bin / name, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
