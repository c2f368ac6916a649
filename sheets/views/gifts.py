"""The panels that give, take from the pool, and hand out loot."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from sheets.actions import gifts
from sheets.forms.gifts import GiftForm, LootForm
from sheets.models import PJ, Seat
from sheets.models.table import Table
from sheets.views.access import controlled_pj, mc_only, seated
from sheets.views.gestures import runs


@seated
def giving(request: HttpRequest, seat: Seat, pj: int | None) -> HttpResponse:
    """`?item=5` or `?money=1` says what was tapped."""
    table = Table(seat.campaign)
    giver = None if pj is None else controlled_pj(table, seat, pj)
    items = [item for item in (table.items(giver) if giver else table.pool) if item.quantity]
    tapped = [item for item in items if str(item.ref) == request.GET.get("item")]
    context = {
        "giver": giver,
        "tapped": tapped,
        "others": [item for item in items if item not in tapped],
        "money": (giver or table.campaign).money,
        "money_first": "money" in request.GET,
        "receivers": [
            each for each in _receivers(table, seat) if each != giver and (giver or seat.controls(each))
        ],
    }
    return render(request, "gifts/giving.html", context)


@mc_only
def looting(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "gifts/looting.html", {"receivers": _receivers(Table(seat.campaign), seat)})


def _receivers(table: Table, seat: Seat) -> list[PJ]:
    return [*table.living, *(pj for pj in table.reserve if seat.is_mc and not pj.dead)]


give = seated(runs(gifts.give, GiftForm))

urlpatterns = [
    path("pj-<int:pj>-giving", giving, name="giving"),
    path("pj-<int:pj>-give", give, name="give"),
    path("pool-giving", giving, {"pj": None}, name="pool-giving"),
    path("pool-give", give, {"pj": None}, name="pool-give"),
    path("looting", looting, name="looting"),
    path("loot", mc_only(runs(gifts.give_loot, LootForm)), name="loot"),
]
