"""A whole campaign from its archive. It always becomes a new campaign."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, TypeVar, cast

from django.db.models import Model
from django.utils.translation import gettext as _

from rules.house import HouseRules
from rules.move_data import load_move
from rules.moves import Move
from sheets import limits
from sheets.actions.portraits import version_of_image
from sheets.actions.seats import Device
from sheets.actions.write import ENTRY_BYTES
from sheets.archive import carnet, schema
from sheets.archive.cards import read_card
from sheets.archive.document import Document
from sheets.archive.faults import BadFile, Wrong
from sheets.archive.refs import Known, Refs
from sheets.archive.rows import check_move_id, columns, read_archetype, read_pj
from sheets.archive.staging import Staging, staging
from sheets.models import (
    PJ,
    Archetype,
    Boon,
    Campaign,
    CampaignMove,
    Card,
    Chapter,
    Entry,
    Item,
    MoveRevision,
    Page,
    Picture,
    Portrait,
    Row,
    Seat,
    SignIn,
    Theory,
    card_index,
)
from sheets.models.campaign import row_models
from sheets.models.colours import free_colour
from sheets.models.facts import Note, Rolled
from sheets.models.library import basic_move, source_of
from sheets.models.serial import dump, load
from sheets.models.tokens import digest

_MODELS: dict[str, type[Model]] = {model.section: model for model in row_models()}
_MODELS |= {"revisions": MoveRevision, "entries": Entry}
# A campaign's last write may take it past the limit, and it must still be able to move house.
_LARGEST = limits.BYTES * 11 // 10
_RECORDS_PER_REPORT = 500

M = TypeVar("M", bound=Model)
# A section, and what to do with each record of it, once checked.
Step = tuple[str, Callable[[Any], object]]


def importing(document: Document, device: Device | None, key: str | None) -> Generator[float | Seat]:
    """Gives its progress, as shares from 0 to 1, and last the MC's seat, where `device` now sits."""
    if document.kind != "campaign":
        raise BadFile(_("Ce fichier contient un PJ ou un pack : importe-le depuis le menu d’une campagne."))
    document.allow_only(["campaign", *_MODELS])
    if device and key and (done := _seat_imported_by(device, key)):
        yield done
        return
    counts = {model: document.count(name) for name, model in _MODELS.items()}
    # Any card may be a note from before the Carnet, which is given a page.
    counts[Page] += document.count("cards")
    with staging({Campaign: 1, Portrait: counts[PJ], **counts}) as rows:
        reader = _Reader(document, rows, key)
        yield from reader.read()
        with rows.stored():
            campaign = reader.campaign
            Campaign.objects.filter(pk=campaign.pk).update(
                size=campaign.size, last_ref=max(reader.refs.known)
            )
            if device:
                SignIn.objects.create(seat_id=reader.mc, device=device.digest, label=device.label)
    yield Seat.objects.get(pk=reader.mc)


def _seat_imported_by(device: Device, key: str) -> Seat | None:
    seats = Seat.objects.filter(sign_ins__device=device.digest, is_mc=True)
    return next((s for s in seats if Entry.objects.filter(campaign=s.campaign_id, key=key).exists()), None)


def _validator(section: str) -> Callable[[Any], object]:
    return load_move if section == "revisions" else schema.shape_of(_MODELS[section]).model_validate


class _Reader:
    """Checks each record and stages its row. Sections come in the order of what they refer to."""

    def __init__(self, document: Document, rows: Staging, key: str | None) -> None:
        self.document = document
        self.rows = rows
        self.key = key
        self.refs = Refs(entries=document.count("entries"))
        self.mc = 0
        self._by_source: dict[str, MoveRevision] = {}
        self._move_ids: set[str] = set()
        self._sessions: set[int] = set()
        self._notes_without_page: list[tuple[Card, Page]] = []
        self._last_card = self._last_entry = self._searchable = self._pages = 0
        record = document.record("campaign")
        with record.blamed():
            own = schema.Campaign.model_validate(record.data)
        house = dump(load(HouseRules, own.house_rules))
        self.campaign = rows.add(
            Campaign(
                **columns(own, "house_rules"),
                house_rules=house,
                indexed=card_index.VERSION,
                last_entry=self.refs.entries,
            )
        )

    def read(self) -> Iterator[float]:
        first: list[Step] = [
            ("seats", self._seat),
            ("pjs", self._pj),
            ("archetypes", lambda record: self._add(read_archetype(record))),
            ("pages", partial(self._writing, Page)),
            ("theories", partial(self._writing, Theory)),
            ("pictures", self._picture),
            ("chapters", self._chapter),
        ]
        last: list[Step] = [
            ("revisions", self._revision),
            ("moves", self._move),
            # Cards name items and boons, which name the cards that granted them.
            ("items", lambda record: self.refs.claim(record.ref, Known(Item))),
            ("boons", lambda record: self.refs.claim(record.ref, Known(Boon, kind=record.kind))),
            ("cards", self._card),
            ("items", self._item),
            ("boons", lambda record: self.rows.add(self._row(Boon, record))),
            ("entries", self._entry),
        ]
        special = dict(first + last)
        plain = [(m.section, partial(self._plain, m)) for m in row_models() if m.section not in special]
        steps: list[Step] = [*first, *plain, *last]
        # A card takes about as long as five other records.
        cost = {name: 5 if name == "cards" else 1 for name in _MODELS}
        total, done = sum(cost[name] * self.document.count(name) for name, _stage in steps), 0
        for name, stage in steps:
            validate = _validator(name)
            for index, record in enumerate(self.document.records(name), 1):
                with record.blamed():
                    stage(validate(record.data))
                done += cost[name]
                if index % _RECORDS_PER_REPORT == 0:
                    yield done / total
            if not self.mc:
                raise BadFile(_("seats : il manque la place du MC."))
        self._give_pages_to_notes()

    def _add(self, row: Row, kind: str = "") -> None:
        row.campaign_id = self.campaign.pk
        self.refs.claim(row.ref, Known(type(row), self.rows.add(row).pk, kind))

    def _grow(self, size: int) -> None:
        self.campaign.size += size
        if max(self.campaign.size, self._searchable) > _LARGEST:
            raise Wrong("", _("la campagne dépasse ici %(most)d Mo") % {"most": limits.BYTES // 10**6})

    def _seat(self, record: schema.Shape) -> None:
        seat = Seat(**columns(record))
        self._add(seat)
        if seat.is_mc and not seat.removed:
            self.mc = self.mc or seat.pk

    def _pj(self, record: schema.Shape) -> None:
        pj, image = read_pj(record)
        pj.seat_id = self.refs.pk("seat", record.seat, Seat)
        pj.lent_to_id = self.refs.pk("lent_to", record.lent_to, Seat)
        pj.portrait = version_of_image(image) if image else ""
        if "colour" not in record.model_fields_set:
            pj.colour = free_colour(each.colour for each in self.refs.pjs.values() if each.present)
        self._add(pj)
        self.refs.pjs[pj.ref] = pj
        if image:
            self.rows.add(Portrait(pj_id=pj.pk, image=image))
            self._grow(len(image))

    def _plain(self, model: type[Row], record: schema.Shape) -> None:
        self._add(self._row(model, record))

    def _row(self, model: type[M], record: schema.Shape) -> M:
        """A record's row, with each ref that it names turned into a link."""
        schema.check(record)
        links = [field for field in model._meta.fields if field.is_relation and field.name in vars(record)]
        row = model(campaign_id=self.campaign.pk, **columns(record, *(link.name for link in links)))
        for link in links:
            ref, target = getattr(record, link.name), cast(type[Model], link.related_model)
            if target is MoveRevision:
                setattr(row, link.name, self.refs.revision(ref))
            else:
                kinds = [Rolled.kind] if link.name == "granted_by" else []
                setattr(row, link.attname, self.refs.pk(link.name, ref, target, *kinds))
        return row

    def _writing(self, model: type[Page | Theory], record: schema.Shape) -> None:
        row = self._row(model, record)
        self._pages += isinstance(row, Page) and row.present
        # A campaign from before the Carnet may have more notes than that, each with its card.
        if self._pages > limits.PAGES + self.document.count("cards"):
            raise Wrong("", _("%(max_length)s éléments au plus") % {"max_length": limits.PAGES})
        carnet.complete(row, self.refs)
        self._grow(row.size)
        self._add(row)

    def _picture(self, record: schema.Shape) -> None:
        page = self.refs.pk("page", record.page, Page)
        self._add(Picture(ref=record.ref, page_id=page, **carnet.read_picture(record)._asdict()))

    def _chapter(self, record: schema.Shape) -> None:
        if record.session in self._sessions:
            raise Wrong("session", _("cette séance est répétée"))
        self._sessions.add(record.session)
        chapter = self._row(Chapter, record)
        vars(chapter).update(chapter.derived())
        self._grow(chapter.size)
        self._add(chapter)

    def _give_pages_to_notes(self) -> None:
        """Last, since they take the refs that the file leaves free."""
        for ref, (card, page) in enumerate(self._notes_without_page, max(self.refs.known) + 1):
            card.page = page.ref = ref
            carnet.complete(page, self.refs)
            self.campaign.size += page.size
            self._add(page)
            self.rows.add(card)

    def _revision(self, move: Move) -> None:
        source = source_of(move)
        # Two wordings may differ only by what reading cleans away.
        if source not in self._by_source:
            revision = MoveRevision(campaign_id=self.campaign.pk, digest=digest(source), source=source)
            self._by_source[source] = self.rows.add(revision)
            self._grow(len(source.encode()))
        self.refs.revisions.append(self._by_source[source])

    def _move(self, record: schema.Shape) -> None:
        revision = self.refs.revision(record.revision)
        check_move_id("move_id", record.move_id)
        move = revision.move if revision else basic_move(record.move_id)
        if move is None or move.id != record.move_id:
            raise Wrong("move_id", _("cet id n’est pas celui du Move"))
        if record.move_id in self._move_ids:
            raise Wrong("move_id", _("ce Move est répété"))
        self._move_ids.add(record.move_id)
        for ref in record.shared_with:
            self.refs.find("shared_with", ref, PJ if ref in self.refs.pjs else Archetype)
        self._add(self._row(CampaignMove, record))

    def _card(self, record: schema.Shape) -> None:
        if record.ref <= self._last_card:
            raise Wrong("ref", _("les cartes vont par numéros croissants"))
        self._last_card = record.ref
        card = read_card(record, self.refs)
        self._searchable += len(card.search_fr)
        self._grow(card.size)
        if isinstance(card.facts, Note) and not (card.page or card.undone):
            card.campaign_id = self.campaign.pk
            self.refs.claim(card.ref, Known(Card, self.rows.reserve(card), card.kind))
            self._notes_without_page.append((card, carnet.page_of_note(record)))
        else:
            self._add(card, card.kind)

    def _item(self, record: schema.Shape) -> None:
        self.refs.entry("used", record.used)
        self.rows.add(self._row(Item, record))

    def _entry(self, record: schema.Shape) -> None:
        self._last_entry += 1
        if record.number != self._last_entry:
            raise Wrong("number", _("l’entrée %(number)d est attendue ici") % {"number": self._last_entry})
        for name in record.changes:
            self.refs.counter("changes", name)
        self._grow(ENTRY_BYTES)
        entry = self._row(Entry, record)
        # The import adds no entry of its own, so the first one remembers the gesture.
        entry.key = self.key if record.number == 1 else None
        self.rows.add(entry)
