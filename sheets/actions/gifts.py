"""Items and money handed between PJs, the party's pool and the MC's loot. None stands for the pool.

A whole item keeps its row, so the cards that name it follow it into other hands.
Part of a stack gets a row of its own. Either may instead join a stack of its like.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from rules.loot import read_loot
from rules.roll import Target
from sheets.actions.journal import action, mc_action
from sheets.actions.ledger import cards_using, gifts_moving, settle
from sheets.actions.refusals import Refusal, refuse_because_of, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import PJ, Card, Item
from sheets.models.counters import Counter
from sheets.models.facts import Gift, Lot, SessionEnd
from sheets.models.facts.gifts import coins

# The columns that say where a row is and how it got there. Every other one is part of the thing.
_PLACE = {"id", "campaign", "ref", "version", "pj", "quantity", "present", "used", "granted_by", "grant"}
# A stack has these as a whole, so a part of it takes its share.
_SHARED = ("munitions", "charges")
_RECENT_GIFTS = 20


@action
def give(write: Write, *, pj: int | None, to: int | None, items: Mapping[int, int], money: int = 0) -> None:
    """`items` says how many of each, by ref. A dead PJ's belongings can still be shared out."""
    giver = None if pj is None else write.pj(pj)
    if giver and not giver.present:
        refuse_if_dead(giver)
    receiver = _receiver(write, to)
    if giver == receiver:
        raise Refusal(_("Choisis à qui donner."))
    if receiver and not giver:
        write.require_control(receiver)
    if money < 0 or any(count < 1 for count in items.values()) or not (items or money):
        raise Refusal(_("Choisis un objet, ou écris une somme."))
    purse = giver or write.campaign
    if money > purse.money:
        raise Refusal(
            _("Il n’y en a pas assez : il reste %(coins)s.") % {"coins": coins(purse.money)}, field="money"
        )
    stacks = [(_stack(write, giver, ref, count), count) for ref, count in items.items()]
    delivery = _Delivery(write, Gift("pj" if giver else "pool", money=money), giver, receiver)
    delivery.wanted[Counter.of(purse, "money")] -= money
    card = delivery.record([delivery.hand_over(item, count) for item, count in stacks])
    assert card.pj
    write.acted(card.pj, card)


@mc_action
def give_loot(write: Write, *, line: str, to: int | None = None) -> None:
    hand_out(write, line, to)


def hand_out(write: Write, line: str, to: int | None = None) -> Card:
    """Give one or more lines of loot on one card, as part of any write of the MC's."""
    loot = read_loot(line)
    delivery = _Delivery(write, Gift("loot", money=loot.money), None, _receiver(write, to))
    things = [Item(**asdict(thing), charges_max=thing.charges) for thing in loot.things]
    return delivery.record([delivery.create(thing) for thing in things])


def take_back(write: Write, card: Card) -> None:
    """Undo a gift whole, or not at all: nothing comes back that has since been used or passed on."""
    gift, moved = card.facts_of(Gift), card.moved
    giver = card.pj if gift.source == "pj" else None
    refuse_because_of(write.seat, _removals(write, card, giver))
    for lot in gift.lots:
        item = write.get(Item, lot.into)
        refuse_because_of(write.seat, gifts_moving(write, lot.into, after=card))
        refuse_because_of(write.seat, _removals(write, card, item))
        if lot.moved:
            refuse_because_of(write.seat, _uses(write, card, item, giver))
            write.hand(item, giver, used=lot.used)
        elif lot.out_of:
            refuse_because_of(write.seat, gifts_moving(write, lot.out_of, after=card))
            refuse_because_of(write.seat, _removals(write, card, write.get(Item, lot.out_of)))
    settle(write, card, {})
    for counter, applied in moved.items():
        if counter.field in ("quantity", "money") and write.changes.get(str(counter)) != -applied.delta:
            # A later card has now stopped at a bound, so one side would keep what the other gets back.
            refuse_because_of(write.seat, _later(write, card, counter))


def name_when_given(write: Write, giver: PJ, item: Item) -> str:
    """What a PJ's item was called when it left their sheet, if this seat saw it go."""
    cards = Card.objects.visible_to(write.seat).standing().filter(kind=Gift.kind, pj=giver).order_by("-ref")
    lots = (lot for card in cards[:_RECENT_GIFTS] for lot in card.facts_of(Gift).lots)
    return next((lot.name for lot in lots if lot.out_of == item.ref), "")


class _Delivery:
    """One gift in the making: the rows that it moves or adds, and what it wants of the counters."""

    def __init__(self, write: Write, gift: Gift, giver: PJ | None, receiver: PJ | None) -> None:
        self.write, self.receiver = write, receiver
        self.gift = replace(gift, to=Target(receiver.ref, receiver.name) if receiver else None)
        self.held = write.table.items(receiver) if receiver else write.table.pool
        self.wanted: dict[Counter, int] = defaultdict(int)
        self.wanted[Counter.of(receiver or write.campaign, "money")] += gift.money
        secret = any(pj and pj.in_reserve for pj in (giver, receiver))
        self.card = write.new_card(self.gift, pj=giver or receiver, **write.audience(secret=secret))

    def hand_over(self, item: Item, count: int) -> Lot:
        whole = count == item.quantity
        if whole and not self._like(item, count):
            lot = Lot(item.name, count, item.ref, item.ref, item.used)
            self.write.hand(item, self.receiver, used=0)
            return lot
        shares = _shares(item, count)
        for field, share in {"quantity": count, **shares, "present": int(whole)}.items():
            self.wanted[Counter.of(item, field)] -= share
        part = Item(**_nature(item) | shares, quantity=count)
        if shares.get("charges_max") == 0:
            # No maximum is under 1, and refilling to it would make a charge out of nothing.
            part.charges_max, part.refills = 1, False
        return replace(self.create(part), out_of=item.ref, part=not whole)

    def create(self, item: Item) -> Lot:
        if stack := self._like(item, item.quantity):
            self.wanted[Counter.of(stack, "quantity")] += item.quantity
        else:
            item.pj, item.present = self.receiver, 0
            stack = self.write.add(item)
            self.wanted[Counter.of(stack, "present")] = 1
        return Lot(item.name, item.quantity, stack.ref)

    def record(self, lots: list[Lot]) -> Card:
        self.write.set(self.card, facts=replace(self.gift, lots=tuple(lots)))
        settle(self.write, self.card, self.wanted)
        return self.card

    def _like(self, item: Item, count: int) -> Item | None:
        """The receiver's stack that these would join. Whatever wears or runs out keeps a line of its own."""
        if item.fiabilite is not None or _shares(item, item.quantity):
            return None
        for stack in self.held:
            counter = Counter.of(stack, "quantity")
            fits = stack.quantity + self.wanted.get(counter, 0) + count <= counter.range.most
            if fits and _nature(stack) == _nature(item):
                return stack
        return None


def _nature(item: Item) -> dict[str, object]:
    return {
        each.attname: getattr(item, each.attname) for each in Item._meta.fields if each.name not in _PLACE
    }


def _shares(item: Item, count: int) -> dict[str, int]:
    """What so many of a stack take with them. An odd one stays with the giver."""
    totals = {field: getattr(item, field) for field in _SHARED}
    if item.charges is not None:
        totals["charges_max"] = item.charges_max
    return {field: total * count // item.quantity for field, total in totals.items() if total is not None}


def _receiver(write: Write, ref: int | None) -> PJ | None:
    if ref is None:
        return None
    pj = write.table.pj(ref)
    # To a player, a PJ in reserve is the same as none.
    if pj is None or not (pj.shown or write.seat.is_mc):
        raise Refusal(_("Choisis un autre PJ de la table."))
    refuse_if_dead(pj)
    return pj


def _stack(write: Write, giver: PJ | None, ref: int, count: int) -> Item:
    held = write.table.items(giver) if giver else write.table.pool
    item = next((each for each in held if each.ref == ref and each.quantity), None)
    if item is None:
        raise Refusal(_gone(write, ref))
    if count > item.quantity:
        message = _("%(name)s : il n’en reste que %(left)d.")
        raise Refusal(message % {"name": item.name, "left": item.quantity})
    return item


def _gone(write: Write, ref: int) -> str:
    """Say who was quicker, from the cards that this seat sees: the row may now be on a private sheet."""
    recent = Card.objects.visible_to(write.seat).standing().filter(kind=Gift.kind).order_by("-ref")
    for card in write.table.read(recent[:_RECENT_GIFTS]):
        gift = card.facts_of(Gift)
        for lot in gift.lots:
            if lot.out_of == ref and gift.to:
                message = _("Trop tard : c’est %(name)s qui a « %(thing)s ».")
                return message % {"name": gift.to.name, "thing": lot.name}
    return _("Cet objet n’est plus là : rien n’a changé de mains.")


def _later(write: Write, gift: Card, counter: Counter) -> list[Card]:
    """The standing cards that have moved this counter since the gift, the latest first."""
    cards = write.query(Card).filter(version__gt=gift.number, applied__has_key=str(counter), undone=False)
    return list(cards.exclude(pk=gift.pk).order_by("-ref"))


def _removals(write: Write, gift: Card, row: PJ | Item | None) -> list[Card]:
    """The later card that took this row off the table, if it is off."""
    return _later(write, gift, Counter.of(row, "present"))[:1] if row and not row.present else []


def _uses(write: Write, gift: Card, item: Item, giver: PJ | None) -> list[Card]:
    """What its new holder has done with an item. A refill is no use, nor a Nae test that the giver owed."""
    cards = cards_using(write, item).filter(ref__gt=gift.ref).exclude(kind=SessionEnd.kind)
    return [card for card in cards.order_by("-ref") if not (card.is_roll and card.pj == giver)]
