"""A whole campaign from its file."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from sheets.archive.document import open_archive
from sheets.archive.import_campaign import importing
from sheets.forms.archive import ImportCampaignForm
from sheets.limits import CAMPAIGN_FILE
from sheets.models import Seat
from sheets.views.access import mc_only, public, shows_then_acts
from sheets.views.archive.progress import follow
from sheets.views.devices import device_of
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page


@public
@never_cache
@shows_then_acts
def campaign(request: HttpRequest) -> HttpResponseBase:
    form = (
        ImportCampaignForm(request.POST, request.FILES) if request.method == "POST" else ImportCampaignForm()
    )
    if answer := follow(request, form, _steps(request, form)):
        return answer
    context = {"form": form, "megabytes": CAMPAIGN_FILE // 10**6}
    return render(request, "archive/import.html", context, status=422 if form.errors else 200)


@mc_only
def imported(request: HttpRequest, seat: Seat) -> HttpResponse:
    return seat_page(request, seat, "archive/imported.html")


def _steps(request: HttpRequest, form: ImportCampaignForm) -> Iterator[float | str]:
    if form.is_valid():
        file = form.cleaned_data["file"]
        with form.refusals(), open_archive(file, most_bytes=CAMPAIGN_FILE) as document:
            for step in importing(document, device_of(request), key_of(request)):
                yield reverse("imported", args=[step.slug]) if isinstance(step, Seat) else step
