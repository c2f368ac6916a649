"""A screen that saw entries which are gone is never told that it is current, however far play goes on."""

import json
import re
import shutil
import signal
import zipfile

import pytest

from tests.bench.screens import cards_in
from tests.hosting.visitors import Visitor
from tools import sample_database

pytestmark = pytest.mark.slow
RELEASED = min(sample_database.SAMPLES.glob("*.zip"))


def position(player):
    """The headers of a screen loaded now."""
    page = player.get(player.seat).text
    entry, history = re.search(r'data-entry="(\d+)"\s+data-history="(\w+)"', page).groups()
    return {"Tablee-Since": entry, "Tablee-History": history, "Tablee-Screen": f"pj-{player.pj}"}


def poll(player, screen):
    return player.get(f"{player.seat}updates", headers=screen).text


def tap(player, screen, attribute="SOL"):
    headers = {"HX-Request": "true", **screen}
    return player.post(f"{player.seat}pj-{player.pj}-roll", headers, move="attribute", attribute=attribute)


def socket_greeting(player, screen):
    with player.listen(
        since=screen["Tablee-Since"], history=screen["Tablee-History"], screen=screen["Tablee-Screen"]
    ) as socket:
        return socket.recv(30)


def assert_sent_back_to_a_fresh_page(player, screen):
    for _ in range(3):
        assert player.roll().status_code == 200
    now = position(player)
    assert int(now["Tablee-Since"]) > int(screen["Tablee-Since"])
    refused = tap(player, screen)
    assert refused.status_code == 422
    assert "revenue à une sauvegarde" in refused.text
    assert position(player) == now
    for update in (poll(player, screen), socket_greeting(player, screen), refused.text):
        assert "data-refresh" in update
        assert "<article" not in update
    # A program written before there were histories names none.
    assert "<article" in poll(player, screen | {"Tablee-History": ""})


@pytest.mark.parametrize("made_by", ["this version", "the first release"])
def test_a_restore_begins_another_history(made_by, original, any_machine, tmp_path):
    backup, links = original.backup, original.links
    if made_by == "the first release":
        with zipfile.ZipFile(RELEASED) as sample:
            backup = sample.extract("backup.sqlite3", tmp_path)
            links = json.loads(sample.read("expected.json"))["links"]
    link = list(links.values())[1]
    any_machine.run("restore", backup)
    server = any_machine.serve()
    player = Visitor(server.port).enter(link)
    player.roll()
    screen = position(player)
    server.stop()

    any_machine.run("restore", backup)
    assert_sent_back_to_a_fresh_page(Visitor(any_machine.serve().port).enter(link), screen)


def test_no_card_drawn_before_a_restore_is_sent_after_it(original, machine):
    machine.run("restore", original.backup)
    server = machine.serve()
    link = list(original.links.values())[1]
    for attribute in ("SOL", "ESP"):
        # The same ref and the same version each time, in a process that is never restarted.
        player = Visitor(server.port).enter(link)
        answer = tap(player, position(player), attribute)
        card = cards_in(answer.text)[int(answer.headers["Tablee-Done"])]
        assert attribute in card
        machine.database.unlink()
        machine.run("restore", original.backup)


def test_a_file_put_back_by_hand_ends_what_it_lacks_and_a_crash_ends_nothing(original, machine, tmp_path):
    shutil.copytree(original.data, machine.data)
    server = machine.serve()
    player = Visitor(server.port).enter(list(original.links.values())[1])
    before_the_copy = position(player)
    machine.run("backup", tmp_path / "copy")
    player.roll()
    after_the_copy = position(player)
    server.stop(signal.SIGKILL)

    server = machine.serve("--port", server.port)
    assert "data-refresh" not in poll(player, after_the_copy) + socket_greeting(player, after_the_copy)
    server.stop()

    shutil.copyfile(tmp_path / "copy", machine.database)
    machine.serve("--port", server.port)
    assert_sent_back_to_a_fresh_page(player, after_the_copy)
    assert poll(player, before_the_copy).count("<article") == 3
    assert tap(player, before_the_copy).status_code == 200
