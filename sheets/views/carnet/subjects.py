"""Choosing the page that a card stands on."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from sheets import limits
from sheets.actions.carnet import subjects
from sheets.actions.carnet.filings import about
from sheets.forms.carnet import FilingForm, NameForm
from sheets.models import Card, Page, Seat
from sheets.models.carnet import PageQuerySet
from sheets.models.facts import GardeQuestion, Rolled
from sheets.models.learned import filings_seen
from sheets.models.table import Table
from sheets.screens.carnet import pages_called
from sheets.screens.subjects import likely_pages, sayable_pages
from sheets.views.access import mc_only, seated
from sheets.views.carnet.reading import typed_in
from sheets.views.gestures import runs

_FIELD = re.compile(r"subject|blank-\d|card-(?P<card>\d{1,9})-[\w-]{1,30}|boon-\d{1,9}-name", re.ASCII)


def _choices(request: HttpRequest, table: Table, seat: Seat, pages: PageQuerySet) -> dict[str, object]:
    typed = typed_in(request, "name")
    found = pages_called(pages, typed) if typed else likely_pages(table, seat, pages)
    is_new = not Page.objects.called(typed, seat).exists()
    return {"pages": found, "new_name": typed if is_new and len(typed) <= limits.NAME else ""}


@seated
def offers(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For what is being typed in a `field`: one of a roll's form, of a card, or a garde's name."""
    field = _FIELD.fullmatch(request.GET.get("field", ""))
    context = _choices(request, Table(seat.campaign), seat, sayable_pages(seat))
    if not field or field[0].startswith("boon"):
        context["new_name"] = ""
    return render(request, "carnet/offers.html", {**context, "field": field})


@mc_only
def filing(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    table = Table(seat.campaign)
    cards = table.query(Card).filter(kind__in=[Rolled.kind, GardeQuestion.kind])
    found = table.adopt(get_object_or_404(cards, ref=card))
    context = _choices(request, table, seat, Page.objects.nameable_by(seat))
    template = "carnet/filing_choices.html" if "name" in request.GET else "carnet/filing.html"
    filings = filings_seen(found, seat)
    covering = {each.ref for each in filings if each.covers(about(found).subject)}
    return render(request, template, {**context, "card": found, "filings": filings, "covering": covering})


urlpatterns = [
    path("carnet-subjects", offers, name="subjects"),
    path("card-<int:card>-new-page", seated(runs(subjects.make_page_for, NameForm)), name="page-for-card"),
    path("card-<int:card>-filing", filing, name="filing"),
    path("card-<int:card>-file", mc_only(runs(subjects.file_card, FilingForm)), name="file-card"),
    path("card-<int:card>-unfile-<int:page>", mc_only(runs(subjects.unfile_card)), name="unfile-card"),
]
