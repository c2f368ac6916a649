"""A whole campaign from its file. The page's script is told of progress by a line of JSON at a time."""

import json
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache

from sheets.archive.document import open_archive
from sheets.archive.import_campaign import importing
from sheets.forms.archive import ImportCampaignForm
from sheets.limits import CAMPAIGN_FILE
from sheets.models import Seat
from sheets.views.access import mc_only, public, shows_then_acts
from sheets.views.devices import device_of
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page

LINES = "application/x-ndjson"
# Compression, or a proxy's buffer, would hold every line back until the last.
_UNBUFFERED = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}


@public
@never_cache
@shows_then_acts
def campaign(request: HttpRequest) -> HttpResponseBase:
    form = (
        ImportCampaignForm(request.POST, request.FILES) if request.method == "POST" else ImportCampaignForm()
    )
    if form.is_bound and request.headers.get("Accept") == LINES:
        lines = _lines(request, form, translation.get_language())
        return StreamingHttpResponse(lines, content_type=LINES, headers=_UNBUFFERED)
    for step in _steps(request, form):
        if isinstance(step, Seat):
            return redirect(_landing(step))
    context = {"form": form, "megabytes": CAMPAIGN_FILE // 10**6}
    return render(request, "archive/import.html", context, status=422 if form.errors else 200)


@mc_only
def imported(request: HttpRequest, seat: Seat) -> HttpResponse:
    return seat_page(request, seat, "archive/imported.html")


def _steps(request: HttpRequest, form: ImportCampaignForm) -> Iterator[float | Seat]:
    """Ends with the MC's seat, or else leaves the reason on the form."""
    if form.is_valid():
        file = form.cleaned_data["file"]
        with form.refusals(), open_archive(file, most_bytes=CAMPAIGN_FILE) as document:
            yield from importing(document, device_of(request), key_of(request))


def _lines(request: HttpRequest, form: ImportCampaignForm, language: str | None) -> Iterator[str]:
    with translation.override(language):
        for step in _steps(request, form):
            yield json.dumps({"go": _landing(step)} if isinstance(step, Seat) else {"done": step}) + "\n"
        for errors in form.errors.values():
            yield json.dumps({"error": str(errors[0])}) + "\n"


def _landing(seat: Seat) -> str:
    return reverse("imported", args=[seat.slug])
