"""The work for a page, a roll and an update does not grow with the table or with its journal."""

import re

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from sheets import cache
from sheets.actions.journal import committed
from sheets.live.feed import Watcher, news_for, update_for
from sheets.models import Campaign
from sheets.models.tokens import digest
from sheets.screens import cards, parts
from tests.bench.campaigns import last_entry, new_table, play_until, repeat_history, roll
from tests.bench.carnets import table_with_pages
from tests.visitor import Visitor, sign_in


@pytest.fixture
def queries():
    """How many queries some work takes, when no fragment has been drawn yet."""

    def count(work, *arguments, **options):
        cache.clear()
        with CaptureQueriesContext(connection) as captured:
            assert getattr(work(*arguments, **options), "status_code", 200) == 200
        return len(captured)

    return count


def watchers(table):
    screens = ["mc", *(f"pj-{seat.pj.ref}" for seat in table[1:])]
    return [
        Watcher(seat.campaign_id, seat.pk, digest(sign_in(seat)), screen, "fr", last_entry(seat))
        for seat, screen in zip(table, screens, strict=True)
    ]


def played(players, entries):
    table = new_table(players)
    play_until(table, last_entry(table[0]) + 60)
    repeat_history(table[0], max(entries, last_entry(table[0])))
    # After the first game session, a page also asks whether its seat missed the last one.
    Campaign.objects.filter(pk=table[0].campaign_id).update(session=F("session") + 1)
    # So that the roll that is counted finds the same thing on both tables: one of its own to close.
    roll(table[1], 3, 3)
    return table


def test_queries_do_not_grow_with_pjs_or_entries(db, queries):
    def counts(table):
        host, player, screens = Visitor(table[0]), Visitor(table[1]), watchers(table)
        since = last_entry(table[0])
        form = {"move": "advienne-que-pourra", "attribute": "TEM", "face-1": 1, "face-2": 2}
        return {
            "MC's page": queries(host.get),
            "player's page": queries(player.get),
            "older cards": queries(player.get, "before-999999"),
            "roll": queries(player.tap, f"pj-{table[1].pj.ref}-roll", **form),
            "sockets": queries(news_for, table[0].campaign_id, screens),
            "polling": queries(host.updates, since),
        }

    assert counts(played(players=8, entries=2000)) == counts(played(players=2, entries=0))


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_roll_and_the_tables_pages_read_as_little_of_a_large_carnet_as_of_a_small_one(db):
    def costs(pages):
        table = table_with_pages(pages)
        host, player = Visitor(table[0]), Visitor(table[1])
        form = {"move": "negocier", "face-1": 1, "face-2": 2}
        cache.clear()
        with CaptureQueriesContext(connection) as captured:
            answers = [host.get(), player.get(), player.tap(f"pj-{table[1].pj.ref}-roll", **form)]
        # A player's page has the few names that a roll is offered.
        reads = [each["sql"] for each in captured if re.search("sheets_(page|picture|theory)", each["sql"])]
        assert [sql for sql in reads if '"text"' in sql or not re.search(r'"ref" IN \(|LIMIT', sql)] == []
        return len(captured), [len(answer.content) for answer in answers]

    (few_queries, few_bytes), (many_queries, many_bytes) = costs(5), costs(500)
    assert many_queries == few_queries
    # Refs have more digits.
    assert many_bytes == pytest.approx(few_bytes, rel=0.03)


def test_a_roll_is_drawn_once_per_view_however_many_screens_there_are(db, monkeypatch):
    drawn, draw = [], parts.draw_template
    for module in (cards, parts):
        monkeypatch.setattr(
            module, "draw_template", lambda name, context: drawn.append(name) or draw(name, context)
        )

    def templates(table):
        screens = watchers(table) + watchers(table)
        roll(table[1], 3, 3)
        drawn.clear()
        assert all("<article" in update for update in news_for(table[0].campaign_id, screens))
        return sorted(drawn)

    few = templates(new_table(2))
    assert few.count("cards/roll.html") == len(["the MC", "its player", "the others"])
    assert few.count("cards/bodies/roll.html") == 1
    assert templates(new_table(6)) == few


@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_roll_with_its_sockets_and_its_answer_takes_few_queries(transactional_db, face):
    table = new_table(5)
    player, form = Visitor(table[1]), {"move": "negocier", "face-1": face, "face-2": face}
    player.tap(f"pj-{table[1].pj.ref}-roll", **form)
    screens, updates = watchers(table), []

    def draw(table, **_others):
        updates.extend(update_for(table, screen) for screen in screens)

    committed.connect(draw)
    with CaptureQueriesContext(connection) as captured:
        answer = player.tap(f"pj-{table[1].pj.ref}-roll", **form)
    committed.disconnect(draw)
    assert [("<article" in each) for each in (answer.content.decode(), *updates)] == [True] * 7
    # PostgreSQL looks the gesture's key up by itself, once it holds the lock.
    most = 15 + (connection.vendor == "postgresql")
    assert len([each for each in captured if each["sql"] != "COMMIT"]) <= most
