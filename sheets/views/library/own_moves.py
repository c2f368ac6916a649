"""A player arranges their Moves, and takes the gear of a rôle that they picked late."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.actions import outfitting
from sheets.actions.own_moves import arrange_moves
from sheets.models import Entry, Seat
from sheets.models.table import Table
from sheets.screens.own_moves import everyday_moves
from sheets.views.access import controlled_pj, seated
from sheets.views.gestures import Gesture, acts, runs

outfit = seated(runs(outfitting.outfit))


@seated
def order(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    return render(request, "player/order.html", {"pj": who, "moves": everyday_moves(table, who)})


@seated
@acts
def arrange(gesture: Gesture, pj: int) -> Entry | None:
    moves = gesture.request.POST.get("moves", "").split()
    return arrange_moves(gesture.seat, gesture.key, pj=pj, moves=moves)
