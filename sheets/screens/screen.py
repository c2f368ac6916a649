"""A seat's screen, and the one way to bring it up to date."""

import time
from collections.abc import Collection

from django.conf import settings
from django.utils.translation import get_language
from markupsafe import Markup

from sheets.models import Scene, Seat
from sheets.models.campaign import Position
from sheets.models.table import Table
from sheets.screens import carnet, chronique, mc, player, scenes, shared
from sheets.screens.claims import CLAIMS
from sheets.screens.drawing import draw_macro
from sheets.screens.journal import MOST_MISSED_CARDS, card_news
from sheets.screens.parts import Part, Rows, Viewer

MC = "mc"
SCENES = "scenes"
PAGE = "page"  # Any other page of a seat: it shows the pause and the claims, and no journal.


class Screen:
    """`name` is `MC`, `SCENES`, `PAGE`, or `pj-` or `scene-` and the ref of what is played or prepared.

    The Chronique's pages have names of their own: see `chronique.parts_of`.
    """

    def __init__(self, table: Table, seat: Seat, name: str = PAGE, opened: Collection[str] = ()) -> None:
        self.table, self.seat, self.name = table, seat, name
        ref = name.removeprefix("pj-")
        pj = table.pj(int(ref)) if ref.isdecimal() and len(ref) < 10 else None
        self.pj = pj if pj and seat.controls(pj) else None
        prepared = _prepared(table, name) if seat.is_mc else None
        running = seat.is_mc and (name in (MC, SCENES) or prepared is not None)
        self.viewer = Viewer(table, seat, get_language() or "", self.pj, running, opened, prepared)
        self.parts: tuple[Part | Rows, ...] = (shared.PAUSE, CLAIMS)
        self.parts += carnet.MC_PARTS if seat.is_mc else carnet.PLAYER_PARTS
        self._reading = chronique.parts_of(name, seat)
        self.parts += self._reading
        if self.pj:
            self.parts += player.PARTS
        elif running:
            self.parts += {MC: mc.PARTS, SCENES: scenes.LIST_PARTS}.get(name, scenes.PREPARING_PARTS)

    @property
    def allowed(self) -> bool:
        return self.name == PAGE or bool(self._reading) or self.viewer.running or self.pj is not None

    def part(self, id_: str) -> Markup:
        """A part for its page."""
        return Markup(next(part for part in self.parts if part.id == id_).html(self.viewer))

    def fragment(self, id_: str) -> str | None:
        """A part, a list or a piece of a row, for a screen that asks for it."""
        return next(filter(None, (part.find(self.viewer, id_) for part in self.parts)), None)

    def catch_up(self, since: int, history: str = "") -> str:
        """All that this screen has not seen since that entry, or an order to start afresh."""
        return self.wrap(self.news(since, history))

    def news(self, since: int, history: str = "") -> str:
        campaign = self.table.campaign
        if not campaign.continues(Position(since, history)):
            return _envelope("refresh", "history")
        if not self.allowed or not self.seat.rights_changed <= since <= campaign.last_entry:
            return _envelope("refresh")
        if since == campaign.last_entry:
            return ""
        cards: list[str] = []
        if self.pj or self.name == MC:
            changed = self.table.changed_since(since, MOST_MISSED_CARDS + 1)
            if len(changed) > MOST_MISSED_CARDS:
                return _envelope("refresh")
            cards = card_news(self.viewer, since, changed)
        touched = self.table.touched_since(since)
        parts = [part for part in self.parts if not touched.isdisjoint(part.reads)]
        return "".join([*(html for part in parts for html in part.news(self.viewer, since)), *cards])

    def wrap(self, news: str) -> str:
        entry, history = self.table.campaign.position
        return _envelope("update", entry, history, int(time.time()), settings.RELEASE, Markup(news))


def _prepared(table: Table, name: str) -> Scene | None:
    candidates = table.present(Scene) if name.startswith("scene-") else []
    return next((scene for scene in candidates if name == f"scene-{scene.ref}"), None)


def _envelope(name: str, *arguments: object) -> str:
    return draw_macro("macros/envelopes.html", name, *arguments)
