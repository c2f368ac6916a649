"""Numbers changed by hand, and XP spent."""

from django.utils.translation import gettext as _

from sheets.actions.journal import Write, action
from sheets.actions.ledger import row_of, settle
from sheets.actions.refusals import NotYours, Refusal, refuse_if_dead
from sheets.models import PJ, Audience, Boon, Campaign, CardKind, Clock, Item
from sheets.models.counters import RANGES, Counted, Counter
from sheets.models.facts import Change


@action
def change(write: Write, *, counter: Counter, delta: int) -> None:
    row = row_of(write, counter)
    pj = owner(write, row)
    if (
        isinstance(row, Campaign)
        or (isinstance(row, Boon) and delta > 0)
        or getattr(row, counter.field) is None
    ):
        raise NotYours
    if isinstance(row, Boon) and row.automatic and not write.seat.is_mc:
        raise Refusal(_("Ce modificateur entre dans ton prochain jet : seul le MC l’écarte."))
    if (
        isinstance(row, PJ)
        and counter.field == "present"
        and not (write.seat.is_mc or row.seat_id == write.seat.pk)
    ):
        raise Refusal(_("Ce PJ t’est seulement prêté : tu ne peux pas le retirer."))
    if not delta:
        return
    if isinstance(row, PJ) and counter.field == "pv" and delta > 0:
        refuse_if_dead(row)
    public = (pj is not None and not pj.in_reserve) or (isinstance(row, Clock) and row.revealed)
    # What a secret roll granted is as secret as the roll.
    if isinstance(row, Boon) and row.granted_by.audience != Audience.TABLE:
        public = False
    card = write.new_card(CardKind.CHANGE, Change(), pj=pj, **write.audience(secret=not public))
    settle(write, card, {counter: delta})


@action
def spend_xp(write: Write, *, pj: int, amount: int, label: str, field: str = "", delta: int = 0) -> None:
    """A line of the ledger: what it costs, what it is, and the change to the sheet that it buys, if any."""
    who = write.pj(pj)
    refuse_if_dead(who)
    if amount < 0:
        raise Refusal(_("Une dépense ne peut pas être négative."), field="amount")
    if field and (field not in RANGES[PJ] or field in ("xp", "dead", "present")):
        raise Refusal(_("L’XP n’achète pas cela."), field="field")
    if amount > who.xp:
        raise Refusal(_("Tu n’as que %(xp)d XP.") % {"xp": who.xp}, field="amount")
    card = write.new_card(
        CardKind.CHANGE, Change("xp"), pj=who, text=label, **write.audience(secret=who.in_reserve)
    )
    bought = {Counter.of(who, field): delta} if field else {}
    settle(write, card, {Counter.of(who, "xp"): -amount, **bought})


def owner(write: Write, row: Counted) -> PJ | None:
    """The PJ that a row belongs to, once sure that this seat may change it. The rest is the MC's."""
    if isinstance(row, PJ | Item | Boon):
        return write.controlled(row if isinstance(row, PJ) else row.pj)
    write.require_mc()
    return None
