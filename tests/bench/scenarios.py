"""Many tables at play. Each scenario starts a server for each version, and adds to that version's figures."""

import asyncio
import itertools
import random
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager

import httpx
import uvloop

from tests.bench.devices import Device
from tests.bench.recovery import Page
from tests.bench.tables import ROLLS, RelayTable, Table, seat_devices
from tests.bench.versions import RESUME_SECONDS, for_each, in_turn, serving, timed_turns
from tests.hosting.machines import ROOT, eventually, free_port, is_open

TABLES = 200
CROWD = 500
RESTARTED_TABLES = 100
LONGEST_RECOVERY_SECONDS = 60
RATE = 20
BUSY_TABLES = 8
# Actions in a row at one table, so that a roll gets its Destin, its choice or its answer.
BURST = 4
SHORT, LONG = 100, 100_000
FEW_PAGES, MANY_PAGES = 5, 500


def milliseconds(times):
    """The median and the 95th centile."""
    centiles = statistics.quantiles(times, n=100, method="inclusive")
    return 1000 * centiles[49], 1000 * centiles[94]


def _run(versions, scenario, *furnishing):
    """Furnish each version's database, start its server, and give `scenario` the tables of each."""
    described = for_each(versions, lambda version: version.furnish(*furnishing))
    with serving(versions):
        tables = {
            version: [seat_devices(version.server.port, each, seed) for seed, each in enumerate(some)]
            for version, some in described.items()
        }
        return uvloop.run(scenario(tables))


@asynccontextmanager
async def opened(tables):
    """Keep open the sockets of each version's tables, then count what they have lost."""
    await asyncio.gather(*(_each(some, Table.open) for some in tables.values()))
    yield
    lost = await asyncio.gather(*(_each(some, Table.close) for some in tables.values()))
    for version, counts in zip(tables, lost, strict=True):
        version.figures["lost"] += sum(counts)


def latency(versions, seconds):
    async def paced(tables, seconds):
        times, draws = defaultdict(list), {version: random.Random(0) for version in versions}
        for version, length in timed_turns(versions, seconds):
            await asyncio.sleep(RESUME_SECONDS)
            times[version] += await _paced(tables[version], length, draws[version])
        return times

    async def scenario(tables):
        alone = {version: some[:1] for version, some in tables.items()}
        many = {version: some[1:] for version, some in tables.items()}
        async with opened(alone):
            for [table] in alone.values():
                await _load_pages(table)
            await paced(alone, 2)
            one = await paced(alone, seconds)
        async with opened(many):
            return one, await paced(many, seconds), many

    one, loaded, tables = _run(versions, scenario, "tables", TABLES + 1)
    for version, some in tables.items():
        size = round(statistics.mean(size for table in some for size in table.sizes))
        alone, many, floor = map(milliseconds, (one[version], loaded[version], _floor(size, seconds / 2)))
        version.say(f"Actions: {dict(sum((table.played for table in some), Counter()).most_common())}")
        for name, (median, p95) in {"1 table": alone, f"{TABLES} tables": many, "Relay": floor}.items():
            version.say(f"{name}, to the last of six screens: median {median:.2f} ms, p95 {p95:.2f} ms")
        version.say(f"Mean update: {size} bytes")
        version.figures |= {
            "latency_ms": round(many[0], 2),
            "floor_ratio": round(many[0] / floor[0], 1),
            "load_ratio": round(many[1] / alone[1], 2),
        }


def _floor(size, seconds):
    port = free_port()
    relay = subprocess.Popen([sys.executable, "-m", "tests.bench.relay", str(port), str(size)], cwd=ROOT)

    async def scenario():
        seats = ([Device(port, n, "mc", "a=b", 0) for _ in range(6)] for n in range(TABLES))
        tables = [RelayTable(devices, [], seed) for seed, devices in enumerate(seats)]
        await _each(tables, Table.open)
        times = await _paced(tables, seconds, random.Random(0))
        await _each(tables, Table.close)
        return times

    try:
        eventually(lambda: is_open(port))
        return uvloop.run(scenario())
    finally:
        relay.kill()
        relay.wait()


def history(versions, seconds):
    _compare(versions, seconds, "history_ratio", "histories", (SHORT, LONG), "entries")


def carnet(versions, seconds):
    """For the checkout alone: the commit that it is measured against may have no Carnet."""
    _compare(versions[:1], seconds, "carnet_ratio", "carnets", (FEW_PAGES, MANY_PAGES), "pages")
    for other in versions[1:]:
        other.figures["carnet_ratio"] = None


def _compare(versions, seconds, key, furnishing, sizes, unit):
    """A roll and the table's pages, in a small campaign and a large one."""
    names = "Roll", "MC's page", "Player's page"

    async def scenario(tables):
        times = defaultdict(list)
        async with opened(tables):
            for version in in_turn(versions, 5 * seconds):
                for size, table in zip(sizes, tables[version], strict=True):
                    times[version, size, "Roll"].append(await table.act(roll=ROLLS[0]))
                    for name, device in zip(names[1:], table.devices, strict=False):
                        times[version, size, name].append(await _load_page(device))
        return times

    times = _run(versions, scenario, furnishing, *sizes)
    for version in versions:
        ratios = []
        for name in names:
            few, many = (milliseconds(times[version, size, name])[0] for size in sizes)
            version.say(
                f"{name}: median {few:.2f} ms with {sizes[0]} {unit}, {many:.2f} ms with {sizes[1]:,}"
            )
            ratios.append(many / few)
        version.figures[key] = round(max(ratios), 2)


def throughput(versions, seconds):
    async def scenario(tables):
        rounds = defaultdict(list)
        async with opened(tables):
            # Not measured: the first actions compile templates.
            await asyncio.gather(*(_flat_out(some, 1) for some in tables.values()))
            for version, length in timed_turns(versions, seconds):
                await asyncio.sleep(RESUME_SECONDS)
                rounds[version].append(await _flat_out(tables[version], length))
        return rounds

    for version, rounds in _run(versions, scenario, "tables", TABLES).items():
        actions, elapsed = map(sum, zip(*rounds, strict=True))
        version.say(f"{TABLES} tables, {BUSY_TABLES} acting at any time: {actions / elapsed:.0f} actions/s")
        version.figures["actions_per_s"] = round(actions / elapsed)


def memory(versions, seconds):
    async def scenario(tables):
        [(version, crowd)] = tables.items()
        async with opened(tables):
            await _each(crowd[:100], _load_pages)
            await _flat_out(crowd, seconds)
            size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(version.server.process.pid)])
        version.figures["rss_mb"] = round(int(size) * 1024 / 1e6)
        version.say(f"{6 * CROWD} sockets, after play: {version.figures['rss_mb']} MB")

    # One after the other: the host's speed hardly weighs on this figure.
    for version in versions:
        _run([version], scenario, "tables", CROWD)


def restart(versions, seconds):
    for version in versions:
        described = version.furnish("tables", RESTARTED_TABLES)
        with serving([version]):
            try:
                version.figures["restart_s"] = round(uvloop.run(_restart(version, described)), 1)
            except TimeoutError:
                version.figures["restart_s"] = None
                version.say(f"The screens were not all back within {LONGEST_RECOVERY_SECONDS} s")
            assert " ERROR " not in version.server.output, version.server.output


async def _restart(version, described):
    port = version.server.port
    pages = [[Page(each, "", each.path) for each in seat_devices(port, table).devices] for table in described]
    everyone = list(itertools.chain(*pages))
    running = [asyncio.create_task(page.run()) for page in everyone]

    def all_on_sockets():
        return all(page.is_heard and page.greeted for page in everyone)

    await _until(all_on_sockets, running)
    await asyncio.to_thread(version.stop)
    cards = await asyncio.to_thread(version.furnish, "rolls", *(t["devices"][1]["slug"] for t in described))
    missed = [(page, f"c{card}") for card, some in zip(cards, pages, strict=True) for page in some]
    for page in everyone:
        page.outcomes.clear()

    start = time.perf_counter()
    await asyncio.to_thread(version.serve, port)
    started, recovered = time.perf_counter() - start, threading.Event()
    checks = asyncio.create_task(asyncio.to_thread(_check_health, version.server.url, recovered))
    try:
        await _until(lambda: all(card in page.device.screen.versions for page, card in missed), running)
        current = time.perf_counter() - start
        await _until(all_on_sockets, running)
        settled = time.perf_counter() - start
    finally:
        recovered.set()
        times, failures = await checks
        for task in running:
            task.cancel()
    outcomes = sum((page.outcomes for page in everyone), Counter())
    version.say(f"Serving after {started:.1f} s, {len(everyone)} screens current after {current:.1f} s")
    version.say(f"All on their sockets after {settled:.1f} s: {dict(outcomes)}")
    version.say(f"/healthz: {len(times)} checks, {failures} failed, the slowest took {max(times):.2f} s")
    return current


async def _until(condition, running):
    async with asyncio.timeout(LONGEST_RECOVERY_SECONDS):
        while not condition():
            for task in running:
                if task.done():
                    task.result()
            await asyncio.sleep(0.05)


def _check_health(url, done):
    """The time of each check, on a new connection as a monitor's is, and how many failed."""
    times, failures = [], 0
    with httpx.Client(headers={"Connection": "close"}, timeout=5, trust_env=False) as client:
        while not times or not done.wait(0.1):
            start = time.perf_counter()
            try:
                failures += client.get(f"{url}/healthz").status_code != 200
            except httpx.TransportError:
                failures += 1
            times.append(time.perf_counter() - start)
    return times, failures


async def _load_pages(table):
    """The MC's and one player's: all six would take longer than the measure itself."""
    for device in table.devices[:2]:
        await _load_page(device)


async def _load_page(device):
    start = time.perf_counter()
    assert (await device.request()).status == 200
    return time.perf_counter() - start


async def _each(tables, work):
    at_once = asyncio.Semaphore(BUSY_TABLES)

    async def one(table):
        async with at_once:
            return await work(table)

    return await asyncio.gather(*map(one, tables))


async def _paced(tables, seconds, draw):
    """`RATE` actions a second on a fixed schedule. Waiting for a table's previous action counts as delay."""
    busy = {table: asyncio.Lock() for table in tables}
    start = time.perf_counter()

    async def one(table):
        due = time.perf_counter()
        async with busy[table]:
            return time.perf_counter() - due + await table.act()

    actions = []
    for number in range(round(RATE * seconds)):
        await asyncio.sleep(start + number / RATE - time.perf_counter())
        if number % BURST == 0:
            table = draw.choice(tables)
        actions.append(asyncio.create_task(one(table)))
    return await asyncio.gather(*actions)


async def _flat_out(tables, seconds):
    """How many actions, in how many seconds. During one in twenty, a screen is offline and catches up."""
    start = time.perf_counter()

    async def play(share):
        # Carries on from the previous round.
        first = done = sum(table.played.total() for table in share)
        while time.perf_counter() - start < seconds:
            table = share[done // BURST % len(share)]
            await table.act(absent=table.random.choice(table.devices) if done % 20 == 19 else None)
            done += 1
        return done - first

    done = await asyncio.gather(*(play(tables[first::BUSY_TABLES]) for first in range(BUSY_TABLES)))
    return sum(done), time.perf_counter() - start
