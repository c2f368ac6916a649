"""Random evenings at one table: whatever anyone does, nothing is miscounted or left behind."""

from collections import Counter as Tally
from contextlib import contextmanager, suppress
from functools import partial

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from rules import RulesError, basic_moves
from rules.moves import Kind
from rules.roll import Asked
from sheets.actions import changes, harm, prep, rolls, steps
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Boon, Campaign, Card, CardKind, Entry
from sheets.models.campaign import row_models
from sheets.models.card_index import index_card
from sheets.models.counters import Counter
from tests.actions.game import Game

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]
MOVES = [move for move in basic_moves() if not move.ends_session]
SEEDED = partial(
    settings, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
picks = st.integers(0, 23)
# Near the edges of the bands, where Destin and corrections change something.
throws = st.sampled_from([(2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5), (6, 6)])
faces = st.integers(1, 6)


def one_of(things, pick):
    things = list(things)
    return things[pick % len(things)] if things else None


def counters():
    return {
        str(Counter.of(row, field)): getattr(row, field) or 0
        for model in (Campaign, *row_models())
        for row in model.objects.all()
        for field in model.counters
        # An item that has no charges has no maximum of them either.
        if field != "charges_max" or row.charges_max
    }


class Evening(RuleBasedStateMachine):
    done = Tally()

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.game = game = Game()
        self.pjs = [game.maelle, game.corvin, game.ysee]
        self.start = counters()

    @contextmanager
    def attempt(self, name):
        """A refused gesture is fine: the invariants then show that it changed nothing."""
        with suppress(Refusal, NotYours, RulesError):
            yield
            self.done[name] += 1

    def recent(self, pick, **filters):
        return one_of(Card.objects.standing().filter(**filters).order_by("-ref")[:4], pick)

    @initialize(moves=st.permutations(MOVES), pick=picks, dice=throws)
    def start_with_a_roll_each(self, moves, pick, dice):
        for who in range(3):
            self.roll(who, moves[who], pick + who, dice, False)

    @rule(who=picks, move=st.sampled_from(MOVES), pick=picks, dice=throws, by_mc=st.booleans())
    def roll(self, who, move, pick, dice, by_mc):
        game, pj = self.game, one_of(self.pjs, who)
        setup = {
            "attribute": one_of(move.attributes, pick) or "",
            "weapon": pj.items.first(),
            "gear": game.lantern if pj == game.ysee else None,
            "target": one_of([other for other in self.pjs if other != pj], pick),
            "boons": [boon.ref for boon in pj.boons.filter(kind="bonus", left__gt=0)],
        }
        with self.attempt("roll"):
            card = game.roll(pj, move.id, *dice, by=game.mc if by_mc else None, asked=Asked("link"), **setup)
            if pick % 3:
                self.take_a_step(card, pick, dice[0])

    @rule(pick=picks, destin=st.integers(0, 3))
    def spend_destin(self, pick, destin):
        if card := self.recent(pick, open=True):
            with self.attempt("destin"):
                self.game.spend(card, destin)

    @rule(which=picks, pick=picks, face=faces)
    def follow_up(self, which, pick, face):
        if card := self.recent(which, kind=CardKind.ROLL):
            self.take_a_step(card, pick, face)

    def take_a_step(self, card, pick, face):
        game, result, garde = self.game, card.result, card.boons.filter(kind="garde").first()
        possible = [
            (steps.choose, {"option": o.id, "chosen": o not in result.chosen}) for o in result.options
        ]
        possible += [(steps.ask, {"question": question.id}) for question in result.askable[:1]]
        possible += [(steps.roll_damage, {})] * result.damage_due
        possible += [(rolls.roll_owed_nae_test, {})] * result.nae_owed
        possible += [(steps.confirm_death, {})] * result.death_due
        possible += [(prep.hit, {"by": game.mc, "adversaries": [game.guard.ref]})] * bool(result.damage)
        if garde:
            with self.attempt("spend_garde"):
                steps.spend_garde(card.pj.seat, None, boon=garde.ref, question="truth")
        elif possible:
            action, given = one_of(possible, pick)
            with self.attempt(action.__name__):
                game.do(action, card, face, face, **given)

    @rule(pick=picks, modifier=st.integers(-4, 4), by_mc=st.booleans())
    def correct(self, pick, modifier, by_mc):
        if card := self.recent(pick, kind=CardKind.ROLL):
            waiting = [aid.ref for aid in card.pj.boons.filter(kind="aid", left__gt=0)]
            extra = {"by": self.game.mc, "boons": waiting} if by_mc else {}
            with self.attempt("correct"):
                self.game.correct(card, modifier=modifier, **extra)

    @rule(pick=picks, by_mc=st.booleans())
    def undo(self, pick, by_mc):
        if card := self.recent(pick):
            with self.attempt("undo"):
                self.game.undo(card, by=self.game.mc if by_mc else None)

    @rule(who=picks, face=faces, heals=st.booleans(), wait=st.booleans())
    def harm(self, who, face, heals, wait):
        with self.attempt("harm"):
            card = self.game.harm(
                one_of(self.pjs, who), "1d6+4", face, heals=heals, wait=wait, by=self.game.mc
            )
            if wait:
                self.game.do(harm.roll_harm, card, face)

    @rule(who=picks, pick=picks, delta=st.sampled_from([-3, -1, 1, 2]))
    def change_by_hand(self, who, pick, delta):
        game, pj = self.game, one_of(self.pjs, who)
        own = [(pj, field) for field in ("destin", "destin_max", "pv", "pv_max", "xp", "des")]
        row, field = one_of([*own, (game.pistol, "munitions"), (game.lantern, "fiabilite")], pick)
        with self.attempt("change"):
            if field == "xp" and delta < 0:
                changes.spend_xp(pj.seat, None, pj=pj.ref, amount=1, label="Escrime", field="sol", delta=1)
            else:
                game.change(row, field, delta)

    @rule(who=picks, xp=st.integers(0, 2))
    def end_session(self, who, xp):
        with self.attempt("end_session"):
            self.game.end_session({one_of(self.pjs, who): xp})

    @invariant()
    def every_counter_is_its_start_plus_the_journal_and_plus_its_standing_cards(self):
        by_entries, by_cards, current = Tally(self.start), Tally(self.start), counters()
        for moved in Entry.objects.values_list("changes", flat=True):
            by_entries.update(moved)
        for applied in Card.objects.standing().values_list("applied", flat=True):
            by_cards.update({name: each["delta"] for name, each in applied.items()})
        for name, value in current.items():
            kind, _, field = name.split(":")
            # What Acheter adds starts off the sheet, as one of its kind.
            made_with = int(kind == "item" and field == "quantity" and name not in self.start)
            assert value - made_with == by_entries[name] == by_cards[name], name
            bounds = Counter.parse(name).range
            most = current.get(f"{name}_max", 999) if field == "pv" else 999
            assert bounds.least <= value <= min(bounds.most, most)

    def teardown(self):
        try:
            self.check_that_each_roll_did_what_its_facts_say()
            self.undo_everything()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def check_that_each_roll_did_what_its_facts_say(self):
        for card in Card.objects.standing().filter(kind=CardKind.ROLL).select_related("pj", "revision"):
            result = card.result
            done = {str(counter): each.delta for counter, each in card.moved.items()}
            assert done.get(f"pj:{card.pj.ref}:xp", 0) == (result.band is not None and result.roll.total <= 6)
            assert done.get(f"pj:{card.pj.ref}:destin", 0) == -result.roll.destin
            granted = sum(done.get(f"boon:{boon.ref}:left", 0) for boon in card.boons.all())
            assert granted == result.amount(Kind.GARDE) + result.has(Kind.AID) + result.has(Kind.BONUS)
            assert all(getattr(card, column) == value for column, value in index_card(card).items())

    def undo_everything(self):
        """Newest first. A card that was revised to rely on a newer one goes before that one."""
        while standing := list(Card.objects.standing().order_by("-ref")):
            assert any(self.undone(card) for card in standing), [card.applied for card in standing]
        end = counters()
        assert {name: end[name] for name in self.start} == self.start
        assert not Boon.objects.filter(left__gt=0).exists()
        assert sum(pj.items.filter(present=1).count() for pj in self.pjs) == 3
        assert not any(card.pending or card.open or card.awaits_mc for card in Card.objects.all())

    def undone(self, card):
        with suppress(Refusal):
            return self.game.undo(card, by=self.game.mc).undone
        return False


def test_counters_follow_the_journal_and_undoing_everything_restores_the_start(db):
    run_state_machine_as_test(Evening, settings=SEEDED(max_examples=12, stateful_step_count=30))
    assert Evening.done.keys() >= {
        "roll",
        "destin",
        "choose",
        "correct",
        "undo",
        "harm",
        "change",
        "end_session",
    }
