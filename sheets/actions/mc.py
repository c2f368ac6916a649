"""The MC's side of the conversation: asking, answering, noting."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from rules.book import mc_moves
from rules.moves import Kind
from sheets.actions.carnet.notes import write_note
from sheets.actions.journal import action, mc_action
from sheets.actions.refusals import Conflict, NotYours, Refusal
from sheets.actions.rolls import find_move
from sheets.actions.write import Write
from sheets.models import Audience, Card, Seat
from sheets.models.facts import GardeQuestion, Post, Request, Rolled, Wound
from sheets.models.requests import awaiting
from sheets.models.tokens import version_of


@mc_action
def request(write: Write, *, pjs: Sequence[int], move: str = "", asks: Request, danger: str = "") -> None:
    """Ask each PJ for a roll or, with no Move, « Que fais-tu ? »."""
    for ref in dict.fromkeys(pjs):
        pj, revision = write.pj(ref), None
        if move:
            played = find_move(write, pj, move)
            if asks.attribute and asks.attribute not in played.attributes:
                words = {"move": played.name, "attribute": asks.attribute}
                raise Refusal(_("%(move)s ne se lance pas avec %(attribute)s.") % words, field="attribute")
            if asks.of_two and not played.can(Kind.DAMAGE, Kind.EXTRA_DAMAGE):
                raise Refusal(
                    _("%(move)s n’inflige pas de dommages.") % {"move": played.name}, field="of_two"
                )
            revision = write.revision(played)
        audience = write.audience_of(pj, secret=asks.secret)
        write.new_card(asks, pj=pj, revision=revision, text=danger, **audience)


@action
def decline(write: Write, *, card: int) -> None:
    asked = write.card(card, Request, Wound)
    if not asked.pending:
        return
    if isinstance(asked.facts, Request):
        write.set(asked, facts=replace(asked.facts, state="declined" if asked.revision else "done"))
    else:
        write.set(asked, undone=True, undone_by=write.seat)


@action
def reopen_request(write: Write, *, card: int) -> None:
    """Take back « Décliner », or « Vu »."""
    asked = write.card(card, Request)
    facts = asked.facts_of(Request)
    if asked.revision and facts.state == "done":
        raise Refusal(_("Ces dés sont déjà lancés."))
    if asked.session != write.campaign.session:
        raise Refusal(_("Cette séance est déjà close."))
    write.set(asked, facts=replace(facts, state="waiting"))


@mc_action
def answer(
    write: Write, *, card: int, mc_move: str = "", line: str = "", seen: str = "", clear_move: bool = False
) -> None:
    """What is left out stays as it is. With neither an MC move nor a line, the card was answered aloud.

    `seen` is the version of the text that the form showed. Only with it does an empty line erase that text.
    """
    answered = write.card(card, Rolled, GardeQuestion, Post)
    if mc_move and all(move.id != mc_move for move in mc_moves()):
        raise NotYours
    if seen and seen != version_of(answered.answer):
        if version_of(line) == seen:
            line = answered.answer
        elif answered.answer not in ("", line):
            raise Conflict(answered.answer, field="line")
    write.set(answered, answered=True)
    if line or seen:
        write.set(answered, answer=line)
    if mc_move or clear_move:
        write.set(answered, mc_move=mc_move)


@mc_action
def answer_all(write: Write) -> None:
    for card in write.table.read(awaiting(write.table)):
        write.set(card, answered=True)


@mc_action
def unanswer(write: Write, *, cards: Sequence[int]) -> None:
    """Put cards back under « À toi ». What was written on them stays."""
    for ref in dict.fromkeys(cards):
        write.set(write.get(Card, ref), answered=False)


@action
def pin(write: Write, *, card: int, pinned: bool) -> None:
    write.set(write.card(card), pinned=pinned)


@mc_action
def note(write: Write, *, text: str, audience: Audience, recipient: int | None = None) -> None:
    seat = write.get(Seat, recipient) if audience == Audience.SEAT and recipient else None
    write_note(write, text, audience, seat)
