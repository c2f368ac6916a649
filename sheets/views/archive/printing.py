"""Pages made for paper."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.book import basic_moves
from rules.house import HouseRules
from rules.moves import Move
from sheets.models import PJ, Seat
from sheets.models.library import basic_move, in_order, playable
from sheets.models.lien import liens_of
from sheets.models.table import Table
from sheets.screens.panels import hints
from sheets.views.access import controlled_pj, public, seated
from sheets.views.reference import damage_table


@seated
def sheet(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    offered, carried = in_order(table.moves(who), who), _carried(table, who)
    own = {
        "pj": who,
        "campaign": seat.campaign,
        "items": table.items(who),
        "carried": carried,
        "boons": table.boons(who),
        "etats": who.etats.filter(present=1),
        "liens": liens_of(table, who),
        "archetypes": table.archetypes_of(who),
    }
    theirs = {row.move_id for row in table.library if row.belongs_to(who)}
    # The Moves that the whole table has are on a page of their own.
    in_full = {move.id: move for move in offered if move.id in theirs}
    in_full |= {move.id: move for move in carried.values() if not basic_move(move.id)}
    offered.sort(key=lambda move: (move.id not in theirs, basic_move(move.id) is not None))
    return _sheet(request, table.house, offered, in_full=in_full.values(), **own)


def _carried(table: Table, pj: PJ) -> dict[str, Move]:
    return {move.id: move for item in table.items(pj) if (move := table.move(item.move))}


@public
def blank_sheet(request: HttpRequest) -> HttpResponse:
    return _sheet(request, HouseRules(), basic_moves(), pj=None, items=[])


def _sheet(request: HttpRequest, house: HouseRules, moves: Iterable[Move], **own: object) -> HttpResponse:
    context = {"hints": hints(house), "moves": moves, "damage": damage_table(), **own}
    return render(request, "print/sheet.html", context)


@seated
def moves(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The MC gets every Move in play; a player, those of their own PJs."""
    table = Table(seat.campaign)
    if seat.is_mc:
        own = {move.id: move for move in table.moves(None)}
    else:
        pjs = table.played_by(seat)
        # A newcomer has no PJ yet, and a blank one has just the Moves that everyone has.
        own = {move.id: move for pj in pjs or [PJ()] for move in playable(table.library, pj)}
        own |= {move.id: move for pj in pjs for move in _carried(table, pj).values()}
    known = table.all(PJ) if seat.is_mc else table.party
    terms = {row.move_id: (row.owners(known), row.on_request) for row in table.library}
    return _moves(request, own.values(), campaign=seat.campaign, terms=terms)


@public
def the_basic_moves(request: HttpRequest) -> HttpResponse:
    return _moves(request, basic_moves(), campaign=None, terms={})


def _moves(request: HttpRequest, own: Iterable[Move], **context: object) -> HttpResponse:
    return render(request, "print/moves.html", {"moves": own, "basic_moves": basic_moves(), **context})
