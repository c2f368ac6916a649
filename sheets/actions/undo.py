from dataclasses import replace

from django.utils.translation import gettext as _

from rules import play
from sheets.actions.carnet.pages import put_away
from sheets.actions.consequences import reopen_rolls, revise
from sheets.actions.gifts import take_back
from sheets.actions.journal import action
from sheets.actions.ledger import settle
from sheets.actions.quotes import unquote
from sheets.actions.refusals import NotYours, Refusal, refuse_because_of
from sheets.actions.scenes import take_back_scene
from sheets.actions.write import Write
from sheets.models import Card, Page
from sheets.models.facts import Change, Gift, Note, Request, SceneChange, SessionEnd


@action
def undo(write: Write, *, card: int) -> None:
    """Take back all that a card did, and leave it in the journal, struck out."""
    undone = write.card(card)
    if not undone.undoable_by(write.seat):
        raise NotYours
    refuse_because_of(write.seat, write.children(undone))
    if not write.seat.is_mc and undone.answered_in_writing:
        raise Refusal(_("Rien n’a changé : le MC a déjà répondu, et lui seul peut annuler cette carte."))
    did = undone.applied
    unquote(write, undone)
    write.set(undone, undone=True, undone_by=write.seat)
    if isinstance(undone.facts, Gift):
        take_back(write, undone)
    elif isinstance(undone.facts, SceneChange):
        take_back_scene(write, undone)
    else:
        settle(write, undone, {})
    if isinstance(undone.facts, Change):
        # It has nothing else to show. Whatever adds up counters leaves out undone cards.
        write.set(undone, applied=did)
    if isinstance(undone.facts, Note) and undone.page:
        put_away(write, write.get(Page, undone.page))
    if undone.parent:
        _release(write, write.adopt(undone.parent), undone)
    if isinstance(undone.facts, SessionEnd):
        for later in write.find(Card, session__gt=write.campaign.session):
            write.set(later, session=write.campaign.session)
    reopen_rolls(write, undone)


def _release(write: Write, parent: Card, child: Card) -> None:
    """Whatever the undone card had settled is waiting again."""
    if isinstance(parent.facts, Request):
        write.set(parent, facts=replace(parent.facts, state="waiting"))
    elif child.is_roll:
        revise(write, parent, play.owe_nae_test(parent.roll, child.roll.nae_objects[0].ref))
