"""The rules, for anyone to read or print. Their tables are all computed by `rules`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.bands import THRESHOLDS, Band, band_odds, odds
from rules.book import basic_moves
from rules.character import USUAL_RANGE
from rules.damage import damage_dice
from rules.dice import Formula
from rules.house import HouseRules
from sheets.views.access import public

_BONUSES = range(-3, 7)


@public
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "bands": {band.name: band.label for band in Band},
        "odds": [(bonus, band_odds(bonus), odds(bonus, THRESHOLDS[Band.SMASHING])) for bonus in _BONUSES],
        "damage": damage_table(),
        "moves": basic_moves(),
        "house": HouseRules(),
    }
    return render(request, "reference/rules.html", context)


def damage_table() -> list[tuple[int, Formula]]:
    return [(sol, damage_dice(sol)) for sol in USUAL_RANGE]
