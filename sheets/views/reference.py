"""The rules, for anyone to read or print. Their tables are all computed by `rules`."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.bands import THRESHOLDS, Band, band_odds, odds
from rules.book import basic_moves, mc_moves
from rules.character import HINTS, USUAL_RANGE
from rules.damage import damage_dice
from rules.dice import Formula
from rules.house import HouseRules
from sheets.views.access import public
from sheets.views.library.previews import Shown

THROWS = 36
_BONUSES = range(-3, 7)


@dataclass(frozen=True)
class Share:
    """A band's part of a bar, counted in throws of two dice."""

    band: str
    start: int
    throws: int
    per_cent: int


@dataclass(frozen=True)
class Chances:
    bonus: int
    shares: list[Share]
    smashing: int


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


def odds_chart() -> list[Chances]:
    chart = []
    for bonus in _BONUSES:
        shares, start = [], 0
        for band, chance in zip((Band.MISS, Band.PARTIAL, Band.FULL), band_odds(bonus), strict=True):
            shares.append(Share(band.value, start, int(THROWS * chance), round(100 * chance)))
            start += shares[-1].throws
        chart.append(Chances(bonus, shares, round(100 * odds(bonus, THRESHOLDS[Band.SMASHING]))))
    return chart


def damage_table() -> list[tuple[int, Formula]]:
    return [(sol, damage_dice(sol)) for sol in USUAL_RANGE]
