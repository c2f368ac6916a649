"""« J’ai déjà une place »: the players' names, then the wait for an answer.

These pages have the invitation's address and a query. Opened in another browser, they lead to the names.
"""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from sheets.actions import claims
from sheets.actions.refusals import NotYours, Refusal
from sheets.forms.entrance import LinkForm
from sheets.models import Campaign, Claim, Seat
from sheets.models.claim import LIFETIME
from sheets.models.seat import names_told_apart
from sheets.models.tokens import digest
from sheets.views.access import seats_of
from sheets.views.devices import device_of
from sheets.views.errors import error_page

# The invitation that a device came to a seat by. A player's pages may name no other.
_CAME_BY = "tablee_invitation"
_CAME_BY_AGE = 30 * 24 * 3600


def to_seat(seat: Seat, token: str) -> HttpResponse:
    """The invitation now leads straight there, so that seat's pages must lead back to the names."""
    table = reverse("table", args=[seat.slug])
    response = redirect(table)
    response.set_cookie(_CAME_BY, token, _CAME_BY_AGE, path=table, httponly=True, samesite="Lax")
    return response


def names_address(request: HttpRequest, campaign: Campaign) -> str:
    """For a device that has taken a new seat by mistake, as long as its invitation holds."""
    token = request.COOKIES.get(_CAME_BY)
    return _address(token, "back") if token and token == campaign.invitation else ""


def follow_claim(request: HttpRequest, token: str) -> HttpResponse | None:
    """What became of this device's last request, if that is what it came for. The invitation may be dead."""
    made = Claim.objects.filter(device=device_of(request).digest, invitation=digest(token))
    claim = made.select_related("seat", "campaign").order_by("pk").last()
    if claim is None:
        return None
    if request.method == "POST":
        if "withdraw" not in request.POST:
            return None
        with suppress(NotYours, Refusal):
            claims.withdraw_claim(claim.seat, None, device=device_of(request))
        return redirect(_address(token, "back"))
    if shown := request.headers.get("Tablee-Shown"):
        unchanged = claim.waits and shown == claim.code
        return HttpResponse(status=204, headers={} if unchanged else {"Tablee-Outcome": "1"})
    if not (claim.waits or "wait" in request.GET):
        return None
    if seats_of(request).filter(pk=claim.seat_id).exists():
        return redirect("table", claim.seat.slug)
    if claim.waits and "wait" not in request.GET:
        return redirect(_address(token, "wait"))
    context = {
        "claim": claim,
        "token": token,
        "invited": claim.campaign.invitation == token,
        "who": names_told_apart(claim.campaign.seat_set.all()).get(claim.seat_id),
        "minutes": LIFETIME.seconds // 60,
        "link_form": LinkForm(),
    }
    return render(request, "entrance/waiting.html", context)


def names(request: HttpRequest, campaign: Campaign, problem: str = "") -> HttpResponse:
    seats = list(campaign.seat_set.filter(removed=False))
    context = {
        "name": campaign.name,
        "token": campaign.invitation,
        "players": [seat for seat in seats if not seat.is_mc],
        "names": names_told_apart(seats),
        "problem": problem,
        "link_form": LinkForm(),
    }
    return render(request, "entrance/names.html", context, status=422 if problem else 200)


def ask(request: HttpRequest, campaign: Campaign, token: str) -> HttpResponse:
    players = {str(seat.ref): seat for seat in campaign.seat_set.filter(removed=False, is_mc=False)}
    try:
        seat = players.get(request.POST["seat"])
        if seat is None:
            raise NotYours
        if seats_of(request).filter(pk=seat.pk).exists():
            return redirect("table", seat.slug)
        claims.claim_seat(seat, None, invitation=token, device=device_of(request))
    except NotYours:
        return names(request, campaign, _("Cette place n’est plus dans la liste. La voici à jour."))
    except claims.TooManyClaims as refusal:
        response = error_page(request, 429, str(refusal))
        response["Retry-After"] = refusal.seconds
        return response
    except Refusal as refusal:
        return names(request, campaign, str(refusal))
    return redirect(_address(token, "wait"))


def _address(token: str, page: str) -> str:
    return f"{reverse('invitation', args=[token])}?{page}=1"
