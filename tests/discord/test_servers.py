"""Real `tablee serve` processes, with the stand-in as their Discord."""

import os
import re
import signal
from urllib.parse import urlsplit

import pytest
from django.db import connection

from sheets.models import Webhook
from sheets.models.seat import DEVICE_COOKIE
from tests.actions.game import Game
from tests.discord.stand_in import TOKEN, URL
from tests.hosting.machines import Machine, eventually
from tests.hosting.visitors import Visitor
from tests.visitor import sign_in

SIGN_IN = """
from sheets.models import Seat
from tests.visitor import sign_in
seat = Seat.objects.get(is_mc=True)
print(seat.slug, sign_in(seat))
"""


@pytest.fixture
def new_machine(discord, tmp_path):
    made = []

    def make(**settings):
        made.append(Machine(tmp_path / f"machine-{len(made)}", TABLEE_DISCORD_URL=discord.url, **settings))
        # A backup's process would outlive a killed server, and take a lock of its own.
        made[-1].data.mkdir()
        (made[-1].data / "backups-off").touch()
        return made[-1]

    yield make
    for machine in made:
        machine.switch_off()
        assert not any(TOKEN in server.output or "Traceback" in server.output for server in machine.servers)


def post(server, seat, path, **form):
    slug, cookie = seat
    visitor = Visitor(server.port)
    visitor.cookies = {DEVICE_COOKIE: cookie, "csrftoken": "c" * 32}
    assert visitor.post(f"/t/{slug}/{path}", **form).status_code in (200, 302)


def note(server, seat, number):
    post(server, seat, "note", text=f"Numéro {number}", to="table")


def numbers(discord, count):
    eventually(lambda: len(discord.messages) >= count)
    return [int(re.search(r"\d+", text)[0]) for text in discord.texts]


@pytest.mark.slow
def test_play_goes_on_and_messages_survive_a_kill_and_a_restore(discord, new_machine):
    machine = new_machine()
    machine.demo()
    seat, server = machine.python(SIGN_IN).split(), machine.serve()
    discord.answering.clear()
    post(server, seat, "discord", url=URL)
    eventually(lambda: discord.requests)
    for number in (1, 2):
        note(server, seat, number)
    assert discord.statuses[0] is None
    machine.run("backup", machine.folder / "backup")
    server.stop(signal.SIGKILL)
    discord.answering.set()

    server = machine.serve()
    note(server, seat, 3)
    assert numbers(discord, 3) == [1, 2, 3]
    server.stop()

    # The backup was made while 1 and 2 waited, and 4 takes the entry and the ref that 3 had.
    machine.run("restore", machine.folder / "backup")
    note(machine.serve(), seat, 4)
    assert numbers(discord, 4) == [1, 2, 3, 4]


@pytest.mark.postgres
def test_of_two_processes_one_relays_and_the_other_takes_over(transactional_db, discord, new_machine):
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{connection.settings_dict['NAME']}")
    game, machines = Game(), [new_machine(DATABASE_URL=url.geturl()) for _ in range(2)]
    seat, first = (game.mc.slug, sign_in(game.mc)), machines[0].serve()
    discord.rate = 5, 0.5
    post(first, seat, "discord", url=URL)
    eventually(lambda: Webhook.objects.get().state == "on")
    second = machines[1].serve()

    def settled():
        webhook = Webhook.objects.select_related("campaign").get()
        return webhook.cursor == webhook.campaign.last_entry

    for number in range(20):
        note((first, second)[number % 2], seat, number)
    eventually(settled)
    assert numbers(discord, 20) == list(range(20))
    assert set(discord.statuses) == {200}

    first.stop(signal.SIGKILL)
    note(second, seat, 20)
    eventually(settled)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory' AND database = "
            "(SELECT oid FROM pg_database WHERE datname = current_database())"
        )
        assert cursor.fetchall() == [(True,)]
    note(second, seat, 21)
    assert numbers(discord, 22) == list(range(22))
