from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from rules.moves import GearKind
from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import PJ, Archetype, Item
from sheets.models.counters import Counter
from sheets.models.facts import Change
from sheets.models.outfitting import gear_on_offer
from sheets.models.serial import load


@dataclass(frozen=True, kw_only=True)
class NewItem:
    name: str
    kind: GearKind = GearKind.THING
    quantity: int = 1
    marqueurs: str = ""
    ether: bool = False
    bonus: int = 0
    formula: str = ""
    munitions: int | None = None
    fiabilite: int | None = None
    description: str = ""
    charges: int | None = None
    charges_max: int | None = None
    refills: bool = False
    move: str = ""


@action
def add_item(write: Write, *, pj: int, item: NewItem) -> None:
    who = write.pj(pj)
    if item.move and not write.seat.is_mc and all(move.id != item.move for move in write.table.moves(who)):
        raise Refusal(_("Ce PJ n’a pas ce Move."), field="move")
    _put_on_sheet(write, who, [item])


@action
def retype_item(
    write: Write, *, item: int, kind: GearKind, ether: bool, uses_munitions: bool, nae: bool
) -> None:
    """Change what an item is. A counter that it gains starts at 0; one that it loses is first emptied."""
    row = write.get(Item, item)
    pj = row.pj
    write.require_control(row)
    has = {"munitions": uses_munitions, "fiabilite": nae or kind is GearKind.NAE}
    lost = {Counter.of(row, field): -(getattr(row, field) or 0) for field, kept in has.items() if not kept}
    if any(lost.values()):
        card = write.new_card(Change(), pj=pj, **write.audience(secret=not row.shown))
        settle(write, card, lost)
    counters = {field: (getattr(row, field) or 0) if kept else None for field, kept in has.items()}
    write.set(row, kind=kind.value, ether=ether, **counters)


@action
def outfit(write: Write, *, pj: int, archetype: int, take: bool) -> None:
    """Take or turn down the starting gear of a rôle or a peuple picked after creation. It is offered once."""
    who = write.pj(pj)
    gear = next((gear for each, gear in gear_on_offer(write.table, who) if each.ref == archetype), None)
    if gear is None:
        raise Refusal(_("Cet équipement n’est plus proposé."))
    write.set(who, outfitted=[*who.outfitted, archetype][-Archetype.limit :])
    if take:
        _put_on_sheet(write, who, load(list[NewItem], gear))


def _put_on_sheet(write: Write, pj: PJ, items: list[NewItem]) -> None:
    card = write.new_card(Change(), pj=pj, **write.audience(secret=pj.in_reserve))
    added = [write.add(Item(pj=pj, present=0, **asdict(item))) for item in items]
    settle(write, card, {Counter.of(item, "present"): 1 for item in added})
