"""Two real `tablee serve` processes on the tests' PostgreSQL database."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.db import connection, connections

from sheets.actions import campaigns
from sheets.live.peers import CHANNEL
from sheets.models import Entry
from sheets.models.seat import DEVICE_COOKIE
from tests.bench.campaigns import roll
from tests.bench.screens import cards_in
from tests.hosting.machines import Machine, eventually
from tests.hosting.visitors import Visitor
from tests.visitor import sign_in

pytestmark = pytest.mark.postgres

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN tablee'"
# Without the hub's rounds, only a notification can explain what arrives.
SERVE = """
import os, django
os.environ.update(DJANGO_SETTINGS_MODULE="sheets.settings")
django.setup()
from sheets.live import hub
hub.SWEEP_SECONDS = 3600
from sheets.cli import main
main()
"""


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


@pytest.fixture(scope="module")
def servers(django_db_setup, tmp_path_factory):
    url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{connection.settings_dict['NAME']}")
    machine = Machine(
        tmp_path_factory.mktemp("processes"), [sys.executable, "-c", SERVE], DATABASE_URL=url.geturl()
    )
    yield machine.serve(), machine.serve()
    machine.switch_off()


@pytest.fixture
def ports(servers, table):
    eventually(lambda: ask(f"SELECT count(*) {LISTENERS}") == 2)
    return [server.port for server in servers]


def device(port, seat):
    visitor = Visitor(port)
    visitor.cookies = {DEVICE_COOKIE: sign_in(seat), "csrftoken": "c" * 32}
    return lambda path, **form: visitor.post(f"/t/{seat.slug}/{path}", **form)


def roll_on(port, seat):
    answer = device(port, seat)(f"pj-{seat.pj.ref}-roll", move="negocier")
    return int(answer.headers["Tablee-Done"])


def at_once(*taps):
    barrier = threading.Barrier(len(taps))

    def tap(send):
        barrier.wait()
        return send()

    with ThreadPoolExecutor(len(taps)) as threads:
        return list(threads.map(tap, taps))


def test_a_roll_on_one_process_is_seen_on_both(ports, table, open_socket):
    screens = [open_socket(port, table[0]) for port in ports]
    for port in ports:
        card = roll_on(port, table[1])
        assert all(card in cards_in(screen.news()) for screen in screens)


def test_a_notification_holds_ids_and_nothing_of_the_game(ports, table):
    with closing(connections.create_connection("default")) as listener:
        listener.cursor().execute(f"LISTEN {CHANNEL}")
        device(ports[0], table[0])("note", text="Trahison " * 2000, to="mc")
        [notice] = listener.connection.notifies(timeout=10, stop_after=1)
    campaign, sender = notice.payload.split()
    assert (int(campaign), len(sender)) == (table[0].campaign_id, 8)


def test_a_campaign_deleted_on_one_process_closes_its_sockets_on_another(ports, live, table, open_socket):
    socket = open_socket(ports[0], table[1])
    campaigns.delete_campaign(table[0])
    socket.assert_cut()


def test_a_listener_that_was_cut_catches_up_and_goes_on(ports, table, open_socket):
    socket = open_socket(ports[1], table[0])
    # No server runs in this process, so nothing announces this roll.
    unheard = roll(table[1], 6, 6)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert ask(f"SELECT count(pg_terminate_backend(pid)) {others}") >= 3
    assert unheard.ref in cards_in(socket.news())
    card = roll_on(ports[0], table[2])
    assert card in cards_in(socket.news())


def test_destin_spent_on_two_processes_at_once_is_spent_once(ports, table):
    ana = table[1]
    devices = [device(port, ana) for port in ports * 3]
    for left in (2, 1, 0):
        path = f"card-{roll(ana, 3, 3).ref}-destin"
        answers = at_once(*(lambda tap=tap, path=path: tap(path, step=0, destin=1) for tap in devices))
        assert sorted(answer.status_code for answer in answers) == [200] + [422] * 5
        assert ana.pjs.get().destin == left


def test_a_counter_lowered_on_two_processes_at_once_stops_at_its_minimum(ports, table):
    ana = table[1]
    counter = f"pj:{ana.pj.ref}:destin"
    devices = [device(port, ana) for port in ports * 4]
    answers = at_once(*(lambda tap=tap: tap("change", counter=counter, delta=-1) for tap in devices))
    assert sorted(answer.status_code for answer in answers) == [200] * 3 + [422] * 5
    assert ana.pjs.get().destin == 0
    assert sum(entry.changes.get(counter, 0) for entry in Entry.objects.all()) == -3
