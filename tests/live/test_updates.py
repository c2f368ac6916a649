from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from rules.adversaries import AdversaryLine
from sheets.actions import changes, mc, pjs, prep, presence, seating, steps
from sheets.actions.journal import committed
from sheets.live import hub
from sheets.live import socket as live_socket
from sheets.models import Adversary, Audience, Campaign
from sheets.models.counters import Counter
from sheets.models.table import Table
from sheets.screens.screen import MOST_MISSED_CARDS, Screen
from tests.bench import screens
from tests.bench.campaigns import ATTRIBUTES, last_entry, new_table, roll
from tests.bench.screens import cards_in, entry_of, versions_in
from tests.hosting.machines import eventually
from tests.visitor import Visitor


@pytest.fixture
def hurried(monkeypatch):
    """Ask for this before `listen`, which starts the server."""
    monkeypatch.setattr(hub, "PRESENCE_SECONDS", 0.02)
    monkeypatch.setattr(hub, "SWEEP_SECONDS", 0.05)


def test_a_roll_reaches_each_screen_of_its_table_with_that_seats_controls(listen, table):
    neighbour = new_table(1)[1]
    (mcs, hers, his), next_door = map(listen, table), listen(neighbour)
    card = roll(table[1], 3, 3)
    spend = f"card-{card.ref}-destin"
    assert spend in cards_in(hers.news())[card.ref]
    assert spend not in cards_in(his.news())[card.ref]
    assert f"card-{card.ref}-penalty" in cards_in(mcs.news())[card.ref]
    own = roll(neighbour, 6, 6)
    assert list(cards_in(next_door.update())) == [own.ref]


def test_a_socket_that_comes_back_gets_what_it_missed_once_and_as_it_now_stands(listen, table):
    _, ana, ben = table
    steps.keep(ana, None, card=roll(ana, 6, 6).ref)
    since = entry_of(listen(ben).greeting)
    first, second = roll(ana, 3, 3), roll(ben, 6, 6)
    spent = steps.spend_destin(ana, None, card=first.ref, step=0, destin=1)
    missed = listen(ben, query={"since": since}).greeting
    assert missed.count("<article") == 2
    assert (
        versions_in(missed).items()
        >= {f"c{first.ref}": spent.number, f"c{second.ref}": second.number}.items()
    )
    assert versions_in(listen(ben, query={"since": entry_of(missed)}).greeting) == {}


def test_a_screen_too_far_behind_or_ahead_is_told_to_start_afresh(listen, table):
    host, ana, _ = table
    since = last_entry(ana)
    assert "data-refresh" in listen(ana, query={"since": since + 1}).greeting
    for _ in range(MOST_MISSED_CARDS + 1):
        mc.note(host, None, text="Il pleut.", audience=Audience.TABLE)
    assert "data-refresh" in listen(ana, query={"since": since}).greeting
    assert len(cards_in(listen(ana, query={"since": since + 1}).greeting)) == MOST_MISSED_CARDS


def test_writes_at_the_same_time_all_arrive_and_none_twice(listen, table):
    def play(seat):
        for _ in range(5):
            steps.keep(seat, None, card=roll(seat, 3, 3).ref)
        connection.close()

    socket, screen = listen(table[0]), screens.Screen(last_entry(table[0]))
    with ThreadPoolExecutor() as threads:
        list(threads.map(play, table[1:]))
    while screen.entry < last_entry(table[0]):
        screen.apply(socket.update())
    assert screen.twice == 0
    assert screen.lacks(Visitor(table[0]).get().text) == 0


def test_a_card_changed_while_a_screen_is_drawn_waits_for_the_next_update(table):
    ana, since = table[1], last_entry(table[1])
    first = roll(ana, 6, 6)
    screen = Screen(Table(Campaign.objects.get()), ana, f"pj-{ana.pj.ref}")
    roll(table[2], 6, 6)
    assert list(cards_in(screen.catch_up(since))) == [first.ref]


def test_nothing_hidden_is_sent_to_a_player_live_or_on_catching_up(listen, table):
    host, ana, ben = table
    since, mcs, his = last_entry(host), listen(host), listen(ben)
    mc.note(host, None, text="Trahison", audience=Audience.MC)
    prep.add_adversaries(host, None, lines=[AdversaryLine("Kraken", 9, 1, "1d6", notes="Tentacule")])
    prep.add_clock(host, None, name="Naufrage", size=6)
    pjs.create_pj(host, None, name="Remplaçante", attributes=ATTRIBUTES)
    revealed = Adversary.objects.get(name="Docker")
    changes.change(host, None, counter=Counter.of(revealed, "pv_max"), delta=868)
    secret = roll(ana, 1, 2, secret=True)
    roll(ana, 6, 6)
    hidden = ("Trahison", "Kraken", "Tentacule", "Naufrage", "Remplaçante", " 877", f'id="c{secret.ref}"')

    told = mcs.news()
    assert [word for word in hidden if word not in told] == []
    for heard in (his.news(), listen(ben, query={"since": since}).greeting):
        assert [word for word in hidden if word in heard] == []
    for screen in ("mc", f"pj-{ana.pj.ref}"):
        greeting = listen(ben, query={"since": since, "screen": screen}).greeting
        assert "data-refresh" in greeting
        assert versions_in(greeting) == {}


def test_an_mc_who_steps_down_hears_no_more_secrets(listen, table):
    host, ana, _ = table
    seating.set_mc(host, None, seat=ana.ref, is_mc=True)
    socket = listen(host)
    seating.set_mc(ana, None, seat=host.ref, is_mc=False)
    mc.note(ana, None, text="Trahison", audience=Audience.MC)
    news = socket.news()
    assert "data-refresh" in news
    assert "Trahison" not in news


def test_a_quiet_socket_gets_heartbeats(listen, table, monkeypatch):
    monkeypatch.setattr(live_socket, "HEARTBEAT_SECONDS", 0.01)
    assert listen(table[0]).connection.recv(10) == ""


def test_a_write_that_nobody_announced_still_arrives(hurried, listen, table, monkeypatch):
    socket = listen(table[0])
    monkeypatch.setattr(committed, "send", lambda *sender, **ids: None)
    card = roll(table[1], 6, 6)
    assert card.ref in cards_in(socket.news())


def test_the_mc_sees_who_is_connected_until_their_last_socket_closes(hurried, listen, table):
    host, ana, ben = table
    visitor = Visitor(host)

    def connected():
        return visitor.get("presence").json()["connected"]

    phone, tablet, his = listen(ana), listen(ana), listen(ben)
    eventually(lambda: connected() == [ana.ref, ben.ref])
    phone.connection.close()
    his.connection.close()
    eventually(lambda: connected() == [ana.ref])
    tablet.connection.close()
    eventually(lambda: connected() == [])


def test_presence_is_renewed_while_a_socket_stays_open(hurried, listen, table, monkeypatch):
    monkeypatch.setattr(presence, "RENEWAL", presence.RENEWAL / 1000)
    listen(table[1])

    def seen_at():
        table[1].refresh_from_db()
        return table[1].seen_at

    arrived = eventually(seen_at)
    assert eventually(lambda: seen_at() > arrived)
