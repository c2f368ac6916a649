"""Gifts, loot, use and undos in any order, against a model that only adds up who got and lost what."""

from collections import Counter as Tally

import pytest
from django.db import transaction
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from sheets.actions.refusals import Blocked, Refusal
from sheets.models import PJ, Item
from tests.actions.game import Game, now
from tests.actions.test_ledger import SEEDED, one_of, picks

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]
POOL = "pool"
owners = st.sampled_from(["Maëlle", "Corvin", POOL])


class Wealth(RuleBasedStateMachine):
    seen = Tally()

    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.game = game = Game()
        self.pjs = {"Maëlle": game.maelle, "Corvin": game.corvin, POOL: None}
        self.start = {("Maëlle", "Rapière"): 1, ("Corvin", "Pistolet"): 1, ("Ysée", "Lanterne"): 1}
        # By standing card: what each owner gained or lost of each thing.
        self.cards = {}

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def expected(self):
        total = Tally(self.start)
        for moves in self.cards.values():
            total.update(moves)
        return total

    def stack(self, owner, pick):
        return one_of(Item.objects.filter(pj=self.pjs[owner], present=1, quantity__gt=0), pick)

    @rule(to=owners, torches=st.integers(1, 4), money=st.integers(1, 9))
    def loot(self, to, torches, money):
        card = self.game.loot(f"{torches} torches, {money} écus", self.pjs[to])
        self.cards[card] = {(to, "Torches"): torches, (to, "money"): money}

    @rule(giver=owners, to=owners, pick=picks, part=picks, money=st.integers(0, 6))
    def give(self, giver, to, pick, part, money):
        item = self.stack(giver, pick)
        if giver == to or not item:
            return
        count = item.quantity - part % item.quantity
        asked = self.pjs[giver], self.pjs[to], (item, count)
        if money > self.expected()[giver, "money"]:
            with pytest.raises(Refusal):
                self.game.give(*asked, money=money)
            money = 0
        moves = {(to, item.name): count, (to, "money"): money}
        moves |= {(giver, thing): -amount for (_to, thing), amount in moves.items()}
        self.cards[self.game.give(*asked, money=money)] = moves
        self.seen["whole" if count == item.quantity else "part"] += 1

    @rule(owner=owners, pick=picks)
    def use_one_up(self, owner, pick):
        if item := self.stack(owner, pick):
            self.cards[self.game.change(item, "quantity", -1, by=self.game.mc)] = {(owner, item.name): -1}

    @rule(owner=owners)
    def spend_everything(self, owner):
        if money := self.expected()[owner, "money"]:
            purse = self.pjs[owner] or self.game.campaign
            self.cards[self.game.change(purse, "money", -money, by=self.game.mc)] = {(owner, "money"): -money}

    @rule(pick=picks)
    def undo_a_gift(self, pick):
        if card := one_of((card for card in self.cards if card.kind == "gift"), pick):
            latest = card.ref == max(each.ref for each in self.cards)
            try:
                self.game.undo(card, by=self.game.mc)
            except Blocked as blocked:
                assert blocked.cards and min(blocked.cards) > card.ref
                self.seen["blocked"] += 1
            else:
                del self.cards[card]
                self.seen["latest" if latest else "older"] += 1

    @rule()
    def undo_the_latest(self):
        if self.cards:
            self.game.undo(self.cards.popitem()[0], by=self.game.mc)

    @invariant()
    def everyone_has_what_the_standing_cards_add_up_to(self):
        found = Tally({(POOL, "money"): now(self.game.campaign).money})
        found.update({(pj.name, "money"): pj.money for pj in PJ.objects.all()})
        for owner, name, quantity in Item.objects.filter(present=1).values_list(
            "pj__name", "name", "quantity"
        ):
            found[owner or POOL, name] += quantity
        assert found == self.expected()


def test_every_gift_and_undo_conserves_money_and_items(db):
    run_state_machine_as_test(Wealth, settings=SEEDED(max_examples=25, stateful_step_count=40))
    assert Wealth.seen.keys() == {"whole", "part", "blocked", "latest", "older"}
