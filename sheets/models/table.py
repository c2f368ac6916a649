"""A campaign as it stands, read once for a write, its sockets and its answer."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import wraps
from operator import attrgetter
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db.models import QuerySet

from rules.house import HouseRules
from rules.moves import Move
from sheets.cache import cached
from sheets.models import queries, sql
from sheets.models.campaign import Campaign, Row
from sheets.models.card import Card
from sheets.models.facts import SessionEnd
from sheets.models.library import Archetype, CampaignMove, campaign_moves, playable
from sheets.models.pj import PJ, Boon, Item
from sheets.models.seat import Seat
from sheets.models.topics import Topic
from sheets.models.wording import ranks

P = ParamSpec("P")
R = TypeVar("R", bound=Row)
T = TypeVar("T")

# The links that are followed without a query.
_TO_SEATS = ("seat", "lent_to", "recipient", "undone_by")
# What a campaign's Move takes in memory, over the length of its source.
_MOVE_OVERHEAD = 1_000


def derived(compute: Callable[Concatenate["Table", P], T]) -> Callable[Concatenate["Table", P], T]:
    """Keep what a function makes of a table, until a write changes that table."""

    @wraps(compute)
    def remembered(table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = compute, *args, *kwargs.items()
        if key not in table.derived:
            table.derived[key] = compute(table, *args, **kwargs)
        return cast(T, table.derived[key])

    return remembered


class Table:
    """It holds one copy of each row that it has read, so a write's changes are what the screens draw."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.derived: dict[Hashable, Any] = {}
        # The cards of the write that made the last entry, if this is that write's table.
        self.written: list[Card] | None = None
        # Such a write may yet be refused, so what it reads of the Moves is never cached.
        self.edits_library = False
        self._rows: dict[type[Row], dict[int, Any]] = defaultdict(dict)
        self._queries: set[Hashable] = set()
        self._narrowed_to: dict[type[Row], PJ | None] = {}

    def version(self, topics: Iterable[Topic], own: Iterable[Topic] = (), pj: PJ | None = None) -> int:
        """The last entry that touched one of the campaign's `topics`, or one of this PJ's `own`."""
        touched, last = self.campaign.touched, 0
        # Plain loops, since an update asks this hundreds of times.
        for topic in topics:
            if (entry := touched.get(topic, 0)) > last:
                last = entry
        if pj:
            for topic in own:
                if (entry := touched.get(topic + f":{pj.id}", 0)) > last:
                    last = entry
        return last

    @derived
    def touched_since(self, entry: int) -> set[str]:
        return {name for name, last in self.campaign.touched.items() if last > entry}

    def cache_key(self, *rest: Hashable) -> Hashable:
        return self.campaign.slug, self.campaign.history, *rest

    def held(self, model: type[R], ref: int) -> R | None:
        """A row that is already read."""
        return self._rows[model].get(ref)

    def adopt(self, row: R) -> R:
        """The table's one copy of a row."""
        if held := self.held(type(row), row.ref):
            return held
        self._rows[type(row)][row.ref] = row
        links, columns = row._state.fields_cache, vars(row)
        links["campaign"] = self.campaign
        for name in _TO_SEATS:
            if (pk := columns.get(f"{name}_id")) and pk in self.seats:
                links[name] = self.seats[pk]
        if (pk := columns.get("pj_id")) and pk in self.pjs:
            links["pj"] = self.pjs[pk]
        return row

    def forget(self, row: Row) -> None:
        self._rows[type(row)].pop(row.ref, None)

    def read(self, rows: Iterable[R]) -> list[R]:
        return [self.adopt(row) for row in rows]

    def query(self, model: type[R]) -> QuerySet[R]:
        rows = model._default_manager.filter(campaign=self.campaign)
        return rows.select_related("revision") if model is Card else rows

    def stored(self, model: type[R], **columns: object) -> list[R]:
        """Those that have these values in the database, by ref. It is quicker than `query`."""
        return sorted(sql.matching(model, campaign_id=self.campaign.pk, **columns), key=attrgetter("ref"))

    @derived
    def all(self, model: type[R]) -> list[R]:
        return self._once(model, "all", lambda: self.stored(model))

    @derived
    def present(self, model: type[R]) -> list[R]:
        """Those that have not been removed."""
        rows = self._once(model, "present", lambda: self.stored(model, present=1))
        return [row for row in rows if vars(row)["present"]]

    def where(self, model: type[R], **columns: object) -> list[R]:
        """Those that have these values, removed or not."""
        rows = self._once(model, tuple(columns.items()), lambda: self.stored(model, **columns))
        return [row for row in rows if all(vars(row)[name] == value for name, value in columns.items())]

    @property
    @derived
    def house(self) -> HouseRules:
        return self.campaign.house

    @property
    @derived
    def seats(self) -> dict[int, Seat]:
        return {seat.pk: seat for seat in self.all(Seat)}

    @property
    @derived
    def pjs(self) -> dict[int, PJ]:
        return {pj.pk: pj for pj in self.all(PJ)}

    @property
    @derived
    def party(self) -> list[PJ]:
        """The PJs that everyone knows of, the living first."""
        return sorted((pj for pj in self.all(PJ) if pj.present and pj.shown), key=attrgetter("dead"))

    @property
    def living(self) -> list[PJ]:
        return [pj for pj in self.party if not pj.dead]

    @property
    def reserve(self) -> list[PJ]:
        return [pj for pj in self.all(PJ) if pj.present and pj.in_reserve]

    def pj(self, ref: int) -> PJ | None:
        return next((pj for pj in self.all(PJ) if pj.ref == ref and pj.present), None)

    def played_by(self, seat: Seat) -> list[PJ]:
        return [pj for pj in self.party if seat.plays(pj)]

    @derived
    def items(self, pj: PJ) -> list[Item]:
        if self._narrow(Item, pj):
            rows = self._once(Item, "one PJ", lambda: sql.matching(Item, pj_id=pj.pk, present=1))
        else:
            rows = self.present(Item)
        return [item for item in rows if item.pj_id == pj.pk and item.present]

    @property
    @derived
    def pool(self) -> list[Item]:
        """The items that the party has in common."""
        rows = self._once(Item, "pool", lambda: self.stored(Item, pj_id=None, present=1))
        return [item for item in rows if item.pj_id is None and item.present]

    @derived
    def boons(self, pj: PJ) -> list[Boon]:
        """A PJ's waiting aids, bonuses and garde."""
        rows = self._once(Boon, "waiting", lambda: queries.waiting_boons(self.campaign))
        boons = [boon for boon in rows if boon.pj_id == pj.pk and boon.left]
        for boon, rank in zip(
            boons, ranks((each.kind, each.value, each.name) for each in boons), strict=True
        ):
            boon.rank = rank
        return boons

    @derived
    def in_play(self, pj: PJ | None = None) -> list[Card]:
        """The cards with something left to do, oldest first: one PJ's, or everyone's."""
        only = self._narrow(Card, pj)
        cards = self._once(
            Card, (only, self.campaign.session), lambda: queries.cards_in_play(self.campaign, only)
        )
        return [card for card in cards if self.is_in_play(card) and (pj is None or card.pj_id == pj.pk)]

    @property
    def ending(self) -> Card | None:
        """The Fin de session that is under way."""
        return next((card for card in self.in_play() if card.kind == SessionEnd.kind), None)

    def is_in_play(self, card: Card) -> bool:
        return card.open or card.owed or (card.pending and card.session == self.campaign.session)

    @derived
    def changed_since(self, entry: int, most: int) -> list[Card]:
        if self.written is not None and entry == self.campaign.last_entry - 1:
            return self.written
        # A card changed while we read waits for the next update: its PJ may be loaded as it was before.
        return self.read(queries.cards_changed(self.campaign, entry, most))

    def archetypes_of(self, pj: PJ) -> list[Archetype]:
        return [each for each in self.all(Archetype) if each.applies_to(pj)]

    @property
    @derived
    def library(self) -> Sequence[CampaignMove]:
        """The campaign's own Moves, only to be read: every table of this campaign shares them."""
        if self.edits_library:
            return campaign_moves(self.campaign)
        key = self.cache_key("library", self.version([Topic.LIBRARY]))
        return cached(key, lambda: campaign_moves(self.campaign), _size_of_moves)

    @derived
    def moves(self, pj: PJ | None, *, asked: bool = False) -> list[Move]:
        """What a PJ is offered. With `asked`, also those of theirs that wait for the MC's request."""
        return playable(self.library, pj, asked=asked)

    def move(self, move_id: str) -> Move | None:
        """Any Move that is not hidden, whoever has it: the one that an item carries."""
        return next((move for move in self.moves(None) if move.id == move_id), None)

    def _narrow(self, model: type[Row], pj: PJ | None) -> PJ | None:
        """Most writes need one PJ's rows. Once another's are wanted, everyone's are read."""
        if self._narrowed_to.setdefault(model, pj) != pj:
            self._narrowed_to[model] = None
        return self._narrowed_to[model]

    def _once(self, model: type[R], name: Hashable, query: Callable[[], Iterable[R]]) -> list[R]:
        """Every row of this model that is held once the query has run. The caller picks among them."""
        if (model, name) not in self._queries:
            self._queries.add((model, name))
            self.read(query())
        return sorted(self._rows[model].values(), key=attrgetter("ref"))


def _size_of_moves(moves: Sequence[CampaignMove]) -> int:
    return sum(_MOVE_OVERHEAD + len(each.revision.source if each.revision else "") for each in moves)
