"""Which of the MC's requests still wait for a PJ."""

from collections.abc import Iterable

from rules.book import plain_rolls
from rules.moves import Move
from sheets.models.campaign import Campaign
from sheets.models.card import Card, CardKind
from sheets.models.seat import Seat


def waiting_requests(pending: Iterable[Card], seat: Seat, campaign: Campaign) -> list[Card]:
    """A request lapses with its game session."""
    return [
        card
        for card in pending
        if card.kind == CardKind.REQUEST and card.session == campaign.session and card.visible_to(seat)
    ]


def request_for(pending: Iterable[Card], seat: Seat, campaign: Campaign, move_id: str) -> Card | None:
    """The request that rolling this Move answers, even from its own button, so that no −1 is skipped."""
    if any(plain.id == move_id for plain in plain_rolls()):
        return None
    asked = [card for card in waiting_requests(pending, seat, campaign) if card.move_id == move_id]
    return min(asked, key=lambda card: card.ref) if move_id and asked else None


def as_it_stands(asked: Move, moves: Iterable[Move]) -> Move:
    """A request is rolled under the Move of that moment, or as it was asked if that Move is gone."""
    return next((move for move in moves if move.id == asked.id), asked)
