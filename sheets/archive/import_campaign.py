"""A whole campaign from its archive. It always becomes a new campaign."""

import json
from collections.abc import Callable, Generator, Iterator
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from rules.house import HouseRules
from rules.move_data import dump_move, load_move
from sheets import limits
from sheets.actions.journal import ENTRY_WEIGHT
from sheets.actions.portraits import version_of_image
from sheets.actions.seats import Device
from sheets.archive import schema
from sheets.archive.cards import read_card
from sheets.archive.document import Document
from sheets.archive.faults import BadFile, Wrong
from sheets.archive.refs import Known, Refs
from sheets.archive.rows import check_move_id, columns, read_archetype, read_pj
from sheets.archive.staging import Staging, staging
from sheets.models import (
    PJ,
    Adversary,
    Archetype,
    Boon,
    Campaign,
    CampaignMove,
    Card,
    CardKind,
    Clock,
    Entry,
    Item,
    Marqueur,
    MoveRevision,
    Portrait,
    Row,
    Seat,
    SignIn,
)
from sheets.models.facts import dump, load
from sheets.models.library import basic_move
from sheets.models.tokens import digest

_MODELS: dict[str, type[Model]] = {
    "seats": Seat,
    "pjs": PJ,
    "items": Item,
    "boons": Boon,
    "adversaries": Adversary,
    "clocks": Clock,
    "archetypes": Archetype,
    "marqueurs": Marqueur,
    "revisions": MoveRevision,
    "moves": CampaignMove,
    "cards": Card,
    "entries": Entry,
}
# A campaign's last write may take it past the limit, and it must still be able to move house.
_HEAVIEST = limits.WEIGHT * 11 // 10
_RECORDS_PER_REPORT = 500


def importing(document: Document, device: Device | None, key: str | None) -> Generator[float | Seat]:
    """Gives its progress, as shares from 0 to 1, and last the MC's seat, where `device` now sits."""
    if document.kind != "campaign":
        raise BadFile(_("Ce fichier contient un PJ ou un pack : importe-le depuis le menu d’une campagne."))
    document.allow_only(["campaign", *_MODELS])
    if device and key and (done := _seat_imported_by(device, key)):
        yield done
        return
    counts = {model: document.count(name) for name, model in _MODELS.items()}
    with staging({Campaign: 1, Portrait: counts[PJ], **counts}) as rows:
        reader = _Reader(document, rows, key)
        yield from reader.read()
        with rows.stored():
            campaign = reader.campaign
            Campaign.objects.filter(pk=campaign.pk).update(
                weight=campaign.weight, last_ref=max(reader.refs.known)
            )
            if device:
                SignIn.objects.create(seat_id=reader.mc, device=device.digest, label=device.label)
    yield Seat.objects.get(pk=reader.mc)


def _seat_imported_by(device: Device, key: str) -> Seat | None:
    seats = Seat.objects.filter(sign_ins__device=device.digest, is_mc=True)
    return next((s for s in seats if Entry.objects.filter(campaign=s.campaign_id, key=key).exists()), None)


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
        self._last_card = self._last_entry = self._searchable = 0
        record = document.record("campaign")
        with record.blamed():
            own = schema.Campaign.model_validate(record.data)
        house = dump(load(HouseRules, own.house_rules))
        self.campaign = rows.add(
            Campaign(**columns(own, "house_rules"), house_rules=house, last_entry=self.refs.entries)
        )

    def read(self) -> Iterator[float]:
        steps: list[tuple[str, Callable[[Any], object], Callable[[Any], None]]] = [
            ("seats", schema.Seat.model_validate, self._seat),
            ("pjs", schema.PJ.model_validate, self._pj),
            ("adversaries", schema.Adversary.model_validate, self._adversary),
            ("clocks", schema.Clock.model_validate, self._clock),
            ("archetypes", schema.Archetype.model_validate, lambda r: self._add(read_archetype(r))),
            ("marqueurs", schema.Marqueur.model_validate, lambda r: self._add(Marqueur(**columns(r)))),
            ("revisions", lambda data: dump_move(load_move(data)), self._revision),
            ("moves", schema.CampaignMove.model_validate, self._move),
            # Cards name items and boons, which name the cards that granted them.
            ("items", schema.Item.model_validate, lambda r: self.refs.claim(r.ref, Known(Item))),
            ("boons", schema.Boon.model_validate, lambda r: self.refs.claim(r.ref, Known(Boon, kind=r.kind))),
            ("cards", schema.Card.model_validate, self._card),
            ("items", schema.Item.model_validate, self._item),
            ("boons", schema.Boon.model_validate, self._boon),
            ("entries", schema.Entry.model_validate, self._entry),
        ]
        # A card takes about as long as five other records.
        cost = {name: 5 if name == "cards" else 1 for name in _MODELS}
        total, done = sum(cost[name] * self.document.count(name) for name, *_rest in steps), 0
        for name, validate, stage in steps:
            for index, record in enumerate(self.document.records(name), 1):
                with record.blamed():
                    stage(validate(record.data))
                done += cost[name]
                if index % _RECORDS_PER_REPORT == 0:
                    yield done / total
            if not self.mc:
                raise BadFile(_("seats : il manque le siège du MC."))

    def _add(self, row: Row, kind: str = "") -> None:
        row.campaign_id = self.campaign.pk
        self.refs.claim(row.ref, Known(type(row), self.rows.add(row).pk, kind))

    def _weigh(self, size: int) -> None:
        self.campaign.weight += size
        if max(self.campaign.weight, self._searchable) > _HEAVIEST:
            raise Wrong("", _("la campagne dépasse ici %(most)d Mo") % {"most": limits.WEIGHT // 10**6})

    def _seat(self, record: schema.Seat) -> None:
        seat = Seat(**columns(record))
        self._add(seat)
        if seat.is_mc and not seat.removed:
            self.mc = self.mc or seat.pk

    def _pj(self, record: schema.PJ) -> None:
        pj, image = read_pj(record)
        pj.seat_id = self.refs.pk("seat", record.seat, Seat)
        pj.lent_to_id = self.refs.pk("lent_to", record.lent_to, Seat)
        pj.portrait = version_of_image(image) if image else ""
        self._add(pj)
        self.refs.pjs[pj.ref] = pj
        if image:
            self.rows.add(Portrait(pj_id=pj.pk, image=image))
            self._weigh(len(image))

    def _adversary(self, record: schema.Adversary) -> None:
        if (record.pv is None) != (record.pv_max is None):
            raise Wrong("pv" if record.pv is None else "pv_max", _("ce champ manque"))
        self._add(Adversary(**columns(record)))

    def _clock(self, record: schema.Clock) -> None:
        if record.filled > record.size:
            raise Wrong("filled", _("le maximum est %(le)s") % {"le": record.size})
        self._add(Clock(**columns(record)))

    def _revision(self, move: dict[str, Any]) -> None:
        source = json.dumps(move, ensure_ascii=False)
        # Two wordings may differ only by what reading cleans away.
        if source not in self._by_source:
            revision = MoveRevision(campaign_id=self.campaign.pk, digest=digest(source), source=source)
            self._by_source[source] = self.rows.add(revision)
            self._weigh(len(source.encode()))
        self.refs.revisions.append(self._by_source[source])

    def _move(self, record: schema.CampaignMove) -> None:
        revision = self.refs.revision(record.revision)
        check_move_id("move_id", record.move_id)
        move = revision.move if revision else basic_move(record.move_id)
        if move is None or move.id != record.move_id:
            raise Wrong("move_id", _("cet id n’est pas celui du Move"))
        if record.move_id in self._move_ids:
            raise Wrong("move_id", _("ce Move est répété"))
        self._move_ids.add(record.move_id)
        self._add(
            CampaignMove(
                **columns(record, "revision", "archetype", "pj"),
                revision=revision,
                archetype_id=self.refs.pk("archetype", record.archetype, Archetype),
                pj_id=self.refs.pk("pj", record.pj, PJ),
            )
        )

    def _card(self, record: schema.Card) -> None:
        if record.ref <= self._last_card:
            raise Wrong("ref", _("les cartes vont par numéros croissants"))
        self._last_card = record.ref
        card = read_card(record, self.refs)
        self._searchable += len(card.search)
        self._weigh(card.weight)
        self._add(card, card.kind)

    def _item(self, record: schema.Item) -> None:
        self.refs.entry("used", record.used)
        self.rows.add(Item(**self._held(record)))

    def _boon(self, record: schema.Boon) -> None:
        self.rows.add(Boon(**self._held(record)))

    def _held(self, record: schema.Item | schema.Boon) -> dict[str, Any]:
        return columns(record, "pj", "granted_by") | {
            "campaign_id": self.campaign.pk,
            "pj_id": self.refs.pk("pj", record.pj, PJ),
            "granted_by_id": self.refs.pk("granted_by", record.granted_by, Card, CardKind.ROLL),
        }

    def _entry(self, record: schema.Entry) -> None:
        self._last_entry += 1
        if record.number != self._last_entry:
            raise Wrong("number", _("l’entrée %(number)d est attendue ici") % {"number": self._last_entry})
        for name in record.changes:
            self.refs.counter("changes", name)
        self._weigh(ENTRY_WEIGHT)
        self.rows.add(
            Entry(
                **columns(record, "seat", "pj", "card"),
                campaign_id=self.campaign.pk,
                # The import adds no entry of its own, so the first one remembers the gesture.
                key=self.key if record.number == 1 else None,
                seat_id=self.refs.pk("seat", record.seat, Seat),
                pj_id=self.refs.pk("pj", record.pj, PJ),
                card_id=self.refs.pk("card", record.card, Card),
            )
        )
