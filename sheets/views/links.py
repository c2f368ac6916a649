"""A link to a recap, a page or a card opens for anyone at that table, in their own seat."""

from django.db.models import Q
from django.http import HttpRequest

from sheets.models import Campaign, Seat
from sheets.views.devices import device_of

# By name, the routes that may be asked for under the campaign's slug, or under someone else's seat.
SHARED_ROUTES = {"recap", "chronique", "next-game-file", "history", "carnet", "page", "card"}
# A page that has lost its seat must learn it, and not be fed another's fragments.
_SENT_BY_A_PAGE = ("HX-Request", "Tablee-Screen", "Tablee-Fragment")


def own_address(request: HttpRequest, slug: str) -> str | None:
    """The same link in this device's seat at that table. Whether it leads anywhere is for that seat to see."""
    route = request.resolver_match and request.resolver_match.url_name
    if request.method != "GET" or route not in SHARED_ROUTES:
        return None
    if any(header in request.headers for header in _SENT_BY_A_PAGE):
        return None
    table = Q(campaign__in=Campaign.objects.filter(slug=slug))
    table |= Q(campaign__in=Seat.objects.filter(slug=slug).values("campaign"))
    held = Seat.objects.filter(table, removed=False, sign_ins__device=device_of(request).digest)
    own = held.order_by("-is_mc", "ref").first()
    return request.get_full_path().replace(f"/t/{slug}/", f"/t/{own.slug}/", 1) if own else None
