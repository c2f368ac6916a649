"""The ten rulings that a table may change. The MC edits them, and the players read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from rules.house import HouseRules
from sheets.actions.house import set_house_rules
from sheets.forms.house import HouseForm
from sheets.models import Seat
from sheets.views.access import seated, shows_then_acts
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page


@seated
@shows_then_acts
def house_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    house = seat.campaign.house
    form = HouseForm(request.POST if request.method == "POST" else None, house=house)
    if form.is_bound and not seat.is_mc:
        raise Http404
    if form.is_valid():
        with form.refusals():
            set_house_rules(seat, key_of(request), house=form.house)
            return redirect(f"{reverse('house-rules', args=[seat.slug])}?saved")
    context = {
        "form": form,
        "house": house,
        "usual": HouseRules(),
        "saved": "saved" in request.GET and not form.is_bound,
    }
    return seat_page(request, seat, "house/rules.html", context, status=422 if form.errors else 200)
