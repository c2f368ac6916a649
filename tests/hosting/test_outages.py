"""Whatever goes wrong under a real server, what it acknowledged is there and nothing is half done."""

import json
import random
import resource
import secrets
import signal
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import pytest

from tests.hosting.machines import eventually, free_port
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live

pytestmark = pytest.mark.slow
PJ_COUNTERS = ("xp", "money")


def table(machine, original, *options):
    machine.run("restore", original.backup)
    server = machine.serve(*options)
    return server, *(Visitor(server.port).enter(link) for link in original.links.values())


def assert_whole(file, acknowledged=()):
    """The sheets, the cards and the journal all tell the same story."""
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        entries = database.execute("SELECT number, key, changes FROM sheets_entry ORDER BY 1").fetchall()
        ((last,),) = database.execute("SELECT last_entry FROM sheets_campaign")
        cards = {card for (card,) in database.execute("SELECT number FROM sheets_card")}
        sheets = database.execute(f"SELECT ref, {', '.join(PJ_COUNTERS)} FROM sheets_pj").fetchall()
    assert [number for number, *_ in entries] == list(range(1, last + 1))
    numbers = {key: number for number, key, _ in entries}
    assert set(acknowledged) <= set(numbers)
    assert max(cards) <= last
    assert {numbers[key] for key in acknowledged} <= cards
    journal = Counter()
    for _, _, changes in entries:
        journal.update(json.loads(changes))
    for ref, *values in sheets:
        assert values == [journal[f"pj:{ref}:{name}"] for name in PJ_COUNTERS]


@contextmanager
def playing(players):
    """Each player rolls and earns money without pause. Gives the keys of what the server acknowledged."""
    acknowledged, over = [], threading.Event()

    def play(player):
        money = {"counter": f"pj:{player.pj}:money", "delta": 1}
        while not over.is_set():
            roll, earn = secrets.token_hex(8), secrets.token_hex(8)
            try:
                assert player.roll(roll).status_code == 200
                acknowledged.append(roll)
                assert player.post(f"{player.seat}change", {"Tablee-Key": earn}, **money).status_code == 200
                acknowledged.append(earn)
            except httpx.TransportError:
                return

    with ThreadPoolExecutor(len(players)) as pool:
        games = [pool.submit(play, player) for player in players]
        try:
            eventually(lambda: acknowledged or any(game.done() for game in games))
            yield acknowledged
        finally:
            over.set()
    for game in games:
        game.result()


def assert_out_of_order(player):
    refused = player.roll("refused")
    assert (refused.status_code, "préviens la personne" in refused.text.lower()) == (503, True)
    assert player.get("/healthz").status_code == 503


def assert_back(server, mc, player):
    assert mc.get("/healthz").status_code == 200
    assert_a_roll_is_seen_live(mc, player)
    assert "Cannot use the database" in server.output
    assert "Traceback" not in server.output


def test_fifty_kills_under_writes_lose_nothing(new_machine, original):
    machine, port, chance = new_machine(TABLEE_RATE_FACTOR="100"), free_port(), random.Random(50)
    server, _, *players = table(machine, original, "--port", port)
    everything = []
    for _ in range(50):
        with playing(players) as acknowledged:
            time.sleep(chance.uniform(0, 0.3))
            server.stop(signal.SIGKILL)
        assert acknowledged
        everything += acknowledged
        server = machine.serve("--port", port)
    server.stop()
    assert_whole(machine.database, everything)


def test_a_backup_made_during_play_is_whole(any_machine, original, tmp_path):
    any_machine.env["TABLEE_RATE_FACTOR"] = "100"
    _, _, *players = table(any_machine, original)
    with playing(players) as acknowledged:
        for _ in range(3):
            before = list(acknowledged)
            any_machine.run("backup", tmp_path / "backup")
            assert len(acknowledged) > len(before)
            assert_whole(tmp_path / "backup", before)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit a running process")
def test_a_disk_that_takes_no_more_is_reported_and_play_resumes_without_a_restart(machine, original):
    server, mc, player, *_ = table(machine, original)
    assert player.roll("before").status_code == 200
    size = machine.database.with_name("tablee.sqlite3-wal").stat().st_size
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 5000, usual[1]))
    assert_out_of_order(player)
    assert player.get(player.seat).status_code == 200

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert_back(server, mc, player)
    assert player.roll("refused").status_code == 200
    server.stop()
    assert_whole(machine.database, ["before", "refused"])


def test_a_deleted_database_is_noticed_and_restored_without_a_restart(machine, original, tmp_path):
    server, mc, player, *_ = table(machine, original)
    assert_a_roll_is_seen_live(mc, player)
    machine.run("backup", tmp_path / "backup")
    machine.database.unlink()
    assert_out_of_order(player)
    assert not machine.database.exists()

    machine.run("restore", tmp_path / "backup")
    assert_back(server, mc, player)
    assert player.roll("after").status_code == 200
    server.stop()
    assert_whole(machine.database, ["after"])


def test_postgresql_going_away_is_reported_and_play_resumes_without_a_restart(new_machine, original, cluster):
    server, mc, player, *_ = table(new_machine(DATABASE_URL=cluster.new_database()), original)
    cluster.stop()
    try:
        assert_out_of_order(player)
    finally:
        cluster.start()
    assert_back(server, mc, player)


def test_processes_that_start_together_migrate_once(new_machine, cluster):
    url = cluster.new_database()
    with ThreadPoolExecutor(3) as pool:
        servers = list(
            pool.map(lambda machine: machine.serve(), [new_machine(DATABASE_URL=url) for _ in range(3)])
        )
    assert [Visitor(server.port).get("/healthz").status_code for server in servers] == [200] * 3
