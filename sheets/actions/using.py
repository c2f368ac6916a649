from django.utils.translation import gettext as _

from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.refusals import NotYours, Refusal, refuse_if_dead
from sheets.actions.write import Write
from sheets.models import Item
from sheets.models.counters import Counter
from sheets.models.facts import Change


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
