"""The parts that the MC and the players both have, each filtered for who reads it."""

from functools import partial

from django.db.models import Q

from rules.book import basic_moves
from rules.moves import Move
from sheets.models import PJ, Audience, Card, CardKind, Clock, Seat, topics
from sheets.screens.parts import Part
from sheets.screens.questions import questions_of
from sheets.screens.table import Table

SHOWN_FACTS = 40
SHOWN_NOTES = 20


def sight(seat: Seat) -> int | None:
    """The `view` of a part that lists cards: all MCs see the same ones, and each player their own."""
    return None if seat.is_mc else seat.ref


def pause(table: Table) -> Part:
    return Part(table, "pause", "table/pause.html", (topics.CAMPAIGN,), dict)


def party(table: Table, seat: Seat, *, running: bool) -> list[Part]:
    """The list of PJs, and a part for each. `running` adds what the MC runs them with."""
    template = "mc/member.html" if running else "table/member.html"
    # A part within a part is sent alone when it changes. Its version is in its container's view.
    acted = {pj: _acted(table, pj) for pj in table.party if running}
    members = [
        Part(
            table,
            f"member-{pj.ref}",
            template,
            (topics.status(pj.ref), topics.sheet(pj.ref), topics.ROSTER, topics.LIBRARY),
            partial(_member, table, pj, acted.get(pj)),
            acted[pj].version if running else None,
        )
        for pj in table.party
    ]

    def context() -> dict[str, object]:
        return {"members": members, "running": running, "reserve": table.reserve if running else ()}

    inner = [*members, *acted.values()]
    view = running, *(part.version for part in inner)
    return [Part(table, "party", "table/party.html", (topics.ROSTER,), context, view), *inner]


def _acted(table: Table, pj: PJ) -> Part:
    return Part(
        table,
        f"acted-{pj.ref}",
        "mc/acted.html",
        (topics.activity(pj.ref), topics.ROSTER),
        lambda: {"pj": pj},
    )


def _member(table: Table, pj: PJ, acted: Part | None) -> dict[str, object]:
    player = table.player_of(pj)
    byline = [pj.role, pj.peuple, player.name if player and player.name != pj.name else ""]
    context: dict[str, object] = {"pj": pj, "player": player, "byline": [each for each in byline if each]}
    if acted:
        drawbacks = [pj.drawbacks, *(each.drawbacks for each in table.archetypes if each.applies_to(pj))]
        context |= {
            "acted": acted,
            "boons": table.boons[pj.pk],
            "items": [i for i in table.items[pj.pk] if i.munitions is not None or i.fiabilite is not None],
            "drawbacks": [each for each in drawbacks if each],
        }
    return context


def clocks(table: Table, *, running: bool) -> Part:
    def context() -> dict[str, object]:
        rows = Clock.objects.filter(campaign=table.campaign, present=1)
        return {"clocks": rows if running else rows.filter(revealed=True), "running": running}

    return Part(table, "clocks", "table/clocks.html", (topics.CLOCKS,), context, running)


def facts(table: Table, seat: Seat) -> Part:
    def context() -> dict[str, object]:
        cards = _latest(table, seat, Q(fact=True), SHOWN_FACTS)
        return {"facts": [(card, [q for q in questions_of(card) if q.answer]) for card in cards]}

    return Part(table, "facts", "table/facts.html", (topics.FACTS, topics.ROSTER), context, sight(seat))


def notes(table: Table, seat: Seat) -> Part:
    def context() -> dict[str, object]:
        cards = _latest(table, seat, Q(kind=CardKind.NOTE, undone=False), SHOWN_NOTES)
        return {"notes": cards, "is_mc": seat.is_mc, "Audience": Audience}

    return Part(table, "notes", "table/notes.html", (topics.NOTES, topics.ROSTER), context, sight(seat))


def safety(table: Table) -> Part:
    return Part(table, "safety", "table/safety.html", (topics.CAMPAIGN,), dict)


def session_end_context(table: Table) -> dict[str, object]:
    ending = table.cards.filter(kind=CardKind.SESSION_END, pending=True).first()
    return {"ending": ending, "move": ending and _session_end_move(table)}


def _session_end_move(table: Table) -> Move:
    return next(move for move in (*table.moves(None), *basic_moves()) if move.ends_session)


def _latest(table: Table, seat: Seat, condition: Q, most: int) -> list[Card]:
    cards = Card.objects.visible_to(seat).filter(condition).select_related("revision")
    return table.furnish(cards.order_by("-ref")[:most])
