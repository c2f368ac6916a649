"""The one door for writes: keys, locks, rights, limits and cost."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.book import basic_moves
from sheets import limits
from sheets.actions import changes, journal, prep, rolls, safety, seats, steps, texts, undo
from sheets.actions.refusals import Conflict, NotYours, Refusal
from sheets.models import Audience, Campaign, Card, Entry, MoveRevision
from sheets.models.counters import Counter
from sheets.models.tokens import version_of
from tests.actions.game import Game, card_of, now
from tests.factories import ItemFactory, MCFactory, PJFactory


def test_a_double_tap_rolls_once(game):
    first, second = (game.roll(game.ysee, "negocier", 1, 1, key="tap") for _ in range(2))
    assert (first, Entry.objects.count(), now(game.ysee).xp) == (second, 1, 1)


def test_a_key_gives_another_seat_nothing_and_a_refusal_does_not_use_it_up(game):
    pv = Counter.of(game.ysee, "pv")
    with pytest.raises(Refusal):
        changes.change(game.ysee.seat, "tap", counter=pv, delta=1)
    assert changes.change(game.ysee.seat, "tap", counter=pv, delta=-1).changes == {str(pv): -1}
    assert changes.change(game.corvin.seat, "tap", counter=pv, delta=-1) is None


def at_once(*gestures):
    start = Barrier(len(gestures))

    def run(gesture):
        try:
            start.wait()
            return gesture()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(gestures)) as pool:
        return list(pool.map(run, gestures))


def test_writes_from_several_threads_neither_overspend_nor_get_lost(transactional_db):
    game = Game()
    pj, seat = game.ysee, game.ysee.seat
    for turn in range(1, 6):
        card = game.roll(pj, "negocier", 1, 1)
        spends = [lambda c=card: steps.spend_destin(seat, None, card=c.ref, step=0, destin=2)] * 2
        outcomes = at_once(*spends, lambda: game.change(pj, "destin", -2))
        assert sum(not isinstance(outcome, Refusal) for outcome in outcomes) == 1
        assert now(pj).destin == 1
        game.change(pj, "destin", 2)

        at_once(lambda: game.change(pj, "pv", -1), lambda: game.change(pj, "pv", -1, by=game.mc))
        assert now(pj).pv == 12 - 2 * turn

        first, second = at_once(*[lambda key=str(turn): game.roll(pj, "negocier", 5, 5, key=key)] * 2)
        assert first == second
    numbers = list(Entry.objects.values_list("number", flat=True))
    assert numbers == list(range(1, now(game.campaign).last_entry + 1))


def test_listeners_wake_only_after_a_write_that_commits(game, django_capture_on_commit_callbacks):
    woken = []

    def listen(campaign_id, **_):
        woken.append(campaign_id)

    journal.committed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        game.change(game.ysee, "pv", -1)
        with pytest.raises(Refusal):
            game.change(game.ysee, "pv", 5)
        assert woken == []
    journal.committed.disconnect(listen)
    assert woken == [game.campaign.pk]


def test_cards_change_and_entries_do_not(game):
    card = game.roll(game.ysee, "negocier", 3, 3)
    first = Entry.objects.values().get()
    card = game.spend(card, 1)
    assert Entry.objects.values().first() == first
    assert (card.number, card.version, card.entries.count(), Card.objects.count()) == (1, 2, 2, 1)


def test_a_roll_points_at_the_wording_that_it_was_made_under(game):
    cards = [game.roll(pj, "tirer", 5, 5) for pj in (game.ysee, game.corvin)]
    assert {card.revision for card in cards} == {MoveRevision.objects.get()}
    assert cards[0].move == basic_moves()[1]


def test_a_player_changes_only_what_is_theirs(game):
    card, intruder = game.roll(game.corvin, "lire-l-attitude", 3, 3), game.ysee.seat
    gestures = [
        lambda: game.roll(game.corvin, "negocier", 1, 1, by=intruder),
        lambda: game.roll(game.ysee, "tirer", 1, 1, weapon=game.pistol),
        lambda: game.spend(card, 1, by=intruder),
        lambda: game.correct(card, by=intruder, modifier=1),
        lambda: game.do(rolls.impose_penalty, card),
        lambda: game.harm(game.corvin, "3", by=intruder),
        lambda: game.change(game.corvin, "pv", -1, by=intruder),
        lambda: game.change(game.pistol, "munitions", -1, by=intruder),
        lambda: game.change(game.guard, "pv", -1, by=intruder),
        lambda: game.change(game.campaign, "session", 1),
        lambda: game.do(prep.hit, card, adversaries=[game.guard.ref]),
        lambda: steps.spend_garde(intruder, None, boon=card.boons.get().ref, question="truth"),
        lambda: undo.undo(intruder, None, card=10**30),
        lambda: game.undo(card, by=MCFactory()),
    ]
    for gesture in gestures:
        with pytest.raises(NotYours):
            gesture()
    assert Entry.objects.count() == 1


def test_the_mc_plays_for_anyone_and_the_card_says_so(game):
    card = game.spend(game.roll(game.ysee, "negocier", 3, 3, by=game.mc), 1, by=game.mc)
    assert (card.seat, card.pj, card.band) == (game.mc, game.ysee, "7-9")


def test_a_secret_roll_is_seen_by_its_roller_and_the_mc_while_counters_move_for_all(game):
    card = game.roll(game.ysee, "reveler", 1, 1, secret=True, gear=game.lantern)
    game.do(rolls.roll_owed_nae_test, card, 6)
    seen = [Card.objects.visible_to(seat).count() for seat in (game.mc, game.ysee.seat, game.corvin.seat)]
    assert seen == [2, 2, 0]
    assert not Entry.objects.filter(audience=Audience.TABLE).exists()
    assert (now(game.ysee).xp, now(game.campaign).touched[f"gauges:{game.ysee.pk}"]) == (1, 1)


def test_the_bonus_of_a_secret_roll_does_not_name_it_in_a_public_one(game):
    bonus = game.roll(game.ysee, "reveler", 5, 5, secret=True).boons.get()
    card = game.roll(game.ysee, "negocier", 3, 3, boons=[bonus.ref])
    assert card.result.roll.total == 7
    assert "Révéler" not in str([card.facts, card.applied])


def test_the_x_card_leaves_no_trace_of_who_pressed_it(game):
    entry = safety.pause(game.ysee.seat, "tap", paused=True)
    assert (entry.seat, entry.key, entry.pj, card_of(entry).seat) == (None, None, None, None)
    assert (now(game.campaign).paused, now(game.ysee).acted_at, now(game.ysee.seat).seen_at) == (
        True,
        None,
        None,
    )
    assert safety.pause(game.corvin.seat, None, paused=True) is None


def write(game, seat, field, value, seen=""):
    texts.edit_text(seat, None, kind="pj", ref=game.ysee.ref, field=field, value=value, seen=version_of(seen))


def test_two_editors_both_land_on_different_fields_and_collide_safely_on_one(game):
    write(game, game.ysee.seat, "notes", "à moi")
    write(game, game.mc, "role", " Arcaniste\n")
    with pytest.raises(Conflict) as caught:
        write(game, game.mc, "notes", "au MC")
    write(game, game.ysee.seat, "notes", "à moi")
    assert (caught.value.theirs, now(game.ysee).notes, now(game.ysee).role) == ("à moi", "à moi", "Arcaniste")


@pytest.mark.parametrize(
    ("field", "value", "message"), [("name", " ", "Il faut un nom"), ("role", "x" * 81, "80 caractères")]
)
def test_a_text_out_of_bounds_is_refused_with_its_limit(game, field, value, message):
    with pytest.raises(Refusal, match=message):
        write(game, game.ysee.seat, field, value)


def test_a_full_journal_stops_play_but_still_lets_a_device_in(game):
    Campaign.objects.update(last_entry=limits.ENTRIES)
    with pytest.raises(Refusal, match="plein"):
        game.roll(game.ysee, "negocier", 1, 1)
    seats.enter(game.mc, None, device=seats.Device("laptop"), link=None)
    assert (Card.objects.count(), game.mc.sign_ins.count()) == (0, 1)


def test_a_turn_costs_the_same_queries_however_long_the_campaign(game):
    def turn():
        with CaptureQueriesContext(connection) as queries:
            card = game.spend(game.roll(game.corvin, "tirer", 3, 3, weapon=game.pistol), 1)
            game.do(steps.roll_damage, game.choose(card, "several-tries"), 4)
            game.undo(game.correct(card, modifier=3))
            game.undo(game.harm(game.corvin, "1d6", 2))
        return len(queries)

    # The first ones store their Move, then cache it.
    turn()
    turn()
    early = turn()
    for _ in range(15):
        other = PJFactory(campaign=game.campaign)
        ItemFactory(pj=game.corvin)
        game.roll(other, "reveler", 5, 5)
        game.do(steps.keep, game.roll(game.corvin, "lire-l-attitude", 5, 5))
    assert turn() == early
