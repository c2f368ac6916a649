"""A seat's screen, and the one way to bring it up to date."""

import time
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from sheets.models import PJ, Seat
from sheets.models.campaign import Position
from sheets.screens import mc, player, shared
from sheets.screens.cards import draw_cards
from sheets.screens.drawing import draw_macro
from sheets.screens.memo import note_history
from sheets.screens.parts import Part
from sheets.screens.table import Table
from sheets.screens.withdrawn import blank_cards

MC = "mc"
PAGE = "page"  # Any other page of a seat: it shows the pause, and no journal.
MOST_MISSED_CARDS = 60
REFRESH = mark_safe("<div data-refresh></div>")
OTHER_HISTORY = mark_safe('<div data-refresh="history"></div>')


@dataclass(frozen=True)
class Screen:
    """`name` is `MC`, `PAGE`, or `pj-` and the ref of the PJ being played."""

    table: Table
    seat: Seat
    name: str = PAGE

    def __post_init__(self) -> None:
        note_history(self.table.campaign.slug, self.table.campaign.history)

    @cached_property
    def pj(self) -> PJ | None:
        ref = self.name.removeprefix("pj-")
        pj = self.table.pj(int(ref)) if ref.isdecimal() and len(ref) < 10 else None
        return pj if pj and self.seat.controls(pj) else None

    @property
    def allowed(self) -> bool:
        return self.name == PAGE or (self.name == MC and self.seat.is_mc) or self.pj is not None

    @cached_property
    def parts(self) -> dict[str, Part]:
        parts = [shared.pause(self.table)]
        if self.pj:
            parts += player.parts(self.table, self.seat, self.pj)
        elif self.name == MC and self.seat.is_mc:
            parts += mc.parts(self.table, self.seat)
        return {part.id.replace("-", "_"): part for part in parts}

    def catch_up(self, since: int, history: str = "") -> SafeString:
        """All that this screen has not seen since that entry, or an order to start afresh."""
        return self.wrap(self.news(since, history))

    def news(self, since: int, history: str = "") -> SafeString:
        if not self.table.campaign.continues(Position(since, history)):
            return OTHER_HISTORY
        last = self.table.campaign.last_entry
        if not self.allowed or not self.seat.rights_changed <= since <= last:
            return REFRESH
        if since == last:
            return SafeString()
        fragments = [part.html for part in self.parts.values() if part.version > since]
        if self.name != PAGE:
            cards = self.table.changed_since(since, MOST_MISSED_CARDS + 1)
            if len(cards) > MOST_MISSED_CARDS:
                return REFRESH
            fragments += draw_cards(self.table, self.seat, cards)
            fragments += blank_cards(self.seat, cards)
        return mark_safe("".join(fragments))

    def wrap(self, news: SafeString) -> SafeString:
        return draw_macro(
            "macros/envelopes.html",
            "update",
            self.table.campaign.last_entry,
            self.table.campaign.history,
            int(time.time()),
            settings.RELEASE,
            news,
        )
