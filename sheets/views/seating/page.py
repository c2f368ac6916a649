"""The MC sees every seat and PJ. A player sees their own seat."""

from dataclasses import dataclass

from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from sheets import limits
from sheets.actions import presence
from sheets.hosting.addresses import public_base
from sheets.hosting.reach import reach_of
from sheets.models import Link, Seat, SignIn
from sheets.models.seat import names_told_apart
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.views.access import seated
from sheets.views.devices import device_of
from sheets.views.links import public_link
from sheets.views.pages import seat_page


@dataclass(frozen=True)
class Refused:
    """Why a change was refused. `renaming` is the seat whose new name, `typed`, is at fault."""

    message: str
    renaming: int | None = None
    typed: str = ""


@seated
def seats(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown = request.headers.get("Tablee-Shown")
    if shown and shown == _version(request, Table(seat.campaign), _connected(seat)):
        return HttpResponse(status=204)
    return seats_page(request, seat)


def seats_page(request: HttpRequest, seat: Seat, problem: Refused | None = None) -> HttpResponse:
    table = Table(seat.campaign)
    standing = [each for each in table.seats.values() if not each.removed]
    # Numbered for this page, and not saved.
    for pk, name in names_told_apart(standing).items():
        table.seats[pk].name = name
    shown = [each for each in standing if seat.is_mc or each == seat]
    connected = _connected(seat)
    by_ref = {str(each.ref): each for each in shown}
    context: dict[str, object] = {
        "holders": shown,
        "party": table.party,
        "reserve": table.reserve if seat.is_mc else [],
        "sign_ins": list(SignIn.objects.filter(seat__in=shown).order_by("pk")),
        "link_counts": dict(Link.objects.filter(seat__in=shown).values_list("seat").annotate(Count("pk"))),
        "most_links": limits.LINKS_PER_SEAT,
        "connected": connected,
        "this_device": device_of(request).digest,
        "problem": problem,
        "version": _version(request, table, connected),
        "already": "already" in request.GET,
        "revoked": by_ref.get(request.GET.get("revoked", "")),
        "numbered": by_ref.get(request.GET.get("numbered", "")),
    }
    if seat.is_mc and (token := seat.campaign.invitation):
        context["address"] = public_link(request, "invitation", token)
    return seat_page(request, seat, "seating/seats.html", context, status=422 if problem else 200)


def _version(request: HttpRequest, table: Table, connected: list[int]) -> str:
    """Changes when the page would."""
    version = table.version([Topic.ROSTER, Topic.SEATS, Topic.SEAT_NAMES])
    base = public_base(request)
    return "-".join(map(str, [version, *sorted(connected), reach_of(base), base]))


def _connected(viewer: Seat) -> list[int]:
    return presence.connected(viewer.campaign) if viewer.is_mc else []
