from dataclasses import dataclass

from django.utils.safestring import SafeString

from sheets.models import Card, Seat
from sheets.screens.cards import draw_cards
from sheets.screens.mc import awaiting
from sheets.screens.table import Table

PAGE_SIZE = 25
MOST_AWAITING = 60


@dataclass(frozen=True)
class JournalPage:
    cards: list[SafeString]
    # The ref to ask older cards from, or 0 once the journal's first card is shown.
    oldest: int


def journal_page(table: Table, seat: Seat, *, before: int | None = None, todo: bool = False) -> JournalPage:
    """The latest cards, newest first. `todo` adds the older ones that still await the MC."""
    visible = Card.objects.visible_to(seat).select_related("revision").order_by("-ref")
    cards = list((visible if before is None else visible.filter(ref__lt=before))[: PAGE_SIZE + 1])
    oldest = cards[PAGE_SIZE - 1].ref if len(cards) > PAGE_SIZE else 0
    cards = cards[:PAGE_SIZE]
    if todo and oldest:
        cards += awaiting(table).filter(ref__lt=oldest).order_by("-ref")[:MOST_AWAITING]
    return JournalPage(draw_cards(table, seat, cards), oldest)
