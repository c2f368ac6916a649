import gc
import socket

import pytest

from sheets.actions import mc
from sheets.live import hub, protocol
from sheets.models import Audience, Card
from tests.bench.screens import cards_in
from tests.hosting.machines import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def stall(live, listen, table):
    """A socket that reads nothing, the hub's side of it, and a way to write a long note."""
    host, ana, ben = table
    # Connections inherit it. The usual buffer holds a hundred notes, and a keepalive may end before they do.
    live.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_384)
    stalled, other = listen(ana, buffer=1024, max_queue=0), listen(ben)
    [running] = (each for each in gc.get_objects() if type(each) is hub.Hub and each._outboxes)

    def write():
        entry = mc.note(host, None, text="Il pleut. " * 2000, audience=Audience.TABLE)
        assert entry.card.ref in cards_in(other.news())
        return entry.number

    return stalled, lambda: running.outboxes_of(ana.campaign_id, ana.pk), write


def test_a_reader_that_stalls_is_owed_one_update_at_most_then_catches_up(stall):
    stalled, outboxes, write = stall
    [outbox] = outboxes()
    eventually(lambda: write() > outbox.watcher.since + 2)
    drawn_until, owed = outbox.watcher.since, outbox.update
    for _ in range(3):
        write()
    assert (outbox.watcher.since, outbox.update) == (drawn_until, owed)
    notes = Card.objects.filter(kind="note").values_list("ref", flat=True)
    assert set(cards_in(stalled.news())) == set(notes)


def test_a_reader_that_stays_stalled_is_dropped(stall, monkeypatch):
    _, outboxes, write = stall
    monkeypatch.setattr(protocol, "TIMEOUT_SECONDS", 0.3)
    [outbox] = outboxes()
    eventually(lambda: write() > outbox.watcher.since + 2)
    eventually(lambda: not outboxes(), 10)
