"""The routes of a sheet's colour, liens and charges, and the panels that add to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from sheets.actions import item_usage, liens, pjs
from sheets.forms import sheet as forms
from sheets.models import Seat
from sheets.models.lien import liens_of
from sheets.models.pj import GEAR_LABELS
from sheets.models.table import Table
from sheets.screens.sheet import moves_for_items
from sheets.views.access import controlled_pj, seated
from sheets.views.gestures import runs


@seated
def new_item(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    context = {"pj": who, "kinds": GEAR_LABELS, "moves": moves_for_items(table.moves(who, asked=seat.is_mc))}
    return render(request, "sheet/new_item.html", context)


@seated
def new_lien(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    table = Table(seat.campaign)
    who = controlled_pj(table, seat, pj)
    linked = [who, *(lien.other for lien in liens_of(table, who))]
    context = {"pj": who, "others": [other for other in table.party if other not in linked]}
    return render(request, "sheet/new_lien.html", context)


set_secret = seated(runs(liens.set_secret))

urlpatterns = [
    path("pj-<int:pj>-new-item", new_item, name="new-item"),
    path("pj-<int:pj>-new-lien", new_lien, name="new-lien"),
    path("pj-<int:pj>-lien", seated(runs(liens.add_lien, forms.NewLienForm)), name="add-lien"),
    path("lien-<int:lien>-secret", set_secret, {"secret": True}, name="secret-lien"),
    path("lien-<int:lien>-public", set_secret, {"secret": False}, name="public-lien"),
    path("pj-<int:pj>-colour", seated(runs(pjs.set_colour, forms.ColourForm)), name="colour"),
    path("item-<int:item>-usage", seated(runs(item_usage.set_usage, forms.UsageForm)), name="item-usage"),
    path("item-<int:item>-refill", seated(runs(item_usage.refill_item)), name="refill-item"),
]
