"""Pages made for paper."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.book import basic_moves
from rules.house import HouseRules
from rules.moves import Move
from sheets.models import PJ, Campaign, Seat
from sheets.models.library import playable
from sheets.models.table import Table
from sheets.screens.panels import hints
from sheets.views.access import controlled_pj, public, seated
from sheets.views.reference import damage_table


@seated
def sheet(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    own = {"pj": who, "items": table.items(who), "boons": table.boons(who), "campaign": seat.campaign}
    return _sheet(request, table.house, table.moves(who), **own)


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
    # A newcomer has no PJ yet, and a blank one has just the Moves that everyone has.
    players = [None] if seat.is_mc else table.played_by(seat) or [PJ()]
    own = {move.id: move for pj in players for move in playable(table.library, pj)}
    return _moves(request, own.values(), seat.campaign)


@public
def the_basic_moves(request: HttpRequest) -> HttpResponse:
    return _moves(request, basic_moves())


def _moves(request: HttpRequest, own: Iterable[Move], campaign: Campaign | None = None) -> HttpResponse:
    context = {"moves": own, "basic_moves": basic_moves(), "campaign": campaign}
    return render(request, "print/moves.html", context)
