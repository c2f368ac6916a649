"""PV, munitions, Fiabilité and charges against a model that knows only what was asked for, and when."""

from collections import Counter as Tally
from dataclasses import dataclass

import pytest
from django.db import transaction
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from sheets.actions import harm, item_usage, prep, steps
from sheets.actions.refusals import Refusal
from sheets.models import Card
from tests.actions.game import Game, card_of, now
from tests.actions.test_ledger import SEEDED, one_of, picks
from tests.factories import ItemFactory

START = {"pv": 12, "pv_max": 12, "munitions": 2, "fiabilite": 4, "foe": 8, "charges": 2, "charges_max": 4}
COUNTED = ["pv", "pv_max", "munitions", "fiabilite", "foe"]
MAXIMUMS = {"pv": "pv_max", "charges": "charges_max"}


@dataclass
class Ask:
    card: int
    counter: str
    amount: int
    turn: int


def most(values, counter):
    if counter in MAXIMUMS:
        return values[MAXIMUMS[counter]]
    return {"pv_max": 999, "munitions": 999, "fiabilite": 6, "foe": 8, "charges_max": 99}[counter]


def play(asks):
    """The counters after these asks, and each ask's counter before and after it."""
    values, said = dict(START), {}
    for ask in sorted(asks, key=lambda ask: ask.turn):
        before, least = values[ask.counter], int(ask.counter in MAXIMUMS.values())
        values[ask.counter] = max(least, min(before + ask.amount, most(values, ask.counter)))
        values.update({stock: min(values[stock], values[maximum]) for stock, maximum in MAXIMUMS.items()})
        said[ask.card, ask.counter] = before, values[ask.counter]
    return values, said


class Cards(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.game = game = Game()
        self.spell = ItemFactory(pj=game.ysee, kind="spell", charges=2, charges_max=4)
        self.rows = {
            "charges": (self.spell, "charges"),
            "charges_max": (self.spell, "charges_max"),
            "pv": (game.maelle, "pv"),
            "pv_max": (game.maelle, "pv_max"),
            "munitions": (game.pistol, "munitions"),
            "fiabilite": (game.lantern, "fiabilite"),
            "foe": (game.guard, "pv"),
        }
        self.asks, self.turn = [], 0
        # Cards that have asked for nothing yet, with what they will ask for.
        self.wounds, self.tests = [], []
        # By ref: the turn of the roll, its modifier, and whether it pays with a munition on a 7–9.
        self.shots = {}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def ask(self, card, counter, amount):
        self.turn += 1
        self.asks.append(Ask(card.ref, counter, amount, self.turn))

    def forget(self, ref):
        self.asks = [ask for ask in self.asks if ask.card != ref]

    def by_hand(self, counter, amount):
        values, _said = play(self.asks)
        if int(counter in MAXIMUMS.values()) <= values[counter] + amount <= most(values, counter):
            self.ask(self.game.change(*self.rows[counter], amount), counter, amount)
        else:
            with pytest.raises(Refusal):
                self.game.change(*self.rows[counter], amount)

    @rule(pick=picks)
    def undo(self, pick):
        if ask := one_of(self.asks, pick):
            before = play(self.asks)[1]
            self.game.undo(Card.objects.get(ref=ask.card), by=self.game.mc)
            self.forget(ask.card)
            self.shots.pop(ask.card, None)
            self.seen.update(key[1] for key, said in play(self.asks)[1].items() if said != before[key])

    @invariant()
    def the_sheets_and_the_cards_say_what_the_model_does(self):
        values, said = play(self.asks)
        assert {name: getattr(now(row), field) for name, (row, field) in self.rows.items()} == values
        applied = dict(Card.objects.values_list("ref", "applied"))
        for (ref, counter), numbers in said.items():
            row, field = self.rows[counter]
            stated = applied[ref][f"{row._meta.model_name}:{row.ref}:{field}"]
            assert (stated["before"], stated["before"] + stated["delta"]) == numbers


class Counters(Cards):
    seen = Tally()

    @rule(amount=st.integers(1, 11), heals=st.booleans(), waits=st.booleans())
    def wound(self, amount, heals, waits):
        card = self.game.harm(self.game.maelle, str(amount), heals=heals, wait=waits)
        if waits:
            self.wounds.append((card, amount if heals else -amount))
        else:
            self.ask(card, "pv", amount if heals else -amount)

    @rule()
    def take_a_wound_that_waited(self):
        if self.wounds:
            card, amount = self.wounds.pop(0)
            self.ask(self.game.do(harm.roll_harm, card), "pv", amount)

    @rule(counter=st.sampled_from(COUNTED), amount=st.sampled_from([-5, -3, -1, 1, 2]))
    def change_by_hand(self, counter, amount):
        self.by_hand(counter, amount)

    @rule(pays=st.booleans())
    def shoot(self, pays):
        self.turn += 1
        card = self.game.roll(self.game.corvin, "tirer", 4, 4, weapon=self.game.pistol)
        self.shots[card.ref] = {"turn": self.turn, "modifier": 0, "pays": False}
        if pays:
            self.pay(card.ref)

    @rule(pick=picks)
    def pay_later(self, pick):
        if ref := one_of((ref for ref, shot in self.shots.items() if not shot["modifier"]), pick):
            self.pay(ref)

    def pay(self, ref):
        card = self.game.choose(Card.objects.get(ref=ref), "several-tries")
        if not self.shots[ref]["pays"]:
            self.shots[ref]["pays"] = True
            self.ask(card, "munitions", -1)

    @rule(pick=picks)
    def correct_a_shot_to_10_or_back_to_8(self, pick):
        if ref := one_of(self.shots, pick):
            shot = self.shots[ref]
            shot["modifier"] = 2 - shot["modifier"]
            self.game.correct(Card.objects.get(ref=ref), modifier=shot["modifier"])
            self.forget(ref)
            if shot["pays"] and not shot["modifier"]:
                self.asks.append(Ask(ref, "munitions", -1, shot["turn"]))

    @rule()
    def fail_a_nae_test(self):
        if play(self.asks)[0]["fiabilite"]:
            game = self.game
            self.tests.append(game.roll(game.ysee, "abuser-d-un-objet-nae", 6, gear=game.lantern))

    @rule()
    def wear(self):
        if self.tests and play(self.asks)[0]["fiabilite"]:
            self.ask(self.game.choose(self.tests.pop(), "wear"), "fiabilite", -1)
        elif self.tests:
            with pytest.raises(Refusal):
                self.game.choose(self.tests[-1], "wear")

    @rule(pick=picks)
    def lend_the_pistol_and_the_lantern(self, pick):
        """Whatever is undone later must find them, with their munitions and their Fiabilité."""
        game = self.game
        borrower = one_of([game.maelle, None], pick)
        for owner, item in ((game.corvin, game.pistol), (game.ysee, game.lantern)):
            lent = game.give(owner, borrower, item)
            if pick % 3:
                game.give(borrower, owner, item)
            else:
                game.undo(lent)

    @rule(face=st.integers(2, 6))
    def hit(self, face):
        game = self.game
        card = game.do(steps.roll_damage, game.roll(game.maelle, "sortir-la-lame", 6, 5), face)
        game.do(prep.hit, card, by=game.mc, adversaries=[game.guard.ref])
        self.ask(card.children.get(), "foe", 1 - face)


class Charges(Cards):
    seen = Tally()

    @rule(counter=st.sampled_from(["charges", "charges_max"]), amount=st.sampled_from([-3, -1, 1, 2]))
    def change_by_hand(self, counter, amount):
        self.by_hand(counter, amount)

    @rule()
    def refill(self):
        values, _said = play(self.asks)
        entry = item_usage.refill_item(self.game.mc, None, item=self.spell.ref)
        if missing := values["charges_max"] - values["charges"]:
            self.ask(card_of(entry), "charges", missing)
        else:
            assert entry is None

    @rule()
    def take_the_charges_off_and_put_them_back(self):
        values, _said = play(self.asks)
        for charged, amount in ((False, -values["charges"]), (True, values["charges_max"])):
            usage = {"charged": charged, "refills": False, "move": ""}
            entry = item_usage.set_usage(self.game.mc, None, item=self.spell.ref, **usage)
            if amount:
                self.ask(card_of(entry), "charges", amount)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_bounded_counter_is_its_standing_cards_in_order(db):
    run_state_machine_as_test(Counters, settings=SEEDED(max_examples=30, stateful_step_count=50))
    # Each had a card whose numbers an undo changed.
    assert Counters.seen.keys() >= {"pv", "munitions", "fiabilite", "foe"}


def test_charges_and_their_maximum_are_their_standing_cards_in_order(db):
    run_state_machine_as_test(Charges, settings=SEEDED(max_examples=10, stateful_step_count=25))
    assert Charges.seen.keys() >= {"charges", "charges_max"}
