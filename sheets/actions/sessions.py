"""Fin de session: the MC opens it, the table looks back, and one confirmation does the rest."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from sheets.actions.consequences import close_open_rolls
from sheets.actions.journal import Write, action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.models import PJ, Card, CardKind, topics
from sheets.models.counters import Counter
from sheets.models.facts import SessionEnd, dump


@action
def open_session_end(write: Write) -> None:
    write.require_mc()
    if not write.find(Card, kind=CardKind.SESSION_END, pending=True):
        write.new_card(CardKind.SESSION_END, SessionEnd())
        write.touch(topics.SESSION_END)


@action
def confirm_session_end(write: Write, *, card: int, xp: Mapping[int, int]) -> None:
    ending = write.card(card, CardKind.SESSION_END)
    if not ending.pending:
        raise Refusal(_("Cette séance est déjà close."))
    write.set(ending, facts=dump(SessionEnd(confirmed=True)))
    close_open_rolls(write, ending)
    redraw_awaiting(write)
    wanted = {Counter.of(write.campaign, "session"): 1}
    for pj in write.find(PJ, present=1, dead=0):
        if not pj.in_reserve:
            wanted[Counter.of(pj, "xp")] = xp.get(pj.ref, 0)
            wanted[Counter.of(pj, "destin")] = pj.full_destin - pj.destin
    settle(write, ending, wanted, clamp=[counter for counter in wanted if counter.field == "destin"])


def redraw_awaiting(write: Write) -> None:
    """The game session is ending, or starting again, and « À toi » goes with it."""
    for card in write.find(Card, awaits_mc=True, session=write.campaign.session):
        write.redraw(card, aside=True)
    write.touch(topics.SESSION_END, topics.TODO)
