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

from tests.bench import browser, costs, report, scenarios
from tests.bench.versions import checkout, export, find_commit
from tests.hosting.machines import Cluster

SCENARIOS = {
    "latency": scenarios.latency,
    "history": scenarios.history,
    "carnet": scenarios.carnet,
    "throughput": scenarios.throughput,
    "memory": scenarios.memory,
    "restart": scenarios.restart,
    "sizes": costs.sizes,
    "cpu": costs.cpu,
    "queries": costs.queries,
    "browser": browser.browser,
}


def main():
    options = _options()
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (10_240, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    # So that the servers are stopped however this ends.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    start = time.monotonic()
    with ExitStack() as stack:
        versions = _set_up(stack, options)
        for name in options.only or SCENARIOS:
            print(f"== {name} ({time.monotonic() - start:.0f} s, load {os.getloadavg()[0]:.1f})", flush=True)
            SCENARIOS[name](versions, options.seconds)
    print(f"== done ({time.monotonic() - start:.0f} s)")
    print(report.table(*versions))
    print(json.dumps(report.summary(*versions)))


def _options():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--only", choices=SCENARIOS, nargs="+", help="run these scenarios alone")
    parser.add_argument("--against", metavar="COMMIT", help="measure that commit too, and print the ratios")
    parser.add_argument("--postgresql", action="store_true", help="use a throwaway PostgreSQL cluster")
    parser.add_argument("--seconds", type=int, default=10, help="length of each measure (default: 10)")
    options = parser.parse_args()
    if options.seconds < 1:
        parser.error("--seconds must be at least 1")
    if options.against is not None:
        wanted = options.against
        options.against = find_commit(wanted) or parser.error(f"this clone has no commit {wanted!r}")
    return options


def _set_up(stack, options):
    # /tmp is often in memory, where a commit waits for no disk.
    tempfile.tempdir = "/var/tmp"
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablee-bench-")))
    versions = [checkout(), export(options.against)] if options.against else [checkout()]
    if options.postgresql:
        cluster = Cluster()
        stack.callback(shutil.rmtree, cluster.folder)
        cluster.start()
        stack.callback(cluster.stop)
    for version in versions:
        settings = {"DATABASE_URL": cluster.new_database()} if options.postgresql else {}
        version.install(folder / version.name, **settings)
        stack.callback(version.machine.switch_off)
    return versions


main()
