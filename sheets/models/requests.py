"""Which of the MC's requests still wait for a PJ, and which cards wait for the MC."""

from django.db.models import QuerySet

from rules.book import plain_rolls
from rules.moves import Move
from sheets.models.card import Card
from sheets.models.facts import Request
from sheets.models.pj import PJ
from sheets.models.seat import Seat
from sheets.models.table import Table


def awaiting(table: Table) -> QuerySet[Card]:
    """« À toi » empties itself as game sessions go by, so that ignoring it costs nothing."""
    cards = Card.objects.filter(campaign=table.campaign).awaiting(table.campaign.session)
    # Found first and sorted after: asked for both at once, SQLite reads the whole journal in order.
    return Card.objects.filter(pk__in=cards.values("pk")).select_related("revision")


def waiting_requests(table: Table, seat: Seat, pj: PJ) -> list[Card]:
    return [card for card in table.in_play(pj) if card.kind == Request.kind and card.visible_to(seat)]


def request_for(table: Table, seat: Seat, pj: PJ, move_id: str) -> Card | None:
    """The request that rolling this Move answers, even from its own button, so that no −1 is skipped."""
    if not move_id or any(plain.id == move_id for plain in plain_rolls()):
        return None
    return next((card for card in waiting_requests(table, seat, pj) if card.move_id == move_id), None)


def requested_move(table: Table, request: Card) -> Move:
    """A request is rolled under the Move of that moment, or as it was asked if that Move is gone."""
    moves = table.moves(request.pj, asked=True)
    return next((move for move in moves if move.id == request.move_id), request.move)
