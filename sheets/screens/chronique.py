"""The live parts of a game session's recap and of the Chronique."""

from sheets.models import Seat
from sheets.models.chapter import chapter_of
from sheets.models.topics import Topic
from sheets.screens.carnet import Reader
from sheets.screens.parts import Context, Part, Viewer
from sheets.screens.shared import NEXT_GAME

_TOPICS = Topic.CHRONIQUE, Topic.SESSION, Topic.SEATS, Topic.SEAT_NAMES
# What adds a card to the story, or hides one again.
_TOLD = Topic.TABLE_CARDS, Topic.SHOWN, Topic.KNOWN_PAGES, Topic.ADVERSARIES, Topic.CLOCKS, Topic.PJ_NAME
_NEWS = Part("recap-news", "chronique/news.html", [*_TOLD, Topic.CHRONIQUE], shared=True)
BOOK = "chronique"


def parts_of(screen: str, seat: Seat) -> tuple[Part, ...]:
    """None unless the screen is `BOOK`, or `recap-` and a game session's number."""
    kind, _dash, number = screen.partition("-")
    if kind != "recap" or not (number.isdecimal() and len(number) < 6):
        return (NEXT_GAME,) if screen == BOOK else ()
    topics = [*_TOPICS, Topic.CARNET if seat.is_mc else Topic.KNOWN_PAGES]
    session = int(number)
    chapter = Part(
        f"chapter-{session}",
        "chronique/chapter.html",
        topics,
        context=lambda viewer: _chapter(viewer, session),
    )
    return chapter, NEXT_GAME, _NEWS


def _chapter(viewer: Viewer, session: int) -> Context:
    table, seat = viewer.table, viewer.seat
    chapter = chapter_of(table.campaign, session)
    players = [each for each in table.all(Seat) if each.is_player]
    following = chapter_of(table.campaign, session + 1) if session == table.campaign.session else None
    return {
        "chapter": chapter,
        "summary": Reader(seat, [chapter.mentions]).html(chapter.summary, chapter.mentions),
        "writes": chapter.writable_by(seat),
        "source": chapter.source_for(seat),
        "players": players,
        "scribe": next((each for each in players if each.pk == chapter.scribe_id), None),
        "set_aside": following if following and following.is_written else None,
    }
