"""Pages made for paper."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.book import basic_moves
from rules.house import HouseRules
from rules.moves import Move
from sheets.models import PJ, Item, Seat
from sheets.models.library import basic_move, playable
from sheets.models.table import Table
from sheets.screens.panels import hints
from sheets.views.access import controlled_pj, public, seated
from sheets.views.library.previews import Shown
from sheets.views.reference import damage_table

# Lines are left blank up to this number, to be filled in by hand.
_GEAR_LINES = 11


@seated
@require_safe
def sheet(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    context = _sheet(who, table.house, table.items(who), table.moves(who))
    context |= {"campaign": seat.campaign, "boons": table.boons(who)}
    return render(request, "print/sheet.html", context)


@public
@require_safe
def blank_sheet(request: HttpRequest) -> HttpResponse:
    return render(request, "print/sheet.html", _sheet(None, HouseRules(), [], list(basic_moves())))


@seated
@require_safe
def moves(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The MC gets every Move in play; a player, those of their own PJs."""
    table = Table(seat.campaign)
    # A newcomer has no PJ yet, and a blank one has just the Moves that everyone has.
    players = [None] if seat.is_mc else table.played_by(seat) or [PJ()]
    own = {move.id: move for pj in players for move in playable(table.library, pj)}
    context = {"moves": _shown(own.values()), "campaign": seat.campaign}
    return render(request, "print/moves.html", context)


@public
@require_safe
def the_basic_moves(request: HttpRequest) -> HttpResponse:
    return render(request, "print/moves.html", {"moves": _shown(basic_moves())})


def _shown(own: Iterable[Move]) -> list[tuple[Shown, bool]]:
    """Each Move, and whether it is a basic one in the game's own words."""
    return [(Shown(move), move == basic_move(move.id)) for move in own]


def _sheet(pj: PJ | None, house: HouseRules, items: list[Item], own: list[Move]) -> dict[str, object]:
    values = pj.attributes if pj else {}
    return {
        "pj": pj,
        "attributes": [(code, values.get(code), hint) for code, hint in hints(house).items()],
        "items": items,
        "blank_lines": range(_GEAR_LINES - len(items)),
        "moves": own,
        "damage": damage_table(),
    }
