"""The MC's side of the conversation: asking, answering, noting."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.book import mc_moves
from sheets.actions.journal import Write, action
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.rolls import find_move
from sheets.models import Audience, Card, CardKind, Seat
from sheets.models.facts import Note, Request, dump, load


@action
def request(write: Write, *, pjs: Sequence[int], move: str = "", asks: Request, danger: str = "") -> None:
    """Ask each PJ for a roll or, with no Move, « Que fais-tu ? »."""
    write.require_mc()
    for ref in dict.fromkeys(pjs):
        pj, revision = write.pj(ref), None
        if move:
            played = find_move(write, pj, move)
            if asks.attribute and asks.attribute not in played.attributes:
                words = {"move": played.name, "attribute": asks.attribute}
                raise Refusal(_("%(move)s ne se lance pas avec %(attribute)s.") % words, field="attribute")
            revision = write.revision(played)
        player = pj.lent_to or pj.seat
        hidden = {"audience": Audience.SEAT, "recipient": player} if player else {"audience": Audience.MC}
        audience = hidden if asks.secret or not player else {}
        write.new_card(CardKind.REQUEST, asks, pj=pj, revision=revision, text=danger, **audience)


@action
def decline(write: Write, *, card: int) -> None:
    asked = write.card(card, CardKind.REQUEST, CardKind.HARM)
    if not asked.pending:
        return
    if asked.kind == CardKind.HARM:
        write.set(asked, undone=True, undone_by=write.seat)
    else:
        facts = load(Request, asked.facts)
        write.set(asked, facts=dump(replace(facts, state="declined" if asked.revision else "done")))


@action
def answer(write: Write, *, card: int, mc_move: str = "", line: str = "") -> None:
    """With neither an MC move nor a line, the card was answered aloud."""
    write.require_mc()
    answered = write.card(card, CardKind.ROLL, CardKind.QUESTION)
    if mc_move and all(move.id != mc_move for move in mc_moves()):
        raise NotYours
    write.set(answered, answered=True)
    if mc_move or line:
        write.set(answered, mc_move=mc_move, answer=line)


@action
def answer_all(write: Write) -> None:
    write.require_mc()
    for card in write.find(Card, awaits_mc=True, session=write.campaign.session):
        write.set(card, answered=True)


@action
def pin(write: Write, *, card: int, pinned: bool) -> None:
    write.set(write.card(card), pinned=pinned)


@action
def note(write: Write, *, text: str, audience: Audience, recipient: int | None = None) -> None:
    write.require_mc()
    seat = write.get(Seat, recipient) if audience == Audience.SEAT and recipient else None
    write.new_card(CardKind.NOTE, Note(), text=text, audience=audience, recipient=seat)
