"""The MC sees every seat and PJ. A player sees their own seat."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from sheets.actions import presence
from sheets.hosting.addresses import local_only, public_base
from sheets.models import PJ, Link, Seat, SignIn
from sheets.screens.screen import Screen
from sheets.screens.table import Table
from sheets.views.access import seated
from sheets.views.devices import device_of
from sheets.views.pages import seat_page


@dataclass(frozen=True)
class Place:
    seat: Seat
    pjs: list[PJ]
    devices: list[SignIn]
    links: int
    connected: bool


@dataclass(frozen=True)
class Problem:
    """Why a change was refused. `renaming` is the seat whose new name, `typed`, is at fault."""

    message: str
    renaming: int | None = None
    typed: str = ""


@seated
@require_safe
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    return seats_page(request, seat)


def seats_page(request: HttpRequest, seat: Seat, problem: Problem | None = None) -> HttpResponse:
    table = Table(seat.campaign)
    shown = [each for each in table.seats.values() if not each.removed] if seat.is_mc else [seat]
    context: dict[str, object] = {
        "places": _places(table, shown),
        "this_device": device_of(request).digest,
        "problem": problem,
    }
    if seat.is_mc:
        token, base = seat.campaign.invitation, public_base(request)
        context |= {
            "invitation": token and base + reverse("invitation", args=[token]),
            "local_only": local_only(base),
            "several_mcs": sum(each.is_mc for each in shown) > 1,
            "cast": [
                (pj, table.seats.get(pj.seat_id or 0), table.seats.get(pj.lent_to_id or 0))
                for pj in (*table.party, *table.reserve)
            ],
        }
    status = 422 if problem else 200
    return seat_page(request, seat, "seating/seats.html", context, screen=Screen(table, seat), status=status)


def _places(table: Table, seats: list[Seat]) -> list[Place]:
    devices = defaultdict(list)
    for device in SignIn.objects.filter(seat__in=seats).order_by("pk"):
        devices[device.seat_id].append(device)
    links = dict(Link.objects.filter(seat__in=seats).values_list("seat").annotate(Count("pk")))
    connected = presence.connected(table.campaign)
    return [
        Place(seat, table.played_by(seat), devices[seat.pk], links.get(seat.pk, 0), seat.ref in connected)
        for seat in seats
    ]
