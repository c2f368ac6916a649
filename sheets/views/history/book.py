"""The Chronique: every game session in one book, to read, print or download."""

import re
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from sheets.cache import cached
from sheets.models import Audience, Card, CardKind, Chapter, Seat
from sheets.models.recap import MOST_CARDS, as_markdown, recap_of
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.screens.carnet import Reader
from sheets.screens.chronique import BOOK
from sheets.screens.screen import Screen
from sheets.views.access import seated
from sheets.views.archive.downloads import file_stem
from sheets.views.pages import seat_page

# How many cards one book reads for its drafts, latest first. A short game session costs as much as 40.
MOST_DRAFTED_CARDS = 10_000
_LEAST_COST = 40
_CODE_OR_ADDRESS = r"(?P<kept>```(?s:.*?)```|`[^`\n]+`|<[a-z]+://[^\s<>]+>|\\.)"
_FOR_A_FILE = re.compile(rf"(?m){_CODE_OR_ADDRESS}|(?P<heading>^#{{1,4}} )|<|!(?=\[)|```")


@dataclass(frozen=True)
class Section:
    chapter: Chapter
    started: datetime | None
    # In place of a summary that nobody wrote.
    draft: str = ""


def sections_of(table: Table) -> list[Section]:
    """Each game session that was written about, or in which the table played."""
    chapters = {each.session: each for each in table.all(Chapter) if each.is_written}
    public = Q(audience=Audience.TABLE, undone=False)
    played = Card.objects.filter(campaign=table.campaign).order_by().values("session")
    totals = played.annotate(
        last_change=Max("version"),
        cards=Count("pk", filter=public & ~Q(kind=CardKind.EVENT)),
        started=Min("created_at", filter=public & Q(kind=CardKind.ROLL)),
    )
    sessions = {each["session"]: each for each in totals}
    sections, room = [], MOST_DRAFTED_CARDS
    for number in sorted({*chapters, *(n for n, each in sessions.items() if each["cards"])}, reverse=True):
        chapter, own, draft = chapters.get(number, Chapter(session=number)), sessions.get(number), ""
        if own and not chapter.summary:
            room -= max(_LEAST_COST, min(own["cards"], MOST_CARDS))
            # XP that is spent early in the next game session belongs to this one.
            changes = own["last_change"], sessions.get(number + 1, own)["last_change"]
            draft = _draft(table, number, max(changes)) if room >= 0 else _too_far_back()
        sections.append(Section(chapter, own["started"] if own else None, draft))
    return sections[::-1]


def _draft(table: Table, session: int, last_change: int) -> str:
    names = table.version([Topic.PJ_NAME, Topic.SEAT_NAMES])
    key = table.cache_key("draft", session, last_change, names, get_language())
    return cached(key, lambda: recap_of(table, None, session).draft())


def _too_far_back() -> str:
    return _("Cette séance n’a pas de résumé écrit. Ses moments forts sont sur sa propre page.")


@seated
def book(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = Table(seat.campaign)
    sections = sections_of(table)
    reader = Reader(seat, [each.chapter.mentions for each in sections])
    drawn = [
        (each, reader.html(each.chapter.summary or each.draft, each.chapter.mentions)) for each in sections
    ]
    screen = Screen(table, seat, BOOK)
    return seat_page(request, seat, "chronique/book.html", {"sections": drawn}, screen=screen)


@seated
def export(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = seat.campaign.name
    blocks = [f"# {as_markdown(name)}"]
    for section in sections_of(Table(seat.campaign)):
        blocks.append(f"## {as_markdown(section.chapter.heading)}")
        blocks.append(_for_a_file(section.chapter.plain_summary) or section.draft)
    filename = f"{file_stem(name)}-chronique.md"
    return HttpResponse(
        "\n\n".join(filter(None, blocks)) + "\n",
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


def _for_a_file(summary: str) -> str:
    """Its headings go under its game session's. Tags, images and an open code fence stay mere text."""

    def mended(found: re.Match[str]) -> str:
        return found["kept"] or (f"##{found[0]}" if found["heading"] else f"\\{found[0]}")

    return _FOR_A_FILE.sub(mended, summary)
