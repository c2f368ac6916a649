"""The checkout or a commit, each with its own code, environment and database, and how they take turns."""

import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
from platformdirs import user_cache_path

from tests.bench.devices import CSRF
from tests.hosting.machines import ROOT, TABLEE, Machine, Server

HERE = Path(__file__).parent
ROUND_SECONDS = 2
# A server that was paused has overdue heartbeats to send.
RESUME_SECONDS = 0.3


class Version:
    def __init__(self, name, root, python):
        self.name, self.root, self.python = name, root, str(python)
        self.figures = {"lost": 0}
        self.machine = self.server = None

    def install(self, folder, **settings):
        # Every device comes from one address.
        settings |= {"TABLEE_RATE_FACTOR": "1000", "PYTHONDONTWRITEBYTECODE": ""}
        self.machine = Machine(folder, [self.python, *TABLEE[1:]], self.root, **settings)
        self.machine.run("manage", "migrate")

    def say(self, words):
        print(f"{self.name:>8}  {words}", flush=True)

    def furnish(self, *arguments):
        """Call a function of furnish.py, with this version's own code and on its database."""
        env = self.machine.env | {"DJANGO_SETTINGS_MODULE": "sheets.settings", "PYTHONPATH": str(self.root)}
        command = [self.python, "-P", HERE / "furnish.py", *map(str, arguments)]
        return json.loads(subprocess.check_output(command, env=env, cwd=self.root))

    def serve(self, port=0, launcher=()):
        """`launcher` is a script and its arguments, to run in place of the `tablee` command."""
        command = [self.python, "-P", *launcher] if launcher else self.machine.command
        self.server = Server(self.machine, [*command, "serve", "--port", str(port)])
        self.server.wait()

    def stop(self):
        # Read first: an older version logs each request that stopping cuts short.
        output = self.server.output
        self.server.stop()
        assert "Traceback" not in output, output

    def new_client(self):
        # The server speaks plain HTTP, and loading certificates for each client is slow.
        client = httpx.Client(base_url=self.server.url, timeout=120, trust_env=False, verify=False)
        client.headers.update({"X-CSRFToken": CSRF, "Accept-Language": "fr"})
        client.cookies.set("csrftoken", CSRF, domain="127.0.0.1")
        return client

    def cpu_seconds(self):
        """Of all the server's threads. This is Linux's `clock_getcpuclockid`: /proc counts only in 10 ms."""
        return time.clock_gettime(~self.server.process.pid << 3 | 2)


def checkout():
    return Version("checkout", ROOT, sys.executable)


def find_commit(name):
    command = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()


def export(commit):
    """That commit's files and pinned dependencies, which are kept for later runs."""
    root = user_cache_path("tablee-bench") / commit
    python, ready = root / ".venv/bin/python", root / ".venv/ready"
    if not (ready.exists() and python.exists()):
        print(f"Installing {commit[:7]} into {root}…", flush=True)
        root.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=root, check=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", ".venv"], cwd=root, check=True)
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        wanted = ["--constraint", "constraints.txt", "--editable", ".[postgres]"]
        subprocess.run([*pip, *wanted], cwd=root, check=True)
        ready.touch()
    return Version(commit[:7], root, python)


def for_each(versions, prepare):
    """`{version: prepare(version)}`, done at once. For what is not measured."""
    with ThreadPoolExecutor() as threads:
        return dict(zip(versions, threads.map(prepare, versions), strict=True))


@contextmanager
def serving(versions):
    for_each(versions, Version.serve)
    yield
    for version in versions:
        version.stop()


def in_turn(versions, rounds):
    """A B B A A B…, so that a host that speeds up or slows down favours neither."""
    for number in range(rounds):
        yield from reversed(versions) if number % 2 else versions


def timed_turns(versions, seconds):
    """`(version, seconds)` in short rounds. Only that version's server runs meanwhile.

    The other one is paused, since its heartbeats would take time from the load generator.
    """
    rounds = max(1, seconds // ROUND_SECONDS) if len(versions) > 1 else 1
    for version in in_turn(versions, rounds):
        others = [other.server.process for other in versions if other is not version]
        for process in others:
            process.send_signal(signal.SIGSTOP)
        try:
            yield version, seconds / rounds
        finally:
            for process in others:
                process.send_signal(signal.SIGCONT)
