"""A campaign, a PJ or a pack as a file of format 1, with one record per line."""

import base64
import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from typing import IO, Any

from django.db.models import Model

from sheets.actions.gear import NewItem
from sheets.actions.refusals import NotYours
from sheets.archive import schema
from sheets.archive.carnet import picture_records
from sheets.archive.export_preparation import preparation_sections
from sheets.archive.snapshot import snapshot
from sheets.models import (
    PJ,
    Archetype,
    Campaign,
    CampaignMove,
    Entry,
    Marqueur,
    MoveRevision,
    Portrait,
    Seat,
)
from sheets.models.campaign import row_models
from sheets.models.library import basic_move, campaign_moves
from sheets.models.lien import liens_of
from sheets.models.serial import load
from sheets.models.table import Table

Data = dict[str, Any]
Sections = dict[str, Data | Iterable[Data]]

PACK_PARTS = ("moves", "pages", "bestiary", "scenes", "house")

_COLUMNS = {"facts": "stored_facts"}
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat)


def export_campaign(seat: Seat, out: IO[bytes]) -> None:
    with snapshot():
        campaign = _campaign_of_the_mc(seat)
        revisions = MoveRevision.objects.filter(campaign=campaign).order_by("pk")
        places = {pk: place for place, pk in enumerate(revisions.values_list("pk", flat=True), 1)}
        pjs = PJ.objects.filter(campaign=campaign).select_related("seat", "lent_to")

        sections: Sections = {
            "campaign": _fields(campaign, schema.Campaign, house_rules=asdict(campaign.house)),
            **{
                model.section: _rows(campaign, model, schema.shape_of(model), places)
                for model in row_models()
            },
            # These two hold more than their columns.
            "pjs": (_sheet(pj, schema.PJ, seat=_ref(pj.seat), lent_to=_ref(pj.lent_to)) for pj in pjs),
            "archetypes": _archetypes(campaign, schema.Archetype),
            "pictures": picture_records(campaign),
            "revisions": map(json.loads, revisions.values_list("source", flat=True).iterator(100)),
            "entries": _rows(campaign, Entry, schema.Entry, places),
        }
        write_archive(out, "campaign", sections)


def export_pj(seat: Seat, ref: int, out: IO[bytes]) -> None:
    with snapshot():
        pj = PJ.objects.filter(campaign=seat.campaign_id, ref=ref).first()
        if pj is None or not seat.controls(pj):
            raise NotYours
        table = Table(pj.campaign)
        pj = table.adopt(pj)
        sections: Sections = {
            "pj": _sheet(pj, schema.Sheet),
            "archetypes": (_fields(each, schema.OwnArchetype) for each in table.archetypes_of(pj)),
            "items": (_fields(item, schema.Gear) for item in table.items(pj)),
            "etats": (_fields(etat, schema.OwnEtat) for etat in pj.etats.filter(present=1)),
            "liens": (_fields(lien.row, schema.OwnLien, name=lien.name) for lien in liens_of(table, pj)),
            "moves": _moves_of(table, pj, asked=seat.is_mc),
        }
        write_archive(out, "pj", sections)


def _moves_of(table: Table, pj: PJ, *, asked: bool) -> Iterator[Data]:
    """Its own, its rôle's and its peuple's, and those that its items carry."""
    carried = {item.move for item in table.items(pj)}
    for row in campaign_moves(table.campaign):
        if row.hidden or not row.revision or basic_move(row.move_id):
            continue
        if row.move_id in carried or (row.belongs_to(pj) and row.open_to(pj, asked=asked)):
            yield {
                "move": json.loads(row.revision.source),
                "on_request": not row.open_to(pj),
                "from_library": not row.names(pj),
            }


def export_pack(seat: Seat, out: IO[bytes], parts: Collection[str] = ("moves",)) -> None:
    with snapshot():
        campaign = _campaign_of_the_mc(seat)
        sections: Sections = {
            **(_library(campaign) if "moves" in parts else {}),
            **({"house": {"rules": asdict(campaign.house)}} if "house" in parts else {}),
            **preparation_sections(campaign, parts),
        }
        write_archive(out, "pack", sections)


def _library(campaign: Campaign) -> Sections:
    moves = [row for row in campaign_moves(campaign) if row.for_everyone or row.archetypes]
    return {
        "archetypes": _archetypes(campaign, schema.PackedArchetype),
        "marqueurs": _rows(campaign, Marqueur, schema.PackedMarqueur, {}),
        "moves": (_packed(row, row.revision) for row in moves if row.revision),
        "basic_moves": (
            _fields(row, schema.PackBasicMove, id=row.move_id) for row in moves if not row.revision
        ),
    }


def _packed(row: CampaignMove, revision: MoveRevision) -> Data:
    owners = [_fields(each, schema.ArchetypeName) for each in row.archetypes]
    first = owners[0] if owners else None
    return _fields(
        row, schema.PackMove, move=json.loads(revision.source), archetype=first, shared_with=owners[1:]
    )


def _campaign_of_the_mc(seat: Seat) -> Campaign:
    campaign = Campaign.objects.filter(pk=seat.campaign_id).first()
    if campaign is None or not seat.is_mc:
        raise NotYours
    return campaign


def _ref(seat: Seat | None) -> int | None:
    return seat.ref if seat else None


def _fields(row: object, shape: type[schema.Shape], **given: object) -> Data:
    data = {name: given[name] if name in given else getattr(row, name) for name in shape.model_fields}
    return data | {name: bool(data[name]) for name in _flags(shape)}


def _flags(shape: type[schema.Shape]) -> list[str]:
    return [name for name, field in shape.model_fields.items() if field.annotation is bool]


def _sheet(pj: PJ, shape: type[schema.Shape], **given: object) -> Data:
    portrait = Portrait.objects.filter(pj=pj).first()
    return _fields(pj, shape, portrait=base64.b64encode(portrait.image).decode() if portrait else "", **given)


def _archetypes(campaign: Campaign, shape: type[schema.Shape]) -> Iterator[Data]:
    for archetype in Archetype.objects.filter(campaign=campaign):
        gear = [_fields(item, schema.Gear) for item in load(list[NewItem], archetype.gear)]
        yield _fields(archetype, shape, gear=gear)


def _rows(
    campaign: Campaign, model: type[Model], shape: type[schema.Shape], places: Mapping[int, int]
) -> Iterator[Data]:
    """Each row with its links as refs, and without the values that are the format's defaults."""
    names, flags = list(shape.model_fields), _flags(shape)
    links = {field.name for field in model._meta.fields if field.is_relation} - {"revision"}
    columns = [f"{name}__ref" if name in links else _COLUMNS.get(name, name) for name in names]
    defaults = {
        name: field.get_default(call_default_factory=True) for name, field in shape.model_fields.items()
    }
    for values in model._default_manager.filter(campaign=campaign).values_list(*columns).iterator(500):
        data = dict(zip(names, values, strict=True))
        for name in flags:
            data[name] = bool(data[name])
        if data.get("revision"):
            data["revision"] = places[data["revision"]]
        yield {name: value for name, value in data.items() if value != defaults[name]}


def write_archive(out: IO[bytes], kind: str, sections: Sections) -> None:
    out.write(f'{{"format": "{schema.FORMAT}", "version": {schema.VERSION}, "kind": "{kind}"'.encode())
    for name, section in sections.items():
        if isinstance(section, dict):
            out.write(f',\n"{name}": {_ENCODER.encode(section)}'.encode())
            continue
        out.write(f',\n"{name}": ['.encode())
        for index, record in enumerate(section):
            out.write(f"{',' if index else ''}\n  {_ENCODER.encode(record)}".encode())
        out.write(b"\n]")
    out.write(b"}\n")
