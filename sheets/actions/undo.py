from dataclasses import replace

from django.utils.translation import gettext as _

from rules import play
from sheets.actions.consequences import reopen_rolls, revise
from sheets.actions.journal import Write, action
from sheets.actions.ledger import settle
from sheets.actions.refusals import NotYours, Refusal, refuse_because_of
from sheets.actions.sessions import redraw_awaiting
from sheets.models import Card, CardKind
from sheets.models.facts import Request, dump, load


@action
def undo(write: Write, *, card: int) -> None:
    """Take back all that a card did, and leave it in the journal, struck out."""
    undone = write.card(card)
    if not undone.undoable_by(write.seat):
        raise NotYours
    refuse_because_of(write.seat, write.find(Card, parent=undone, undone=False))
    if not write.seat.is_mc and undone.answered_in_writing:
        raise Refusal(_("Rien n’a changé : le MC a déjà répondu, et lui seul peut annuler cette carte."))
    did = undone.applied
    write.set(undone, undone=True, undone_by=write.seat)
    settle(write, undone, {})
    if undone.kind == CardKind.CHANGE:
        # It has nothing else to show. Whatever adds up counters leaves out undone cards.
        write.set(undone, applied=did)
    if undone.parent:
        _release(write, write.adopt(undone.parent), undone)
    if undone.kind == CardKind.SESSION_END:
        write.query(Card).filter(session__gt=write.campaign.session).update(session=write.campaign.session)
        redraw_awaiting(write)
    reopen_rolls(write, undone)


def _release(write: Write, parent: Card, child: Card) -> None:
    """Whatever the undone card had settled is waiting again."""
    if parent.kind == CardKind.REQUEST:
        write.set(parent, facts=dump(replace(load(Request, parent.facts), state="waiting")))
    elif child.kind == CardKind.ROLL:
        revise(write, parent, play.owe_nae_test(parent.result.roll, child.facts["gear"]["ref"]))
    else:
        write.redraw(parent)
