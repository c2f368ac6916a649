"""The panels that make a roll and correct one."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from sheets.models import Card, Item, Seat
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
def item_panel(request: HttpRequest, seat: Seat, item: int) -> HttpResponse:
    """The Move that an item carries, with that item named."""
    table = Table(seat.campaign)
    used = table.adopt(get_object_or_404(table.query(Item), ref=item, present=1))
    pj = used.holder
    if not (pj and seat.controls(pj)):
        raise Http404
    move = table.move(used.move)
    if move is None or move.ends_session:
        return render(request, "panel/lost_move.html", {"item": used})
    panel = replace(panel_for(table, seat, pj, move, fetched=True), item=used)
    return render(request, "panel/move.html", {"panel": panel})


@seated
def free_roll_panel(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    return render(request, "panel/free_roll.html", {"pj": controlled_pj(Table(seat.campaign), seat, pj)})


@seated
def correction(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    table = Table(seat.campaign)
    found = table.adopt(get_object_or_404(Card.objects.visible_to(seat), ref=card, kind=Rolled.kind))
    if not found.pj or not seat.controls(found.pj):
        raise Http404
    return render(
        request, "panel/correction.html", {"fix": Correction(table, found, seat.is_mc), "card": found}
    )
