"""What a device may go on keeping for a seat: see `static/js/forget.js`."""

import re

from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse

from sheets.models import PJ, Boon, Card, Item, Seat
from sheets.views.access import seated

MOST_REFS = 200


@seated
def rights(request: HttpRequest, seat: Seat) -> HttpResponse:
    """`lost` has each `ref` asked about that the seat may not edit, whether or not such a row exists."""
    asked = {int(ref) for ref in request.GET.getlist("ref")[:MOST_REFS] if re.fullmatch(r"[0-9]{1,9}", ref)}
    lost = asked - _own(seat, asked) if asked and not seat.is_mc else set()
    return JsonResponse({"mc": seat.is_mc, "changed": seat.rights_changed, "lost": sorted(lost)})


def _own(seat: Seat, refs: set[int]) -> set[int]:
    pjs = PJ.objects.filter(Q(seat=seat) | Q(lent_to=seat))
    kinds = (
        pjs,
        Item.objects.filter(pj__in=pjs),
        Boon.objects.filter(pj__in=pjs),
        Card.objects.visible_to(seat).filter(pj__in=pjs),
    )
    return {ref for rows in kinds for ref in rows.filter(ref__in=refs).values_list("ref", flat=True)}
