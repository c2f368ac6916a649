"""Which cards take a reply, from whom, and who signs it."""

from sheets.models.card import Card
from sheets.models.facts import Note, Post, Request, Rolled
from sheets.models.facts.posts import Replies
from sheets.models.pj import PJ
from sheets.models.seat import Seat
from sheets.models.table import Table


def reply_kind(card: Card, seat: Seat) -> Replies:
    """What this seat's reply would say that it answers, or nothing if it may not reply to that card."""
    if not card.visible_to(seat):
        return ""
    match card.facts:
        case Post(by_mc=by_mc) if card.seat_id != seat.pk:
            return "mc" if by_mc else "player"
        case _ if seat.is_mc:
            return ""
        case Note():
            return "note"
        case Request() if card.playable_by(seat):
            return "request" if card.revision_id else "prompt"
        case Rolled() if card.playable_by(seat) and (card.answer or card.mc_move):
            return "roll"
    return ""


def speakers(table: Table, seat: Seat, wanted: str = "") -> list[PJ]:
    """The PJs that may sign for a seat, from the `wanted` ref to those on loan. The MC signs as the MC."""
    played = [] if seat.is_mc else table.played_by(seat)
    pjs = [pj for pj in played if not pj.dead or str(pj.ref) == wanted] or played
    return sorted(pjs, key=lambda pj: (str(pj.ref) != wanted, pj.seat_id != seat.pk))
