"""An item's charges and the Move that it carries."""

from django.utils.translation import gettext as _

from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import NotYours, Refusal, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import Item
from sheets.models.counters import Counter
from sheets.models.facts import Change

# What an item starts with when it is given charges after it was made.
FIRST_CHARGES = 3


@action
def set_usage(write: Write, *, item: int, charged: bool, refills: bool, move: str) -> None:
    """Charges that it gains start full; those that it loses are first emptied."""
    row = write.get(Item, item)
    write.require_control(row)
    if move not in ("", row.move, *(each.id for each in write.table.moves(row.pj, asked=write.seat.is_mc))):
        raise Refusal(_("Ce PJ n’a pas ce Move."), field="move")
    if charged and row.charges is None:
        most = row.charges_max or FIRST_CHARGES
        write.set(row, charges=0, charges_max=most)
        _move_charges(write, row, most)
    elif not charged:
        _move_charges(write, row, -(row.charges or 0))
        # The maximum stays, for an undo that brings the charges back.
        write.set(row, charges=None)
    write.set(row, refills=charged and refills, move=move)


@action
def refill_item(write: Write, *, item: int) -> None:
    row = write.get(Item, item)
    write.require_control(row)
    if row.charges is None or row.charges_max is None:
        raise Refusal(_("%(name)s n’a plus ce compteur.") % {"name": row})
    _move_charges(write, row, max(row.charges_max - row.charges, 0))


@action
def use_item(write: Write, *, item: int) -> None:
    """Spend a charge, with no roll. At 0 the card says so, and the table decides."""
    row = write.get(Item, item)
    write.require_control(row)
    pj = row.holder
    if pj is None:
        raise NotYours
    refuse_if_dead(pj)
    if not row.present:
        raise Refusal(_("%(name)s n’est plus sur la fiche.") % {"name": row.name})
    if row.charges is None:
        raise Refusal(_("%(name)s n’a pas de charges à dépenser.") % {"name": row.name})
    card = write.new_card(Change("use"), pj=pj, text=row.name, **write.audience(secret=pj.in_reserve))
    charges = Counter.of(row, "charges")
    settle(write, card, {charges: -1}, clamp=[charges])
    write.acted(pj, card)


def _move_charges(write: Write, item: Item, delta: int) -> None:
    if delta:
        card = write.new_card(Change(), pj=item.pj, **write.audience(secret=not item.shown))
        settle(write, card, {Counter.of(item, "charges"): delta})
