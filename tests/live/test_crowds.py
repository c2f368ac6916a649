"""When many ask at once, the server refuses early, serves those who matter, and skips those who have left."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from sheets import asgi
from sheets.hosting import dispatch
from sheets.hosting.lanes import Lane, Limits
from sheets.live import hub
from sheets.live import socket as live_socket
from sheets.models import Campaign
from sheets.models.seat import DEVICE_COOKIE
from sheets.views import gestures
from sheets.views import table as table_views
from tests.bench.campaigns import roll
from tests.bench.screens import cards_in
from tests.hosting.machines import eventually
from tests.hosting.visitors import Visitor
from tests.visitor import sign_in


class Gate:
    """Stands before a function, counts its calls, and holds them until it is opened."""

    def __init__(self, monkeypatch, module, name):
        self.calls, self._opened, original = [], threading.Event(), getattr(module, name)

        def held(*arguments):
            self.calls.append(arguments)
            assert self._opened.wait(30)
            return original(*arguments)

        monkeypatch.setattr(module, name, held)

    def open(self):
        self._opened.set()


@pytest.fixture
def lane(monkeypatch):
    def replace(kind, **limits):
        made = Lane(dispatch.LIMITS[kind]._replace(**limits))
        monkeypatch.setitem(asgi._pages._application._lanes, kind, made)
        return made

    return replace


@pytest.fixture
def player(live, table):
    visitor = Visitor(live.port)
    visitor.cookies[DEVICE_COOKIE], visitor.seat = sign_in(table[1]), f"/t/{table[1].slug}/"
    visitor.page = visitor.get(visitor.seat)
    return visitor


def send_raw(visitor, line, *headers, body=""):
    connection = socket.create_connection(("127.0.0.1", visitor.port))
    usual = f"Host: 127.0.0.1:{visitor.port}", f"Cookie: {visitor._cookie()}", f"Origin: {visitor.address}"
    connection.sendall("\r\n".join([f"{line} HTTP/1.1", *usual, *headers, "", body]).encode())
    return connection


@pytest.mark.parametrize("limit", [{"waiting": 0}, {"wait_seconds": 0.01}], ids=["full", "stuck"])
def test_polls_past_the_queue_are_refused_while_taps_pages_and_health_go_on(player, lane, monkeypatch, limit):
    lane("polls", **limit)
    gate, at_once = Gate(monkeypatch, table_views, "catch_up"), dispatch.LIMITS["polls"].at_once
    with ThreadPoolExecutor() as threads:
        held = [threads.submit(player.get, f"{player.seat}updates") for _ in range(at_once)]
        eventually(lambda: len(gate.calls) == at_once)
        refused = player.get(f"{player.seat}updates")
        english = player.get(f"{player.seat}updates", headers={"Accept-Language": "en"})
        others = [player.roll(), player.get(player.seat), player.get("/healthz")]
        gate.open()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert "débordé" in refused.text
    assert "overloaded" in english.text
    assert {answer.status_code for answer in (*others, *(each.result() for each in held))} == {200}
    assert player.get(f"{player.seat}updates").status_code == 200


def test_a_poll_whose_client_has_left_is_never_drawn(player, lane, monkeypatch):
    polls = lane("polls", at_once=1, wait_seconds=30)
    gate = Gate(monkeypatch, table_views, "catch_up")
    with ThreadPoolExecutor() as threads:
        first = threads.submit(player.get, f"{player.seat}updates")
        eventually(lambda: gate.calls)
        leavers = [send_raw(player, f"GET {player.seat}updates") for _ in range(5)]
        last = threads.submit(player.get, f"{player.seat}updates")
        eventually(lambda: len(polls._waiting) == 6)
        for each in leavers:
            each.close()
        eventually(lambda: len(polls._waiting) == 1, 10)
        gate.open()
    assert (first.result().status_code, last.result().status_code, len(gate.calls)) == (200, 200, 2)


def test_a_tap_whose_page_has_closed_is_still_played(player, lane, monkeypatch):
    taps = lane("taps", at_once=1, wait_seconds=30)
    gate = Gate(monkeypatch, gestures, "catch_up")
    with ThreadPoolExecutor() as threads:
        threads.submit(player.roll)
        eventually(lambda: gate.calls)
        form = "Content-Type: application/x-www-form-urlencoded", "Content-Length: 4"
        token = f"X-CSRFToken: {player.cookies['csrftoken']}"
        with send_raw(player, f"POST {player.seat}pause", token, *form, body="on=1"):
            eventually(lambda: taps._waiting)
        assert player.get("/healthz").status_code == 200
        gate.open()
    eventually(lambda: Campaign.objects.get().paused and not taps._running, 10)


@pytest.fixture
def admission(monkeypatch):
    """Ask for this before the server starts. One socket is admitted at a time, and one may wait."""
    made = Lane(Limits(at_once=1, waiting=1, wait_seconds=30))
    monkeypatch.setattr(hub, "Lane", lambda limits: made)
    return made


def test_a_socket_past_the_queue_is_refused_and_one_that_left_is_never_looked_up(
    admission, player, listen, table, monkeypatch, caplog
):
    gate, cookie = Gate(monkeypatch, live_socket, "signed_in_seat"), player.cookies[DEVICE_COOKIE]
    upgrade = "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"
    key = f"Sec-WebSocket-Key: {'A' * 22}=="
    with send_raw(player, f"GET {player.seat}live?since=0", *upgrade, key) as first:
        eventually(lambda: gate.calls)
        with send_raw(player, f"GET {player.seat}live?since=0", *upgrade, key):
            eventually(lambda: admission._waiting)
            with pytest.raises(InvalidStatus, match="503") as refusal:
                listen(table[1], cookie=cookie)
        eventually(lambda: not admission._waiting, 10)
        gate.open()
        assert b" 101 " in first.recv(100)
    assert refusal.value.response.headers["Retry-After"] == "2"
    assert "data-entry" in listen(table[1], cookie=cookie).greeting
    assert len(gate.calls) == 2
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def test_a_hidden_page_gets_news_and_is_spared_the_heartbeats(listen, table, monkeypatch):
    monkeypatch.setattr(live_socket, "HEARTBEAT_SECONDS", 0.01)
    hidden, shown = listen(table[0], query={"hidden": 1}), listen(table[0])
    assert [shown.connection.recv(10) for _ in range(5)] == [""] * 5
    card = roll(table[1], 6, 6)
    assert card.ref in cards_in(hidden.connection.recv(10))
