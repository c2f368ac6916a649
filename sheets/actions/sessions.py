"""Fin de session: the MC opens it, the table looks back, and one confirmation does the rest."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from sheets.actions.consequences import close_rolls
from sheets.actions.journal import action, mc_action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import Etat, Item
from sheets.models.counters import Counter
from sheets.models.facts import SessionEnd


@mc_action
def open_session_end(write: Write) -> None:
    if not write.table.ending:
        write.new_card(SessionEnd())


@action
def confirm_session_end(write: Write, *, card: int, xp: Mapping[int, int]) -> None:
    ending = write.card(card, SessionEnd)
    if not ending.pending:
        raise Refusal(_("Cette séance est déjà close."))
    write.set(ending, facts=SessionEnd(confirmed=True))
    close_rolls(write, write.table.in_play(), by=ending)
    wanted = {Counter.of(write.campaign, "session"): 1}
    for pj in write.table.living:
        wanted[Counter.of(pj, "xp")] = xp.get(pj.ref, 0)
        wanted[Counter.of(pj, "destin")] = pj.full_destin - pj.destin
    for item in write.find(Item, refills=True, present=1, charges__isnull=False):
        if item.shown:
            wanted[Counter.of(item, "charges")] = (item.charges_max or 0) - (item.charges or 0)
    for etat in write.find(Etat, until_session_end=True, present=1):
        if etat.shown:
            wanted[Counter.of(etat, "present")] = -1
    clamp = [counter for counter in wanted if counter.field not in ("session", "xp")]
    settle(write, ending, wanted, clamp=clamp)
