"""Each address is a whole page. With `Tablee-Fragment`, it is only the half of it that carnet.js replaces."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from rules.text import clean
from sheets import limits
from sheets.models import Page, PageKind, Seat
from sheets.models.mentions import name_key
from sheets.models.table import Table
from sheets.screens.carnet import LISTED, REMOVED, Search, index_context, page_context, suggested_pages
from sheets.screens.screen import Screen
from sheets.views.access import seated
from sheets.views.pages import seat_page


def typed_in(request: HttpRequest, name: str) -> str:
    return " ".join(clean(request.GET.get(name, "")[: limits.LINE]).split())


def _search(request: HttpRequest) -> Search:
    kind, most = request.GET.get("kind", ""), request.GET.get("most", "")[:9]
    return Search(
        typed_in(request, "q"),
        kind if kind in (*PageKind.values, REMOVED) else "",
        max(int(most), LISTED) if most.isdecimal() else LISTED,
    )


def _wants_fragment(request: HttpRequest) -> bool:
    return "Tablee-Fragment" in request.headers


@seated
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = index_context(seat, _search(request))
    if _wants_fragment(request):
        return render(request, "carnet/index.html", {**context, "seat": seat})
    return seat_page(request, seat, "carnet/whole.html", context)


@seated
def page(request: HttpRequest, seat: Seat, page: int) -> HttpResponse:
    return _show(request, seat, get_object_or_404(Page.objects.visible_to(seat), ref=page))


@seated
def named(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = Page.objects.called(typed_in(request, "name"), seat).first()
    if found is None:
        raise Http404
    return _show(request, seat, found)


def _show(request: HttpRequest, seat: Seat, page: Page) -> HttpResponse:
    table = Table(seat.campaign)
    context = {**page_context(table, seat, page), "editing": "edit" in request.GET and page.writable_by(seat)}
    if _wants_fragment(request):
        return render(request, "carnet/page.html", {**context, "seat": seat})
    context |= index_context(seat, Search())
    return seat_page(request, seat, "carnet/whole.html", context, screen=Screen(table, seat))


@seated
def suggestions(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed = typed_in(request, "q")[: limits.NAME]
    pages = suggested_pages(seat, typed)
    is_new = all(each.key != name_key(typed) for each in pages)
    return render(request, "carnet/suggestions.html", {"pages": pages, "new_name": typed if is_new else ""})
