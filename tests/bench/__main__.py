"""`make bench`. docs/performance.md says what each figure means."""

import argparse
import json
import os
import resource
import shutil
import signal
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import django

from tests.hosting.machines import Cluster, Machine

SCENARIOS = ("latency", "history", "throughput", "memory", "restart")
KEYS = ("floor_ratio", "load_ratio", "history_ratio", "actions_per_s", "rss_mb", "restart_s", "lost")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--only", choices=SCENARIOS, help="run one scenario; the other figures are null")
    parser.add_argument("--postgresql", action="store_true", help="use a throwaway PostgreSQL cluster")
    parser.add_argument("--seconds", type=int, default=20, help="length of each measure (default: 20)")
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (10_240, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    # So that the servers are stopped however this ends.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    start = time.monotonic()
    with ExitStack() as stack:
        bench = _set_up(stack, options)
        figures = dict.fromkeys(KEYS)
        for name in [options.only] if options.only else SCENARIOS:
            print(f"== {name} ({time.monotonic() - start:.0f} s, load {os.getloadavg()[0]:.1f})", flush=True)
            figures |= getattr(bench, name)()
    print(f"== done ({time.monotonic() - start:.0f} s)")
    print(json.dumps(figures | {"lost": bench.lost}))


def _set_up(stack, options):
    # /tmp is often in memory, where a commit waits for no disk.
    tempfile.tempdir = "/var/tmp"
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablee-bench-")))
    settings = {}
    if options.postgresql:
        cluster = Cluster()
        stack.callback(shutil.rmtree, cluster.folder)
        cluster.start()
        stack.callback(cluster.stop)
        settings["DATABASE_URL"] = cluster.new_database()
    machine = Machine(folder, **settings)
    stack.callback(machine.switch_off)
    machine.run("manage", "migrate")

    # This process furnishes the server's database, so it takes the server's settings.
    os.environ.clear()
    os.environ.update(machine.env, DJANGO_SETTINGS_MODULE="sheets.settings")
    django.setup()
    from tests.bench.scenarios import Bench

    return Bench(machine, options.seconds)


main()
