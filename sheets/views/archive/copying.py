from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sheets.archive.copying import copy_campaign
from sheets.forms.entrance import CampaignForm
from sheets.models import Seat
from sheets.views.access import mc_only, shows_then_acts
from sheets.views.devices import device_of
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page


@mc_only
@shows_then_acts
def copy(request: HttpRequest, seat: Seat) -> HttpResponse:
    """`views.guards` holds it to the rules of any new campaign."""
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.refusals():
            name, device = form.cleaned_data["name"], device_of(request)
            return redirect("table", copy_campaign(seat, name=name, device=device, key=key_of(request)).slug)
    return seat_page(request, seat, "archive/copy.html", {"form": form}, status=422 if form.errors else 200)
