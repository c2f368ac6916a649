"""A link to a recap, a page or a card opens for anyone at that table, in their own seat."""

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse

from sheets.hosting.addresses import public_base
from sheets.models import Campaign, Seat
from sheets.views.devices import device_of

# By name, the routes that may be asked for under the campaign's slug, or under someone else's seat.
SHARED_ROUTES = {"recap", "chronique", "next-game-file", "history", "carnet", "page", "card"}


def is_navigation(request: HttpRequest) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("Accept", "")


def is_sent_by_a_page(request: HttpRequest) -> bool:
    return any(header in request.headers for header in ("HX-Request", "Tablee-Screen", "Tablee-Fragment"))


def public_link(request: HttpRequest, route: str, *args: str) -> str:
    """A whole address, as other people can open it."""
    return public_base(request) + reverse(route, args=args)


def shared_base(request: HttpRequest, campaign: Campaign) -> str:
    """What a link for the whole table starts with. It names no seat, and grants nothing."""
    return f"{public_base(request)}/t/{campaign.slug}/"


def own_address(request: HttpRequest, slug: str) -> str | None:
    """The same link in this device's seat at that table, which alone may learn if it leads anywhere."""
    route = request.resolver_match and request.resolver_match.url_name
    # A page that has lost its seat must learn it, and not be fed another's fragments.
    if request.method != "GET" or route not in SHARED_ROUTES or is_sent_by_a_page(request):
        return None
    table = Q(campaign__in=Campaign.objects.filter(slug=slug))
    table |= Q(campaign__in=Seat.objects.filter(slug=slug).values("campaign"))
    held = Seat.objects.filter(table, removed=False, sign_ins__device=device_of(request).digest)
    own = held.order_by("-is_mc", "ref").first()
    return request.get_full_path().replace(f"/t/{slug}/", f"/t/{own.slug}/", 1) if own else None
