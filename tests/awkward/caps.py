"""Programs run under a cap on memory and processor time, which ends them if an input costs too much."""

import subprocess
import sys

from tests.hosting.machines import ROOT

MEMORY = 600_000_000


def capped(code, seconds):
    caps = (
        "import resource\n"
        f"resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))\n"
        f"resource.setrlimit(resource.RLIMIT_CPU, ({seconds}, {seconds}))\n"
    )
    return [sys.executable, "-c", caps + code]


def run_capped(code, seconds=10):
    done = subprocess.run(capped(code, seconds), cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr or f"ended by signal {-done.returncode}"
    return done.stdout
