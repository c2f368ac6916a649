"""A seat's page for its data, the import of a PJ or a pack, and the campaign's deletion."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from sheets.actions.campaigns import delete_campaign
from sheets.archive.document import open_archive
from sheets.archive.import_parts import import_part
from sheets.archive.markdown import pending
from sheets.archive.parts import Report
from sheets.forms.archive import DeleteForm, ImportPackForm, ImportPartForm
from sheets.forms.fields import Form
from sheets.limits import CAMPAIGN_FILE, PART_FILE
from sheets.models import PJ, Seat
from sheets.views.access import mc_only, public, seated, shows_then_acts
from sheets.views.gestures import key_of
from sheets.views.navigation import sent_by_script
from sheets.views.pages import seat_page


@shows_then_acts
def _import(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return redirect("data", seat.slug)
    form = _import_form(seat)(request.POST, request.FILES)
    most = CAMPAIGN_FILE if seat.is_mc else PART_FILE
    if form.is_valid():
        with form.refusals(), open_archive(form.cleaned_data["file"], most_bytes=most) as document:
            report = import_part(seat, key_of(request), document)
            if report.pj:
                return redirect("play", seat.slug, report.pj.ref)
            seat.campaign.refresh_from_db()
            return _data_page(request, seat, report=report)
    return _data_page(request, seat, form)


import_file = seated(_import)
# The same, at an address where `hosting.intake` lets in a pack with all its pictures.
import_large_file = mc_only(_import)


def _import_form(seat: Seat) -> type[Form]:
    return ImportPackForm if seat.is_mc else ImportPartForm


@mc_only
@shows_then_acts
def delete(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = DeleteForm(request.POST if request.method == "POST" else None, campaign=seat.campaign)
    if form.is_valid():
        delete_campaign(seat)
        pending.discard(seat)
        # The seat's page cannot show the answer in place: its live feed has just ended.
        if sent_by_script(request):
            return redirect("deleted")
        return render(request, "archive/deleted.html", {"name": seat.campaign.name})
    return seat_page(request, seat, "archive/delete.html", {"form": form}, status=422 if form.errors else 200)


@public
def deleted(request: HttpRequest) -> HttpResponse:
    return render(request, "archive/deleted.html")


def _data_page(
    request: HttpRequest, seat: Seat, form: Form | None = None, report: Report | None = None
) -> HttpResponse:
    pjs = [pj for pj in PJ.objects.filter(campaign=seat.campaign, present=1) if seat.controls(pj)]
    context = {"pjs": pjs, "form": form or _import_form(seat)(), "report": report}
    return seat_page(request, seat, "archive/data.html", context, status=422 if form else 200)


data = seated(_data_page)
