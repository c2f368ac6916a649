"""A table to play at, through the actions alone."""

from rules.dice import parse_dice
from rules.house import HouseRules
from sheets.actions import changes, dice, gifts, harm, house, rolls, sessions, steps, undo
from sheets.models import Boon, Card, Item
from sheets.models.counters import Counter
from tests.factories import AdversaryFactory, ItemFactory, MCFactory, PJFactory


def now(row):
    return type(row).objects.get(pk=row.pk)


def boons(pj):
    return [(boon.kind, boon.value, boon.left) for boon in Boon.objects.filter(pj=pj, left__gt=0)]


def card_of(entry):
    return Card.objects.get(pk=entry.card_id)


class Game:
    """Every attribute is 0 but DES, at 1. Unless told `by` whom, each PJ is played by its own player."""

    def __init__(self):
        self.mc = MCFactory()
        self.campaign = self.mc.campaign
        self.maelle, self.corvin, self.ysee = (
            PJFactory(campaign=self.campaign, name=name) for name in ("Maëlle", "Corvin", "Ysée")
        )
        self.rapier = ItemFactory(pj=self.maelle, rapier=True)
        self.pistol = ItemFactory(pj=self.corvin, pistol=True)
        self.lantern = ItemFactory(pj=self.ysee, lantern=True)
        self.guard = AdversaryFactory(campaign=self.campaign, armour=1)

    def roll(self, pj, move, *faces, by=None, key=None, **given):
        given = {name: getattr(value, "ref", value) for name, value in given.items()}
        setup = {name: given.pop(name) for name in rolls.Setup.__annotations__ if name in given}
        with dice.scripted(faces):
            setup = rolls.Setup(**setup)
            return card_of(rolls.roll(by or pj.seat, key, pj=pj.ref, move=move, setup=setup, **given))

    def do(self, action, card, *faces, by=None, **given):
        with dice.scripted(faces):
            action(by or (card.pj.seat if card.pj else self.mc), None, card=card.ref, **given)
        return now(card)

    def spend(self, card, destin, **given):
        return self.do(steps.spend_destin, card, step=now(card).step, destin=destin, **given)

    def choose(self, card, option, **given):
        return self.do(steps.choose, card, option=option, **given)

    def correct(self, card, by=None, **changed):
        card = now(card)
        facts = card.result.roll
        setup = {name: getattr(getattr(facts, name), "ref", None) for name in ("weapon", "gear", "target")}
        setup |= {"attribute": facts.attribute, "boons": [m.boon for m in facts.modifiers if m.boon]}
        setup |= {name: getattr(value, "ref", value) for name, value in changed.items()}
        return self.do(rolls.correct, card, by=by, step=card.step, setup=rolls.Setup(**setup))

    def undo(self, card, **given):
        return self.do(undo.undo, card, **given)

    def change(self, row, field, delta, by=None):
        pj = row.pj if isinstance(row, Item | Boon) else row
        seat = by or getattr(pj, "seat", self.mc)
        return card_of(changes.change(seat, None, counter=Counter.of(row, field), delta=delta))

    def harm(self, pj, formula, *faces, by=None, **given):
        with dice.scripted(faces):
            return card_of(harm.harm(by or pj.seat, None, pjs=[pj.ref], formula=parse_dice(formula), **given))

    def give(self, giver, to, *stacks, money=0, by=None):
        """A stack is an item, or an item and how many. None stands for the pool."""
        items = dict((each[0].ref, each[1]) if isinstance(each, tuple) else (each.ref, 1) for each in stacks)
        refs = {"pj": giver and giver.ref, "to": to and to.ref}
        return card_of(gifts.give(by or (giver or to).seat, None, **refs, items=items, money=money))

    def loot(self, line, to=None):
        return card_of(gifts.give_loot(self.mc, None, line=line, to=to and to.ref))

    def house(self, **rules):
        house.set_house_rules(self.mc, None, house=HouseRules(**rules))

    def end_session(self, xp=None):
        card = card_of(sessions.open_session_end(self.mc, None))
        return self.do(sessions.confirm_session_end, card, xp={pj.ref: n for pj, n in (xp or {}).items()})

    def aid(self, helper, target, option="help"):
        return self.choose(
            self.roll(helper, "aider-ou-interferer", 5, 5, attribute="TEM", target=target), option
        )
