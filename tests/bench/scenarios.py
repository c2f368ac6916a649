"""Each scenario starts its own server, and gives its figures."""

import asyncio
import itertools
import random
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import asynccontextmanager

import httpx
import uvloop
from django.db import transaction

from sheets.models.seat import DEVICE_COOKIE
from tests.bench import campaigns
from tests.bench.devices import Device
from tests.bench.recovery import Page
from tests.bench.tables import ROLLS, RelayTable, Table
from tests.hosting.machines import ROOT, eventually, free_port, is_open
from tests.visitor import sign_in

TABLES = 200
CROWD = 500
RESTARTED_TABLES = 100
LONGEST_RECOVERY_SECONDS = 60
RATE = 20
BUSY_TABLES = 8
# Actions in a row at one table, so that a roll gets its Destin, its choice or its answer.
BURST = 4
SHORT, LONG = 100, 100_000


def say(words):
    print(words, flush=True)


def milliseconds(times):
    """The median and the 95th centile."""
    centiles = statistics.quantiles(times, n=100, method="inclusive")
    return 1000 * centiles[49], 1000 * centiles[94]


class Bench:
    def __init__(self, machine, seconds):
        self.machine, self.seconds = machine, seconds
        self.lost = 0
        self._seated = []

    def _seats(self, count):
        self._seated += map(signed_in, campaigns.new_tables(count - len(self._seated)))
        return self._seated[:count]

    def _run(self, scenario, *groups):
        """Give `scenario` a fresh server, then a list of tables for each group of seats."""
        server = self.machine.serve()
        try:
            tables = [[seat_devices(server.port, seats) for seats in group] for group in groups]
            return uvloop.run(scenario(server, *tables))
        finally:
            server.stop()
            assert "Traceback" not in server.output, server.output

    @asynccontextmanager
    async def _opened(self, tables):
        await _each(tables, Table.open)
        yield
        self.lost += sum(await _each(tables, Table.close))

    def latency(self):
        async def scenario(server, alone, many):
            async with self._opened(alone):
                await _load_pages(alone[0])
                await _paced(alone, 2)
                one = await _paced(alone, self.seconds)
            async with self._opened(many):
                loaded = await _paced(many, self.seconds)
            say(f"Actions: {dict(sum((table.played for table in many), Counter()).most_common())}")
            return one, loaded, statistics.mean(size for table in many for size in table.sizes)

        seats = self._seats(TABLES + 1)
        one, loaded, size = self._run(scenario, seats[:1], seats[1:])
        one, loaded, floor = map(milliseconds, (one, loaded, self._floor(round(size))))
        for name, (median, p95) in {"1 table": one, f"{TABLES} tables": loaded, "Relay": floor}.items():
            say(f"{name}, to the last of six screens: median {median:.2f} ms, p95 {p95:.2f} ms")
        say(f"Mean update: {size:.0f} bytes")
        return {"floor_ratio": round(loaded[0] / floor[0], 1), "load_ratio": round(loaded[1] / one[1], 2)}

    def _floor(self, size):
        port = free_port()
        relay = subprocess.Popen([sys.executable, "-m", "tests.bench.relay", str(port), str(size)], cwd=ROOT)

        async def scenario():
            seats = ([Device(port, n, "mc", "a=b", 0) for _ in range(6)] for n in range(TABLES))
            tables = [RelayTable(devices, [], seed) for seed, devices in enumerate(seats)]
            async with self._opened(tables):
                return await _paced(tables, self.seconds)

        try:
            eventually(lambda: is_open(port))
            return uvloop.run(scenario())
        finally:
            relay.kill()
            relay.wait()

    def history(self):
        async def scenario(server, tables):
            times = {name: ([], []) for name in ("Roll", "MC's page", "Player's page")}
            async with self._opened(tables):
                # In turn, so that whatever else the machine does weighs on both alike.
                for _, side in itertools.product(range(5 * self.seconds), (0, 1)):
                    times["Roll"][side].append(await tables[side].act(roll=ROLLS[0]))
                    for name, device in zip(
                        ("MC's page", "Player's page"), tables[side].devices, strict=False
                    ):
                        times[name][side].append(await _load_page(device))
            return times

        short, long = (signed_in(campaigns.new_table()) for _ in range(2))
        campaigns.play_until(short, SHORT)
        campaigns.play_until(long, SHORT)
        campaigns.repeat_history(long[0], LONG)
        ratios = []
        for name, sides in self._run(scenario, [short, long]).items():
            few, many = (milliseconds(times)[0] for times in sides)
            say(f"{name}: median {few:.2f} ms after {SHORT} entries, {many:.2f} ms after {LONG:,}")
            ratios.append(many / few)
        return {"history_ratio": round(max(ratios), 2)}

    def throughput(self):
        async def scenario(server, tables):
            async with self._opened(tables):
                return await _flat_out(tables, self.seconds)

        rate = self._run(scenario, self._seats(TABLES))
        say(f"{TABLES} tables, {BUSY_TABLES} acting at any time: {rate:.0f} actions/s")
        return {"actions_per_s": round(rate)}

    def memory(self):
        async def scenario(server, tables):
            async with self._opened(tables):
                await _each(tables[:100], _load_pages)
                await _flat_out(tables, self.seconds / 2)
                size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
                return int(size) * 1024 / 1e6

        size = self._run(scenario, self._seats(CROWD))
        say(f"{6 * CROWD} sockets, after play: {size:.0f} MB")
        return {"rss_mb": round(size)}

    def restart(self):
        seats = self._seats(RESTARTED_TABLES)

        def roll_at_each_table():
            return [campaigns.roll(table[1], 3, 4) for table in seats]

        async def scenario(server, tables):
            pages = [[Page(each, "", each.path) for each in table.devices] for table in tables]
            everyone = list(itertools.chain(*pages))
            running = [asyncio.create_task(page.run()) for page in everyone]

            def all_on_sockets():
                return all(page.is_heard and page.greeted for page in everyone)

            await _until(all_on_sockets, running)
            await asyncio.to_thread(server.stop)
            cards = await asyncio.to_thread(roll_at_each_table)
            missed = [
                (page, f"c{card.ref}") for card, some in zip(cards, pages, strict=True) for page in some
            ]
            for page in everyone:
                page.outcomes.clear()

            start = time.perf_counter()
            again = await asyncio.to_thread(self.machine.serve, "--port", server.port)
            started, recovered = time.perf_counter() - start, threading.Event()
            checks = asyncio.create_task(asyncio.to_thread(_check_health, again.url, recovered))
            try:
                await _until(
                    lambda: all(card in page.device.screen.versions for page, card in missed), running
                )
                current = time.perf_counter() - start
                await _until(all_on_sockets, running)
                settled = time.perf_counter() - start
            finally:
                recovered.set()
                times, failures = await checks
                for task in running:
                    task.cancel()
                await asyncio.to_thread(again.stop)
            assert " ERROR " not in again.output, again.output
            outcomes = sum((page.outcomes for page in everyone), Counter())
            say(f"Serving after {started:.1f} s, {len(everyone)} screens current after {current:.1f} s")
            say(f"All on their sockets after {settled:.1f} s: {dict(outcomes)}")
            say(f"/healthz: {len(times)} checks, {failures} failed, the slowest took {max(times):.2f} s")
            return current

        return {"restart_s": round(self._run(scenario, seats), 1)}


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


@transaction.atomic
def signed_in(seats):
    for seat in seats:
        seat.cookie = f"{DEVICE_COOKIE}={sign_in(seat)}"
    return seats


def seat_devices(port, seats):
    entry = campaigns.last_entry(seats[0])
    names = ["mc", *(f"pj-{seat.pj.ref}" for seat in seats[1:])]
    devices = [Device(port, s.slug, name, s.cookie, entry) for s, name in zip(seats, names, strict=True)]
    weapons = [list(seat.pj.items.values_list("ref", flat=True)) for seat in seats[1:]]
    return Table(devices, weapons, seed=seats[0].campaign_id)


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


async def _paced(tables, seconds):
    """`RATE` actions a second on a fixed schedule. Waiting for a table's previous action counts as delay."""
    busy = {table: asyncio.Lock() for table in tables}
    draw, start = random.Random(0), time.perf_counter()

    async def one(table):
        due = time.perf_counter()
        async with busy[table]:
            return time.perf_counter() - due + await table.act()

    actions = []
    for number in range(RATE * seconds):
        await asyncio.sleep(start + number / RATE - time.perf_counter())
        if number % BURST == 0:
            table = draw.choice(tables)
        actions.append(asyncio.create_task(one(table)))
    return await asyncio.gather(*actions)


async def _flat_out(tables, seconds):
    """Actions per second. During one action in twenty, a screen is offline and has to catch up."""
    start = time.perf_counter()

    async def play(share):
        done = 0
        while time.perf_counter() - start < seconds:
            table = share[done // BURST % len(share)]
            await table.act(absent=table.random.choice(table.devices) if done % 20 == 19 else None)
            done += 1
        return done

    done = await asyncio.gather(*(play(tables[first::BUSY_TABLES]) for first in range(BUSY_TABLES)))
    return sum(done) / (time.perf_counter() - start)
