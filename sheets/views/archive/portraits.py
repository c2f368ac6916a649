from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.cache import patch_cache_control

from sheets.actions.pictures import shrink
from sheets.actions.portraits import CONTENT_TYPE, set_portrait
from sheets.forms.archive import PortraitForm
from sheets.models import Portrait, Seat
from sheets.models.table import Table
from sheets.views.access import controlled_pj, seated, shows_then_acts
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page

_YEAR = 365 * 24 * 3600


@seated
def portrait(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    found = get_object_or_404(Portrait.objects.select_related("pj"), pj__campaign=seat.campaign, pj__ref=pj)
    # Players see a ready-made PJ only while they can pick it.
    if found.pj.in_reserve and not found.pj.present and not seat.is_mc:
        raise Http404
    response = HttpResponse(bytes(found.image), content_type=CONTENT_TYPE)
    if request.GET.get("v") == found.pj.portrait:
        patch_cache_control(response, private=True, max_age=_YEAR, immutable=True)
    return response


@seated
@shows_then_acts
def edit(request: HttpRequest, seat: Seat, pj: int) -> HttpResponse:
    who = controlled_pj(Table(seat.campaign), seat, pj)
    form = PortraitForm(request.POST, request.FILES) if request.method == "POST" else PortraitForm()
    removing = "remove" in request.POST
    form.fields["image"].required = not removing
    if form.is_valid():
        with form.refusals():
            image = None if removing else shrink(form.cleaned_data["image"])
            set_portrait(seat, key_of(request), pj=pj, image=image)
            return redirect("portrait-edit", seat.slug, pj)
    context = {"pj": who, "form": form}
    return seat_page(request, seat, "archive/portrait.html", context, status=422 if form.errors else 200)
