"""This server's campaigns, on the host's page: finding one, going back in as its MC, starting another."""

from django.core.paginator import Paginator
from django.db.models import OuterRef, Prefetch, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from rules.text import fold
from sheets import limits
from sheets.actions import seats
from sheets.actions.refusals import NotYours
from sheets.models import Campaign, Entry, Seat
from sheets.views.access import only_acts, seats_of
from sheets.views.devices import device_of
from sheets.views.host.access import host_only

PER_PAGE = 10


def context(request: HttpRequest) -> dict[str, object]:
    """What `host/campaigns.html` shows. Real campaigns come first, the latest played at the top."""
    last_entry = Entry.objects.filter(campaign=OuterRef("pk"), number=OuterRef("last_entry"))
    campaigns = Campaign.objects.annotate(
        active_at=Coalesce(Subquery(last_entry.values("created_at")), "created_at")
    ).order_by("demo", "-active_at", "-pk")
    names = list(campaigns.values_list("pk", "name"))
    wanted = request.GET.get("q", "")[: limits.NAME].strip()
    # In Python, since SQLite compares neither accents nor their capitals.
    found = [pk for pk, name in names if fold(wanted) in fold(name)]
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    seated = Prefetch("seat_set", Seat.objects.filter(removed=False), to_attr="seats")
    return {
        "campaigns": list(campaigns.filter(pk__in=page.object_list).prefetch_related(seated)),
        "listing": page,
        "wanted": wanted,
        "searchable": bool(wanted) or len(names) > PER_PAGE,
    }


@host_only
@only_acts
def enter(request: HttpRequest, campaign: str) -> HttpResponse:
    """Sign this device in to the first MC's seat, unless it already holds an MC's seat there."""
    if held := seats_of(request).filter(campaign__slug=campaign, is_mc=True).first():
        return redirect("table", held.slug)
    mc = Seat.objects.filter(campaign__slug=campaign, is_mc=True, removed=False).first()
    if mc is None:
        raise Http404
    try:
        seats.enter(mc, None, device=device_of(request), link=None)
    except NotYours:
        raise Http404 from None
    return redirect("table", mc.slug)
