"""The panels that make a roll and correct one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from sheets.models import Card, Seat
from sheets.models.facts import Rolled
from sheets.models.table import Table
from sheets.screens.correction import Correction
from sheets.screens.player import panel_for
from sheets.views.access import controlled_pj, seated


@seated
def panel(request: HttpRequest, seat: Seat, pj: int, move_id: str) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    move = next((move for move in table.moves(who) if move.id == move_id), None)
    if move is None:
        raise Http404
    context = {"panel": panel_for(table, seat, who, move, fetched=True), "move": move, "pj": who}
    return render(request, "panel/move.html", context)


@seated
def correction(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    table = Table(seat.campaign)
    found = table.adopt(get_object_or_404(Card.objects.visible_to(seat), ref=card, kind=Rolled.kind))
    if not found.pj or not seat.controls(found.pj):
        raise Http404
    return render(
        request, "panel/correction.html", {"fix": Correction(table, found, seat.is_mc), "card": found}
    )
