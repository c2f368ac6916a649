"""The pages that a roll is offered, and the section of a page that rolls write."""

import re
from collections.abc import Collection
from functools import cached_property

from django.db.models import Q
from markupsafe import Markup

from rules.moves import Kind
from rules.text import fold
from sheets.models import Audience, Card, Page, PageKind, Seat
from sheets.models.carnet import PageQuerySet
from sheets.models.facts import Note
from sheets.models.learned import MOST_LEARNED, gardes_on, learned_on
from sheets.models.mentions import MOST_WORDS
from sheets.models.stage import current_scene, pages_of
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.screens.drawing import draw_macro
from sheets.screens.parts import Context, Part, Viewer

OFFERED = 6
_RECENT_CARDS = 30
_WORD = re.compile(r"\w+")


def sayable_pages(seat: Seat) -> PageQuerySet:
    """A roll says its subject aloud, so an MC who rolls for a PJ is offered no hidden page."""
    pages = Page.objects.visible_to(seat)
    return pages.filter(revealed=True) if seat.is_mc else pages


def likely_pages(table: Table, seat: Seat, pages: PageQuerySet) -> list[Page]:
    """The scene's, then those that were lately shown or rolled about, then the newest that are no notes."""
    lately = (
        Card.objects.visible_to(seat)
        .filter(session__gte=table.campaign.session - 1, page__isnull=False)
        .exclude(Q(kind=Note.kind) | Q(audience=Audience.MC))
        .order_by("-session", "-ref")
    )
    refs = [page.ref for page in pages_of(table, current_scene(table))]
    refs += filter(None, lately.values_list("page", flat=True)[:_RECENT_CARDS])
    pages = pages.only("ref", "name", "kind", "revealed", "readers")
    likely = sorted(pages.filter(ref__in=refs), key=lambda page: refs.index(page.ref))[:OFFERED]
    newest = pages.exclude(Q(kind=PageKind.NOTE) | Q(ref__in=refs)).order_by("-ref")
    return [*likely, *newest[: OFFERED - len(likely)]]


def _offered(viewer: Viewer) -> Context:
    return {"pages": likely_pages(viewer.table, viewer.seat, sayable_pages(viewer.seat))}


SUBJECTS = Part(
    "panel-subjects",
    "panel/subjects.html",
    [Topic.SUBJECTS, Topic.SHOWN, Topic.SESSION, Topic.STAGE, Topic.SCENES, Topic.SCENE_PAGES],
    context=_offered,
)


class NameLinker:
    """Links the names of the pages that a seat knows, wherever a question or an answer has them."""

    def __init__(self, seat: Seat, page: Page, notes: Collection[int]) -> None:
        """Notes are called by any words, so only those in `notes` are looked for."""
        pages = Page.objects.nameable_by(seat).filter(~Q(kind=PageKind.NOTE) | Q(ref__in=notes))
        self.pages = pages.exclude(pk=page.pk).reverse()

    @cached_property
    def _refs(self) -> dict[tuple[str, ...], int]:
        return {tuple(_WORD.findall(key)): ref for key, ref in self.pages.values_list("key", "ref")}

    def __call__(self, text: str) -> Markup:
        words = list(_WORD.finditer(text))
        folded = [fold(word[0]) for word in words]
        html, done, first = Markup(), 0, 0
        while first < len(words):
            ends = range(min(first + MOST_WORDS, len(words)), first, -1)
            end = next((end for end in ends if tuple(folded[first:end]) in self._refs), None)
            if end:
                start, stop = words[first].start(), words[end - 1].end()
                ref = self._refs[tuple(folded[first:end])]
                link = draw_macro("carnet/subjects.html", "page_link", ref, text[start:stop])
                html, done = html + text[done:start] + Markup(link), stop
            first = end or first + 1
        return html + text[done:]


def learned_context(table: Table, seat: Seat, page: Page) -> Context:
    learned = learned_on(table, seat, page)
    gardes = gardes_on(table, learned)
    cited = {filing.ref for each in learned for filing in each.card.filings}
    return {
        # A roll for garde is told by that garde, and by the questions that it buys.
        "learned": [
            each
            for each in learned
            if each.says_something or not (each.card.is_roll and each.card.move.can(Kind.GARDE))
        ],
        "learned_is_cut": len(learned) == MOST_LEARNED,
        "gardes": [(garde, seat.controls(garde.pj)) for garde in gardes],
        "linked": NameLinker(seat, page, cited),
    }
