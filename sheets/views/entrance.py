"""The way in: the home page, an invitation, a personal link. A GET here never changes anything."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from sheets.actions import seats
from sheets.actions.demo import create_demo
from sheets.actions.refusals import NotYours
from sheets.forms.entrance import CampaignForm, JoinForm, LinkForm, PassphraseForm
from sheets.hosting import demos
from sheets.models import Campaign, Link, Seat
from sheets.models.tokens import digest
from sheets.views import returning
from sheets.views.access import public, seated, seats_of, shows_then_acts
from sheets.views.devices import device_of
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page


def _home(request: HttpRequest, form: CampaignForm | None = None) -> HttpResponse:
    """With a `form`, it was refused."""
    context = {"form": form or CampaignForm(), "seats": seats_of(request).order_by("-campaign_id", "ref")}
    context["link_form"] = LinkForm()
    return render(request, "entrance/home.html", context, status=422 if form else 200)


home = public(never_cache(_home))


@public
@never_cache
@shows_then_acts
def create(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    form = CampaignForm(request.POST)
    if form.is_valid():
        name, device = form.cleaned_data["name"], device_of(request)
        return redirect("table", seats.create_campaign(name=name, device=device, key=key_of(request)).slug)
    return _home(request, form)


@public
@shows_then_acts
def demo(request: HttpRequest) -> HttpResponse:
    """A device has one demo at a time, and every seat in it."""
    if request.method != "POST":
        return redirect("home")
    mc = seats_of(request).filter(campaign__demo=True, is_mc=True).first()
    if mc is None:
        if not PassphraseForm(request.POST).is_valid():
            form = CampaignForm(request.POST)
            form.fields["name"].required = False
            return _home(request, form)
        cast = [seat for _, seat in create_demo()]
        for seat in cast:
            seats.enter(seat, None, device=device_of(request), link=None)
        mc = cast[0]
    return redirect("sides", mc.slug)


@seated
def sides(request: HttpRequest, seat: Seat) -> HttpResponse:
    mine = seats_of(request).filter(campaign=seat.campaign).prefetch_related("pjs")
    return seat_page(request, seat, "entrance/sides.html", {"seats": mine, "days": demos.DAYS})


@public
@never_cache
@shows_then_acts
def open_link(request: HttpRequest) -> HttpResponse:
    """For an installed app, which has no address bar, and for a link that bears a former address."""
    form = LinkForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        status = 422 if form.is_bound else 200
        return render(request, "entrance/paste.html", {"link_form": form}, status=status)
    route, token = form.cleaned_data["link"]
    if not route:
        route = "invitation" if Campaign.objects.filter(invitation=token).exists() else "link"
    return redirect(route, token)


@public
@never_cache
@shows_then_acts
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if followed := returning.follow_claim(request, token):
        return followed
    campaign = Campaign.objects.filter(invitation=token).first()
    if campaign is None:
        return _dead_link(request)
    if "seat" in request.POST:
        return returning.ask(request, campaign, token)
    if request.method != "POST" and request.GET.keys() & {"back", "wait"}:
        return returning.names(request, campaign)
    return _join(request, campaign, token)


def _join(request: HttpRequest, campaign: Campaign, token: str) -> HttpResponse:
    namesake = None
    mine = list(seats_of(request).filter(campaign=campaign))
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.refusals():
            try:
                seat = seats.join(
                    invitation=token,
                    name=form.cleaned_data["name"],
                    device=device_of(request),
                    key=key_of(request),
                    ask=form.cleaned_data["ask"],
                )
                return returning.to_seat(seat, token)
            except seats.Namesake as found:
                namesake = found
            except NotYours:
                return _dead_link(request)
    # A player who comes back by the link in the group's chat goes straight to their sheet.
    if not form.is_bound and len(mine) == 1 and not mine[0].is_mc:
        return returning.to_seat(mine[0], token)
    context = {
        "name": campaign.name,
        "form": form,
        "seats": mine,
        "namesake": namesake,
        "link_form": LinkForm(),
    }
    return render(request, "entrance/invitation.html", context, status=422 if form.is_bound else 200)


@public
@never_cache
@shows_then_acts
def link(request: HttpRequest, token: str) -> HttpResponse:
    found = Link.objects.filter(digest=digest(token), seat__removed=False).first()
    if found is None:
        return _dead_link(request)
    seat = found.seat
    if not seats_of(request).filter(pk=seat.pk).exists():
        if request.method != "POST":
            return render(request, "entrance/link.html", {"name": seat.campaign.name, "who": seat.name})
        try:
            seats.enter(seat, None, device=device_of(request), link=found)
        except NotYours:
            return _dead_link(request)
    return redirect("table", seat.slug)


def _dead_link(request: HttpRequest) -> HttpResponse:
    """Nothing remembers an old token, so the device is offered all its seats, and learns nothing else."""
    mine = seats_of(request).order_by("-campaign_id", "ref")
    if not mine:
        raise Http404
    # Either status counts as a wrong token for the rate limit.
    status = 404 if request.method == "POST" else 410
    return render(request, "entrance/dead_link.html", {"seats": mine, "link_form": LinkForm()}, status=status)
