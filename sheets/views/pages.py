from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.models import Seat
from sheets.models.table import Table
from sheets.screens.screen import Screen
from sheets.views.access import seats_of
from sheets.views.links import shared_base
from sheets.views.returning import names_address


def seat_page(
    request: HttpRequest,
    seat: Seat,
    template: str,
    context: Mapping[str, object] | None = None,
    *,
    screen: Screen | None = None,
    status: int = 200,
) -> HttpResponse:
    """A whole page of a seat, with what `seat.html` needs for its menu, its X card and its live feed."""
    screen = screen or Screen(Table(seat.campaign), seat)
    common = {
        "seat": seat,
        "campaign": screen.table.campaign,
        "shared_base": shared_base(request, seat.campaign),
        "screen": screen,
        "part": screen.part,
        "other_seats": seats_of(request).filter(campaign=seat.campaign).exclude(pk=seat.pk),
        "names_address": names_address(request, seat.campaign),
    }
    return render(request, template, {**common, **(context or {})}, status=status)
