"""One action in progress, under its campaign's lock."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.moves import Move
from sheets.actions.refusals import NotYours, Refusal
from sheets.cache import cached
from sheets.models import PJ, Audience, Card, Entry, Item, MoveRevision, Page, Row, Seat, Theory, queries
from sheets.models.card_index import index_card
from sheets.models.chapter import Chapter
from sheets.models.facts import Change, Facts
from sheets.models.library import source_of
from sheets.models.stored import Stored
from sheets.models.table import Table
from sheets.models.tokens import digest
from sheets.models.topics import Topic

R = TypeVar("R", bound=Row)

Fields = set[str]

ENTRY_BYTES = 250


class Write:
    """Rows change through `add`, `set` and `delete`, which see to their topics. `finish` stores them."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self.table = table
        self.campaign = table.campaign
        self.seat = seat
        self.number = self.campaign.last_entry + 1
        self.now = timezone.now()
        self.anonymous = False
        # A full journal still lets people in and out, to export it, and still heeds the X card.
        self.vital = False
        # Whether to append an entry even if no row is left to store.
        self.needs_entry = False
        self.changes: dict[str, int] = {}
        # By model and ref: each changed row, the fields that changed, and those that are still to be saved.
        self._changed: dict[tuple[type, int], tuple[Stored, Fields, Fields]] = {}
        self._new_revisions: dict[object, MoveRevision] = {}

    def get(self, model: type[R], ref: int) -> R:
        """A row of this campaign, whoever it belongs to. The methods below also check the seat's rights."""
        if not 0 < ref <= self.campaign.last_ref:
            raise NotYours
        if model is Card and not self.table.held(Card, ref):
            self.table.read(queries.card_at(self.campaign, ref))
        elif model is PJ:
            self.table.all(PJ)
        if row := self.table.held(model, ref) or next(iter(self.find(model, ref=ref)), None):
            return row
        raise NotYours

    def query(self, model: type[R]) -> QuerySet[R]:
        """The rows as they are stored, without this write's changes. `adopt` gives those."""
        return self.table.query(model)

    def find(self, model: type[R], **filters: Any) -> list[R]:
        return self.table.read(self.query(model).filter(**filters))

    def adopt(self, row: R) -> R:
        return self.table.adopt(row)

    def children(self, card: Card, kind: type[Facts] = Facts) -> list[Card]:
        """The standing cards that follow from this one."""
        found = self.table.read(queries.children_of([card]))
        return [child for child in found if isinstance(child.facts, kind) and not child.undone]

    def pj(self, ref: int) -> PJ:
        pj = self.get(PJ, ref)
        self.require_control(pj)
        return pj

    def card(self, ref: int, *kinds: type[Facts]) -> Card:
        """A standing card that this seat may play."""
        card = self.get(Card, ref)
        if not card.playable_by(self.seat) or (kinds and not isinstance(card.facts, kinds)):
            raise NotYours
        if card.undone:
            raise Refusal(_("Cette carte a été annulée."))
        return card

    def require_mc(self) -> None:
        if not self.seat.is_mc:
            raise NotYours

    def require_control(self, row: Stored) -> None:
        if not (self.seat.controls(row.holder) if row.holder else self.seat.is_mc):
            raise NotYours

    def add(self, row: R) -> R:
        self._number([row])
        if isinstance(row, Card):
            # It is stored once its effects are known, unless another row must point at it first.
            self.mark(row)
        else:
            self.mark(row, *_fields_of(row))
            self._store_new_cards()
            row.save()
        return row

    def add_all(self, rows: Sequence[R]) -> None:
        """Many rows of one model, other than cards, in few statements. They take the next refs, in order."""
        if rows:
            self._number(rows)
            for row in rows:
                self.mark(row, *_fields_of(row))
            type(rows[0])._default_manager.bulk_create(rows, batch_size=100)

    def _number(self, rows: Sequence[R]) -> None:
        model = type(rows[0])
        if model.limit and self.query(model).count() + len(rows) > model.limit:
            raise Refusal(_("Une campagne ne peut pas en contenir plus de %(most)d.") % {"most": model.limit})
        for row in rows:
            self.campaign.last_ref += 1
            row.campaign, row.ref, row.version = self.campaign, self.campaign.last_ref, self.number
            self.adopt(row)

    def set(self, row: Stored, **values: object) -> None:
        before = vars(row).copy()
        for name, value in values.items():
            setattr(row, name, value)
        after = vars(row)
        if fields := {each.name for each in row._meta.fields if after[each.attname] != before[each.attname]}:
            changed, unsaved = self._changes_of(row)
            changed |= fields
            unsaved |= fields

    def mark(self, row: Stored, *fields: str) -> None:
        """Count a row as changed, for something that `set` did not do."""
        changed, _unsaved = self._changes_of(row)
        changed.update(fields or ["version"])

    def rewrite(self, row: Page | Theory | Chapter, **values: object) -> None:
        """`set`, for texts that count in the campaign's size and that other columns are derived from."""
        size = row.size
        self.set(row, **values)
        self.set(row, **row.derived())
        self.grow(row.size - size)

    def touch(self, topic: Topic) -> None:
        """For a change to something that is no row."""
        self.campaign.touched[topic] = self.number
        self.needs_entry = True

    def hand(self, item: Item, to: PJ | None, *, used: int) -> None:
        """Move an item to another sheet, or to the pool. The place that it leaves changes too."""
        self._touch(item, {"pj"})
        self.set(item, pj=to, used=used)

    def delete(self, row: Row) -> None:
        self.mark(row, *_fields_of(row))
        self._touch(*self._changed.pop((type(row), row.ref))[:2])
        self.table.forget(row)
        row.delete()

    def new_card(self, facts: Facts, **columns: Any) -> Card:
        seat = None if self.anonymous else self.seat
        card = Card(
            seat=seat, session=self.campaign.session, number=self.number, created_at=self.now, **columns
        )
        card.facts = facts
        return self.add(card)

    def audience(self, *, secret: bool) -> dict[str, Any]:
        """The columns of a card that this seat makes: a secret is between its maker and the MC."""
        return _audience(None if self.seat.is_mc else self.seat, secret=secret)

    def audience_of(self, pj: PJ, *, secret: bool) -> dict[str, Any]:
        """The columns of a card that is sent to a PJ: a secret is between its player and the MC."""
        return _audience(pj.player, secret=secret or pj.in_reserve)

    def acted(self, pj: PJ, card: Card) -> None:
        """Note when a PJ last did something. An absence ends once the table sees its own player at it."""
        if card.shown or not self.seat.is_mc:
            self.set(pj, acted_at=self.now)
        if card.shown and pj.seat_id == self.seat.pk:
            self.set(pj, away=False)

    def rights_changed(self, *seats: Seat | None) -> None:
        for seat in filter(None, seats):
            self.set(self.adopt(seat), rights_changed=self.number)

    def revision(self, move: Move) -> MoveRevision:
        source = source_of(move)
        digested = digest(source)
        key = self.table.cache_key("revision", digested)
        # One that this write makes is not cached, since the write may yet be refused.
        if key in self._new_revisions:
            return self._new_revisions[key]
        pk = cached(key, lambda: queries.revision_id(self.campaign, digested), lambda pk: 0)
        revision = MoveRevision(pk, campaign_id=self.campaign.pk, digest=digested, source=source)
        if pk is None:
            revision.save()
            self._new_revisions[key] = revision
            self.grow(len(source.encode()))
        return revision

    def grow(self, size: int) -> None:
        self.campaign.size = max(self.campaign.size + size, 0)

    def finish(self, name: str, key: str | None) -> Entry | None:
        if not (self._changed or self.needs_entry):
            return None
        cards = self._cards()
        subject = cards[0] if cards else None
        for card in cards:
            if card.parent_id and isinstance(card.facts, Change) and card.parent:
                # A roll shows its hits.
                self.mark(self.adopt(card.parent))
        self.table.written = self._cards()
        for card in self.table.written:
            self._index(card)
        for row, changed, unsaved in self._changed.values():
            self._touch(row, changed)
            if isinstance(row, Row):
                self._store(row, unsaved)
        entry = Entry(
            campaign=self.campaign,
            number=self.number,
            action=name,
            seat=None if self.anonymous else self.seat,
            key=None if self.anonymous else key,
            pj=subject.pj if subject else None,
            card=subject,
            audience=subject.audience if subject else Audience.MC,
            changes={counter: delta for counter, delta in self.changes.items() if delta},
            created_at=self.now,
        )
        entry.save()
        self.grow(ENTRY_BYTES)
        self.campaign.last_entry = self.number
        own = self._changes_of(self.campaign)[1]
        self.campaign.save(update_fields={"last_entry", "last_ref", "size", "touched", *own})
        entry.table = self.table
        return entry

    def _changes_of(self, row: Stored) -> tuple[Fields, Fields]:
        self.table.derived.clear()
        self.table.edits_library |= row.topic is Topic.LIBRARY
        return self._changed.setdefault((type(row), row.ref), (row, set(), set()))[1:]

    def _cards(self) -> list[Card]:
        return [row for row, *_fields in self._changed.values() if isinstance(row, Card)]

    def _index(self, card: Card) -> None:
        before = card.size
        self.set(card, **index_card(card))
        self.grow(card.size - before)

    def _touch(self, row: Stored, changed: Fields) -> None:
        self.needs_entry = True
        pjs = self.table.played_by(row) if isinstance(row, Seat) else filter(None, [row.holder])
        suffixes = ["", *(f":{pj.pk}" for pj in pjs)]
        for topic in row.topics(changed):
            self.campaign.touched.update({topic + suffix: self.number for suffix in suffixes})

    def _store_new_cards(self) -> None:
        for card in self._cards():
            if card.pk is None:
                card.save()

    def _store(self, row: Row, fields: Fields) -> None:
        if row.version != self.number:
            row.version = self.number
            fields.add("version")
        row.save(update_fields=fields if row.pk else None)


def _fields_of(row: Stored) -> list[str]:
    return [field.name for field in row._meta.fields]


def _audience(player: Seat | None, *, secret: bool) -> dict[str, Any]:
    if not secret:
        return {"audience": Audience.TABLE, "recipient": None}
    return {"audience": Audience.SEAT if player else Audience.MC, "recipient": player}
