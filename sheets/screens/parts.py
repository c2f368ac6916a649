"""The pieces of a screen. Each names the topics that it reads, and is sent again when one is touched."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from markupsafe import Markup

from sheets.cache import cached
from sheets.models import PJ, Row, Scene, Seat
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.screens.drawing import draw_macro, draw_template

Context = Mapping[str, object]

_ENVELOPES = "macros/envelopes.html"


@dataclass(frozen=True)
class Viewer:
    """Whom a screen is drawn for: a seat that plays a PJ, that runs the table, or that does neither."""

    table: Table
    seat: Seat
    language: str
    pj: PJ | None = None
    running: bool = False
    # The ids of the lazy pieces that its screen has in view.
    opened: Collection[str] = ()
    # The scene that it is preparing, on that scene's own page.
    prepared: Scene | None = None

    @property
    def played(self) -> PJ:
        assert self.pj, "only a player's screen has a PJ"
        return self.pj

    def cached(self, id_: str, version: int, view: object, draw: Callable[[], str]) -> str:
        # Any fragment may name a seat. Those already on screen are mended by the `names` part.
        names = self.table.version([Topic.SEAT_NAMES])
        return cached(self.table.cache_key(id_, version, view, names, self.language), draw)

    def view(self, *, shared: bool) -> object:
        """What tells this viewer's copy of a fragment from another's."""
        alike = shared or self.running
        return self.running, self.seat.is_mc, None if alike else (self.seat.pk, self.pj and self.pj.pk)

    def draw(self, template: str, context: Context) -> str:
        known = {"campaign": self.table.campaign, "running": self.running, "is_mc": self.seat.is_mc}
        return draw_template(template, {**known, **context})


def _nothing(*_subjects: object) -> Context:
    return {}


@dataclass(frozen=True)
class Part:
    """A fragment that is sent whole. `topics` are the campaign's, and `own` those of the viewer's PJ."""

    id: str
    template: str
    topics: Sequence[Topic] = ()
    own: Sequence[Topic] = ()
    context: Callable[[Viewer], Context] = _nothing
    # Whether every player sees the same thing, which is then drawn once.
    shared: bool = False

    @cached_property
    def reads(self) -> set[Topic]:
        return {*self.topics, *self.own}

    def html(self, viewer: Viewer) -> str:
        version = viewer.table.version(self.topics, self.own, viewer.pj)

        def draw() -> str:
            pj = {} if self.shared else {"pj": viewer.pj}
            inner = viewer.draw(self.template, {**pj, **self.context(viewer)})
            return draw_macro(_ENVELOPES, "part", self.id, version, Markup(inner))

        return viewer.cached(self.id, version, viewer.view(shared=self.shared), draw)

    def news(self, viewer: Viewer, since: int) -> Iterator[str]:
        if viewer.table.version(self.topics, self.own, viewer.pj) > since:
            yield self.html(viewer)

    def find(self, viewer: Viewer, id_: str) -> str | None:
        return self.html(viewer) if id_ == self.id else None


@dataclass(frozen=True)
class Piece:
    """A row of a list, or a piece of one. `id` has a place for the row's ref, as in `clock-{}`.

    It follows its row, the campaign's `topics`, and the `own` topics of the row's PJ. A PJ changes at every
    roll, so its pieces follow their topics alone. The template gets `row`, and puts `id` and `v` on its root.
    """

    id: str
    template: str
    topics: Sequence[Topic] = ()
    own: Sequence[Topic] = ()
    context: Callable[[Viewer, Any], Context] = _nothing
    # Its screen gets a placeholder with its version, and fetches it when it is in view.
    lazy: bool = False
    # The other rows that it shows something of.
    follows: Callable[[Table, Any], Sequence[Row]] = lambda _table, _row: ()

    def version(self, table: Table, row: Row) -> int:
        rows = () if isinstance(row, PJ) else (row, *self.follows(table, row))
        return max([table.version(self.topics, self.own, row.holder), *(each.version for each in rows)])


@dataclass(frozen=True)
class Rows:
    """A list, of which an update sends the order and the rows that changed.

    `topics` and `own` are those that add, remove, move or change a row. The row's template places each of
    `pieces` with `{{ pieces.name }}`. In a `shared` list, players get the `public` fields of `shown` rows.
    """

    id: str
    rows: Callable[[Viewer], Sequence[Row]]
    row: Piece
    topics: Sequence[Topic] = ()
    own: Sequence[Topic] = ()
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    shared: bool = False

    def html(self, viewer: Viewer) -> str:
        rows = self._rows(viewer)
        return self._envelope(viewer, rows, "".join(self._whole(viewer, row) for row in rows))

    def news(self, viewer: Viewer, since: int) -> Iterator[str]:
        table = viewer.table
        reordered = table.version(self.topics, self.own, viewer.pj) > since
        if not reordered and table.touched_since(since).isdisjoint(self._topics_of_pieces):
            return
        rows = self._rows(viewer)
        if reordered:
            yield self._envelope(viewer, rows, "")
        for row in rows:
            # One look at all its topics spares a look for each piece of the PJs that did nothing.
            if isinstance(row, PJ) and table.version(*self._topics_by_scope, row) <= since:
                continue
            whole = self.row.version(table, row) > since
            if whole:
                yield self._whole(viewer, row)
            for piece in self.pieces.values():
                if not whole and piece.version(table, row) > since:
                    yield self._piece_or_placeholder(viewer, piece, row)

    def find(self, viewer: Viewer, id_: str) -> str | None:
        if id_ == self.id:
            return self.html(viewer)
        for piece in self.pieces.values():
            if piece.lazy and id_.startswith(piece.id.partition("{")[0]):
                for row in self._rows(viewer):
                    if piece.id.format(row.ref) == id_:
                        return self._piece(viewer, piece, row)
        return None

    @cached_property
    def reads(self) -> set[Topic]:
        return {*self.topics, *self.own, *self._topics_of_pieces}

    @cached_property
    def _topics_of_pieces(self) -> set[Topic]:
        return set.union(*self._topics_by_scope)

    @cached_property
    def _topics_by_scope(self) -> tuple[set[Topic], set[Topic]]:
        """Those of the row and its pieces: the campaign's, then a PJ's own."""
        pieces = self.row, *self.pieces.values()
        return (
            {topic for piece in pieces for topic in piece.topics},
            {topic for piece in pieces for topic in piece.own},
        )

    def _is_public(self, viewer: Viewer, row: Row) -> bool:
        return self.shared and not viewer.running and bool(row.public)

    def _rows(self, viewer: Viewer) -> list[Row]:
        return [row for row in self.rows(viewer) if not self._is_public(viewer, row) or row.shown]

    def _envelope(self, viewer: Viewer, rows: Sequence[Row], inner: str) -> str:
        version = viewer.table.version(self.topics, self.own, viewer.pj)
        ids = " ".join(self.row.id.format(row.ref) for row in rows)
        return draw_macro(_ENVELOPES, "rows", self.id, version, ids, Markup(inner))

    def _whole(self, viewer: Viewer, row: Row) -> str:
        html = self._piece(viewer, self.row, row)
        for name, piece in self.pieces.items():
            html = html.replace(self._markers[name], self._piece_or_placeholder(viewer, piece, row))
        return html

    @cached_property
    def _markers(self) -> dict[str, str]:
        """Where each piece goes. A row is cached without them, since they change at other times."""
        return {name: Markup(draw_macro(_ENVELOPES, "marker", name)) for name in self.pieces}

    def _piece_or_placeholder(self, viewer: Viewer, piece: Piece, row: Row) -> str:
        id_ = piece.id.format(row.ref)
        if piece.lazy and id_ not in viewer.opened:
            return draw_macro(_ENVELOPES, "lazy", id_, piece.version(viewer.table, row))
        return self._piece(viewer, piece, row)

    def _piece(self, viewer: Viewer, piece: Piece, row: Row) -> str:
        id_, version = piece.id.format(row.ref), piece.version(viewer.table, row)

        def draw() -> str:
            seen = row.public_part() if self._is_public(viewer, row) else row
            known = {"id": id_, "v": version, "row": seen, "pieces": self._markers}
            return viewer.draw(piece.template, {**known, **piece.context(viewer, row)})

        return viewer.cached(id_, version, viewer.view(shared=self.shared), draw)
