"""The Carnet as one seat may read it. A table's screen holds none of it, only word that it has changed."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, When
from django.utils.safestring import SafeString

from sheets.models import Audience, Card, Page, PageKind, Picture, Seat, Theory
from sheets.models.carnet import PageQuerySet
from sheets.models.facts import Shown
from sheets.models.mentions import Mentions, excerpt, name_key, new_names, refs_by_name, with_new_names
from sheets.models.search import search_words
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.screens.parts import Context, Part, Viewer
from sheets.screens.prose import Reading, markdown
from sheets.screens.subjects import learned_context
from sheets.screens.twins import has_twin, twins_of

LISTED = 50
SUGGESTED = 6
MOST_BACKLINKS = 200
MOST_THEORIES = 200
# In place of a kind, the pages that were removed.
REMOVED = "removed"


class Reader:
    """Draws texts for a seat. It looks up the pages that they all mention in one query."""

    def __init__(self, seat: Seat, mentions: Iterable[Mentions]) -> None:
        refs = {int(ref) for each in mentions for ref in each}
        known = Page.objects.visible_to(seat).filter(ref__in=refs).only("ref", "name", "key")
        self.pages = {page.ref: page for page in known}

    def html(self, text: str, mentions: Mentions, ticks: tuple[int, str] | None = None) -> SafeString:
        bound = refs_by_name(mentions)
        named = {name: self.pages[ref] for name, ref in bound.items() if ref in self.pages}
        return markdown(text, Reading(named, ticks, bound))

    def summary(self, page: Page) -> str:
        """Its first words, with today's names for the pages that this seat knows."""
        names = {ref: self.pages[ref].name for ref in map(int, page.mentions) if ref in self.pages}
        renamed = new_names(page.mentions, names)
        return excerpt(with_new_names(page.text, page.mentions, names)) if renamed else page.summary


@dataclass(frozen=True)
class Search:
    words: str = ""
    kind: str = ""
    most: int = LISTED


def found_pages(seat: Seat, search: Search) -> list[Page]:
    """By name, first those whose name holds the words. Each has the ref of its `picture`."""
    pages = Page.objects.removed_by(seat) if search.kind == REMOVED else Page.objects.visible_to(seat)
    if search.kind in PageKind.values:
        pages = pages.filter(kind=search.kind)
    pages = pages.saying(search_words(search.words), seat).brief()
    if seat.is_mc and search.kind != REMOVED:
        pages = pages.annotate(has_twin=Case(When(has_twin(), then=True), default=False))
    picture = Subquery(Picture.objects.filter(page=OuterRef("pk")).values("ref")[:1])
    found = list(_closest_first(pages.annotate(picture=picture), search.words)[: search.most])
    reader = Reader(seat, [each.mentions for each in found])
    for page in found:
        page.summary = reader.summary(page)
    return found


def suggested_pages(seat: Seat, typed: str) -> list[Page]:
    return pages_called(Page.objects.nameable_by(seat), typed)


def pages_called(pages: PageQuerySet, typed: str) -> list[Page]:
    pages = pages.brief()
    for word in search_words(typed):
        pages = pages.filter(key__contains=word)
    return list(_closest_first(pages, typed)[:SUGGESTED])


def _closest_first(pages: QuerySet[Page], words: str) -> QuerySet[Page]:
    key = name_key(words)
    distance = Case(When(key__startswith=key, then=0), When(key__contains=key, then=1), default=2)
    return pages.order_by(distance, "key", "ref")


def index_context(seat: Seat, search: Search) -> Context:
    pages = found_pages(seat, Search(search.words, search.kind, search.most + 1))
    return {
        "search": search,
        "pages": pages[: search.most],
        "more": search.most + LISTED if len(pages) > search.most else 0,
        "kinds": PageKind.choices,
        "has_removed": Page.objects.removed_by(seat).exists(),
    }


def page_context(table: Table, seat: Seat, page: Page) -> Context:
    """The page must be one that the seat knows."""
    table.adopt(page)
    # One that was just removed is still listed, for whoever may bring it back.
    just_removed = Q(version=table.campaign.last_entry) & (Q() if seat.is_mc else Q(seat=seat))
    written = page.theories.filter(Q(present=True) | just_removed)
    theories = table.read(written.order_by("-ref")[:MOST_THEORIES])[::-1]
    secret_mentions = page.secret_mentions if seat.is_mc else {}
    reader = Reader(seat, [page.mentions, secret_mentions, *(each.mentions for each in theories)])
    writes = page.writable_by(seat)
    others = [each for each in table.all(Seat) if each.is_player and each.pk != page.author_id]
    return {
        "page": page,
        "kinds": PageKind.choices,
        "owns": page.owned_by(seat),
        "writes": writes,
        "author": table.seats.get(page.author_id or 0),
        "players": [(each, str(each.ref) in page.readers) for each in others],
        "picture": page.pictures.values("ref", "width", "height").first(),
        "text": reader.html(page.text, page.mentions, (page.ref, "text") if writes else None),
        "secret": reader.html(page.secret, secret_mentions, (page.ref, "secret")) if seat.is_mc else "",
        "theories": [(each, reader.html(each.text, each.mentions)) for each in theories],
        "twins": twins_of(table, page) if seat.is_mc else [],
        "sessions": _sessions(seat, page),
        "backlinks": _backlinks(seat, page),
        **learned_context(table, seat, page),
    }


def _sessions(seat: Seat, page: Page) -> list[int]:
    cards = Card.objects.visible_to(seat).standing().exclude(audience=Audience.MC)
    about = cards.filter(page=page.ref).order_by(), cards.filed_on(page.ref)
    return sorted({session for each in about for session in each.values_list("session", flat=True)})


def _backlinks(seat: Seat, page: Page) -> list[Page]:
    ref = str(page.ref)
    theories = Theory.objects.filter(campaign=seat.campaign_id, present=True, mentions__has_key=ref)
    cites = Q(mentions__has_key=ref) | Q(pk__in=theories.values("page"))
    if seat.is_mc:
        cites |= Q(secret_mentions__has_key=ref)
    pages = Page.objects.visible_to(seat).filter(cites).exclude(pk=page.pk)
    return list(pages.only("ref", "name").order_by("key")[:MOST_BACKLINKS])


def _last_shown(viewer: Viewer) -> Context:
    if not viewer.table.version([Topic.SHOWN]):
        return {"card": None}
    cards = Card.objects.visible_to(viewer.seat).filter(kind=Shown.kind, seat__is_mc=True)
    return {"card": cards.order_by("-ref").first()}


# An open Carnet is fetched again when its `carnet-news` changes. Pages show seats, PJs and their garde.
_NAMES = Topic.SEATS, Topic.SEAT_NAMES, Topic.PJ_NAME, Topic.ROSTER, Topic.GARDES

MC_PARTS = (Part("carnet-news", "carnet/news.html", [Topic.CARNET, Topic.SHOWN, *_NAMES], shared=True),)
PLAYER_PARTS = (
    Part("carnet-news", "carnet/news.html", [Topic.KNOWN_PAGES, Topic.SHOWN, *_NAMES], shared=True),
    Part("carnet-shown", "carnet/news.html", [Topic.SHOWN, Topic.SEATS], context=_last_shown),
)
