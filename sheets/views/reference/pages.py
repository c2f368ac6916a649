from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.bands import Band
from rules.book import basic_moves, mc_moves
from rules.character import HINTS
from rules.house import HouseRules
from sheets.views.access import public
from sheets.views.library.previews import Shown
from sheets.views.reference.figures import damage_table, odds_chart


@public
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "hints": HINTS,
        "bands": {band.name: band.label for band in Band},
        "odds": odds_chart(),
        "damage": damage_table(),
        "moves": [Shown(move) for move in basic_moves()],
        "mc_moves": mc_moves(),
        "house": HouseRules(),
    }
    return render(request, "reference/rules.html", context)
