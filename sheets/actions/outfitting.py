"""The starting gear of a rôle or a peuple that a PJ picked after creation."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from sheets.actions.gear import NewItem
from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import Archetype, Item
from sheets.models.counters import Counter
from sheets.models.facts import Change
from sheets.models.outfitting import gear_on_offer
from sheets.models.serial import load


@action
def outfit(write: Write, *, pj: int, archetype: int, take: bool) -> None:
    """Take the gear that is on offer, or turn it down. Either way it is not offered again."""
    who = write.pj(pj)
    gear = next((gear for each, gear in gear_on_offer(write.table, who) if each.ref == archetype), None)
    if gear is None:
        raise Refusal(_("Cet équipement n’est plus proposé."))
    write.set(who, outfitted=[*who.outfitted, archetype][-Archetype.limit :])
    if take:
        card = write.new_card(Change(), pj=who, **write.audience(secret=who.in_reserve))
        added = [write.add(Item(pj=who, present=0, **asdict(item))) for item in load(list[NewItem], gear)]
        settle(write, card, {Counter.of(item, "present"): 1 for item in added})
