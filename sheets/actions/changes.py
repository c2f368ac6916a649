"""Numbers changed by hand, and XP spent."""

from django.utils.translation import gettext as _

from sheets.actions.journal import action
from sheets.actions.ledger import row_of, settle
from sheets.actions.refusals import NotYours, Refusal, refuse_if_dead
from sheets.actions.reveals import with_its_group
from sheets.actions.write import Write
from sheets.models import PJ, Adversary, Boon, Campaign
from sheets.models.counters import Counter
from sheets.models.facts import Change
from sheets.models.prep import PROFILE
from sheets.models.stored import Stored


@action
def change(write: Write, *, counter: Counter, delta: int) -> None:
    row = row_of(write, counter)
    write.require_control(row)
    if (
        (isinstance(row, Campaign) and counter.field != "money")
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
    card = write.new_card(Change(), pj=row.holder, **write.audience(secret=not _told(row)))
    rows = with_its_group(write, row) if isinstance(row, Adversary) and counter.field in PROFILE else []
    settle(write, card, {Counter.of(each, counter.field): delta for each in (row, *rows)})


@action
def spend_xp(write: Write, *, pj: int, amount: int, label: str, field: str = "", delta: int = 0) -> None:
    """A line of the ledger: what it costs, what it is, and the change to the sheet that it buys, if any."""
    who = write.pj(pj)
    refuse_if_dead(who)
    if amount < 0:
        raise Refusal(_("Une dépense ne peut pas être négative."), field="amount")
    if field and (field not in PJ.counters or field in ("xp", "dead", "present")):
        raise Refusal(_("L’XP n’achète pas cela."), field="field")
    if amount > who.xp:
        raise Refusal(_("Tu n’as que %(xp)d XP.") % {"xp": who.xp}, field="amount")
    card = write.new_card(Change("xp"), pj=who, text=label, **write.audience(secret=who.in_reserve))
    bought = {Counter.of(who, field): delta} if field else {}
    settle(write, card, {Counter.of(who, "xp"): -amount, **bought})


def _told(row: Stored) -> bool:
    """Players follow the pool, and a shown adversary's fate, but never its numbers."""
    return isinstance(row, Campaign) or (row.shown and not isinstance(row, Adversary))
