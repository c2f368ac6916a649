"""The parts that the MC and the players both have, each filtered for who reads it."""

import json
from functools import partial

from rules.book import basic_moves
from sheets.models import Audience, Card, Seat
from sheets.models.table import Table, derived
from sheets.models.topics import Topic
from sheets.models.wording import questions_of
from sheets.screens.journal import ON_ANY_CARD
from sheets.screens.parts import Context, Part, Piece, Rows, Viewer

SHOWN_FACTS = 40


def session_end(viewer: Viewer) -> Context:
    table = viewer.table
    if not table.ending:
        return {"ending": None}
    move = next(move for move in (*table.moves(None), *basic_moves()) if move.ends_session)
    return {"ending": table.ending, "move": move, "pjs": table.living}


def _names(viewer: Viewer) -> Context:
    names = {seat.ref: seat.name for seat in viewer.table.all(Seat)}
    return {"names": json.dumps(names, ensure_ascii=False), "redrawn": viewer.table.version(ON_ANY_CARD)}


def _latest(viewer: Viewer, most: int, **filters: object) -> list[Card]:
    """One query serves every player, unless cards for others would leave this one short."""
    seat = viewer.seat
    cards = _latest_for(viewer.table, seat.is_mc, most, **filters)
    seen = [card for card in cards if card.visible_to(seat)]
    if len(seen) < len(cards) == most:
        own = Card.objects.visible_to(seat).filter(**filters).select_related("revision")
        return viewer.table.read(own.order_by("-ref")[:most])
    return seen


@derived
def _latest_for(table: Table, /, mc: bool, most: int, **filters: object) -> list[Card]:
    cards = table.query(Card).filter(**filters).order_by("-ref")
    return table.read((cards if mc else cards.exclude(audience=Audience.MC))[:most])


PAUSE = Part("pause", "table/pause.html", [Topic.CAMPAIGN], shared=True)
NEXT_GAME = Part("next-game", "chronique/next_game.html", [Topic.NEXT_GAME], shared=True)

PARTS = (
    NEXT_GAME,
    Part("names", "table/names.html", [Topic.SEAT_NAMES, *ON_ANY_CARD], context=_names, shared=True),
    Part(
        "pool",
        "gifts/pool.html",
        [Topic.POOL],
        [Topic.ROSTER],
        lambda viewer: {"items": viewer.table.pool},
    ),
    Part("safety", "table/safety.html", [Topic.CAMPAIGN], shared=True),
    Rows(
        "facts",
        partial(_latest, most=SHOWN_FACTS, established=True),
        Piece(
            "fact-{}",
            "table/fact.html",
            own=[Topic.PJ_NAME],
            context=lambda _viewer, card: {"answers": [each for each in questions_of(card) if each.answer]},
        ),
        [Topic.FACTS],
        shared=True,
    ),
)
