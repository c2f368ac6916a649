"""What a change sends, and what a page weighs, hardly grow with the campaign."""

import pytest

from sheets.models import Campaign
from tests.bench import sizes

PAGE = 150_000


def sent(visitors, member, path, form):
    """What each seat's socket gets for a change."""
    since = Campaign.objects.get(pk=visitors[0].seat.campaign_id).last_entry
    member.post(path, **form)
    return [visitor.updates(since).content for visitor in visitors]


def pages(table):
    return [len(table.mc.get().encode()), len(table.players[0].get(table.players[0].screen).encode())]


def assert_changes_are_small(table, most):
    visitors, player = sizes.visitors(table), table.players[0]
    failure = player, f"pj-{player.pj}-roll", {"move": "negocier", "face-1": 1, "face-2": 1}
    weights = {}
    for name, change in (table.changes() | {"failure": failure}).items():
        updates = sent(visitors, *change)
        weights[name] = [len(update) for update in updates]
        assert b'id="moves"' not in updates[1] and b'id="sheet-' not in updates[1], name
    print(weights)
    assert all(max(each) <= most for each in weights.values()), weights


def test_at_the_usual_size(db):
    table = sizes.build(sizes.USUAL)
    weights = pages(table)
    print(weights)
    assert_changes_are_small(table, 10_000)
    assert max(weights) <= PAGE


@pytest.mark.slow
def test_at_ten_times(db):
    usual = pages(sizes.build(sizes.USUAL))
    table = sizes.build(sizes.TEN_TIMES)
    weights = pages(table)
    print(weights)
    assert_changes_are_small(table, 20_000)
    assert all(large <= 3 * small for large, small in zip(weights, usual, strict=True)), (weights, usual)
