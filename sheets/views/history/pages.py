import re
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse

from sheets.forms.history import HistoryForm
from sheets.models import Card, Chapter, MoveRevision, Page, Seat
from sheets.models.chapter import has_recap
from sheets.models.mentions import mentions_in, name_key
from sheets.models.recap import recap_of
from sheets.models.search import saying, search_words
from sheets.models.table import Table
from sheets.screens.cards import draw_cards
from sheets.screens.carnet import Search, found_pages
from sheets.screens.screen import Screen
from sheets.views.access import seated
from sheets.views.pages import seat_page

PAGE_SIZE = 40
LISTED_SESSIONS = 500
LISTED_PAGES = 5
_PLAIN_TEXT = "text/plain; charset=utf-8"


@seated
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    table, visible = Table(seat.campaign), Card.objects.visible_to(seat)
    sessions = range(seat.campaign.session, 0, -1)[:LISTED_SESSIONS]
    # The lists offer only what this seat has seen played, so that they give nothing away.
    played = list(MoveRevision.objects.filter(pk__in=visible.values("revision")).order_by("pk"))
    form = HistoryForm(
        request.GET,
        sessions=sessions,
        pjs=table.pjs.values() if seat.is_mc else table.party,
        moves=[revision.move for revision in played],
    )
    found, pages, chapters = visible.none(), [], []
    if form.is_valid():
        found = visible.filter(form.condition, saying(table, played, form.cleaned_data["q"]))
        if form.cleaned_data["q"] and not form.cleaned_data["before"]:
            pages = found_pages(seat, Search(form.cleaned_data["q"], most=LISTED_PAGES + 1))
            chapters = _chapters_saying(table, form.cleaned_data["q"])
    cards = list(found.select_related("revision").order_by("-ref")[: PAGE_SIZE + 1])
    shown = cards[:PAGE_SIZE]
    drawn = zip(shown, draw_cards(table, seat, shown, controls=False), strict=True)
    context = {
        "form": form,
        "filtered": any(request.GET.get(name) for name in form.fields),
        "sessions": sessions,
        "chapters": chapters,
        "pages": pages[:LISTED_PAGES],
        "more_pages": len(pages) > LISTED_PAGES,
        "by_session": [
            (session, [html for _, html in group])
            for session, group in groupby(drawn, key=lambda each: each[0].session)
        ],
        "oldest": shown[-1].ref if len(cards) > PAGE_SIZE else 0,
    }
    return seat_page(request, seat, "history/journal.html", context, status=422 if form.errors else 200)


def _chapters_saying(table: Table, text: str) -> list[Chapter]:
    chapters = table.query(Chapter).exclude(search="")
    for word in search_words(text):
        chapters = chapters.filter(search__contains=word)
    return list(chapters.only("session", "title").order_by("-session")[:LISTED_SESSIONS])


@seated
def recap(request: HttpRequest, seat: Seat, session: int) -> HttpResponse:
    if not has_recap(seat.campaign, session):
        raise Http404
    table = Table(seat.campaign)
    context, screen = {"recap": recap_of(table, seat, session)}, Screen(table, seat, f"recap-{session}")
    return seat_page(request, seat, "history/recap.html", context, screen=screen)


@seated
def draft(request: HttpRequest, seat: Seat, session: int) -> HttpResponse:
    if not has_recap(seat.campaign, session):
        raise Http404
    text = recap_of(Table(seat.campaign), None, session).draft()
    return HttpResponse(_with_plain_ats(seat, text), _PLAIN_TEXT)


def _with_plain_ats(seat: Seat, text: str) -> str:
    """An `@` keeps its backslash only where saving it would mention a page."""
    keys = set(Page.objects.nameable_by(seat).values_list("key", flat=True))

    def mended(found: re.Match[str]) -> str:
        names = (name for mention in mentions_in(found[1]) for name in mention.names)
        return found[0] if any(name_key(name) in keys for name in names) else found[1]

    return re.sub(r"\\(@[^\\\n]*)", mended, text)
