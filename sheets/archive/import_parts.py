"""A PJ, or a pack of Moves and archetypes, added to a campaign. Nothing that it holds is overwritten."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from rules.book import basic_moves
from rules.move_data import load_move
from rules.moves import Move
from rules.text import fold
from sheets.actions.journal import action
from sheets.actions.pjs import give_colour
from sheets.actions.portraits import store_portrait
from sheets.actions.write import Write
from sheets.archive import schema
from sheets.archive.document import Document
from sheets.archive.faults import BadFile, Wrong
from sheets.archive.rows import check_move_id, columns, read_archetype, read_pj
from sheets.models import PJ, Archetype, CampaignMove, Item, Marqueur, Seat
from sheets.models.facts import Event
from sheets.models.library import basic_move, campaign_moves

T = TypeVar("T")
# A rôle's or a peuple's kind, and its folded name.
Key = tuple[str, str]

# Any player may bring a PJ, and its rows are written one by one under the lock.
MOST_ON_A_PJ = {"items": 500, "moves": 200}


@dataclass
class Report:
    """What an import did, by name. A gesture that is sent twice does nothing more, and reports nothing."""

    pj: PJ | None = None
    added: list[str] = field(default_factory=list)
    already_there: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _PackMove:
    move: Move
    hidden: bool
    owner: Key | None


def import_part(seat: Seat, key: str | None, document: Document) -> Report:
    report = Report()
    if document.kind == "pj":
        document.allow_only(["pj", "items", "moves"])
        for section, most in MOST_ON_A_PJ.items():
            if document.count(section) > most:
                words = {"section": section, "most": most}
                raise BadFile(_("%(section)s : un PJ en apporte %(most)d au plus.") % words)
        record = document.record("pj")
        with record.blamed():
            pj, image = read_pj(schema.Sheet.model_validate(record.data))
        items = _each(document, "items", schema.Gear, lambda record: Item(**columns(record)))
        moves = _each(document, "moves", schema.OwnMove, _move)
        import_pj(seat, key, pj=pj, image=image, items=items, moves=moves, report=report)
    elif document.kind == "pack":
        if not seat.is_mc:
            raise BadFile(_("Ce fichier est un pack de Moves : c’est au MC de l’importer."))
        document.allow_only(["archetypes", "marqueurs", "moves"])
        archetypes = _each(document, "archetypes", schema.PackedArchetype, read_archetype)
        glossary = _each(document, "marqueurs", schema.PackedMarqueur, lambda each: Marqueur(**columns(each)))
        owners = {_key(archetype) for archetype in archetypes}
        offered = _each(document, "moves", schema.PackMove, lambda record: _pack_move(record, owners))
        import_pack(seat, key, archetypes=archetypes, glossary=glossary, moves=offered, report=report)
    else:
        raise BadFile(
            _("Ce fichier contient une campagne entière : importe-la depuis l’accueil, comme nouvelle table.")
        )
    return report


@action
def import_pj(
    write: Write, *, pj: PJ, image: bytes | None, items: list[Item], moves: list[Move], report: Report
) -> None:
    """As at creation, a player's PJ is theirs and the MC's waits in reserve."""
    pj.seat = None if write.seat.is_mc else write.seat
    pj.acted_at = write.now
    give_colour(write, pj)
    write.add(pj)
    store_portrait(write, pj, image)
    for item in items:
        item.pj = pj
        write.add(item)
    # Under a basic Move's id, a PJ's own Move would take that Move from everyone else.
    taken = {move.id for move in basic_moves()} | {own.move_id for own in campaign_moves(write.campaign)}
    for move in moves:
        _add_move(write, move, taken, pj=pj)
    event = Event("pj", pj.name, {**pj.attributes, "PV": pj.pv, "Destin": pj.destin})
    write.new_card(event, pj=pj, **write.audience(secret=pj.in_reserve))
    report.pj = pj
    report.added.append(pj.name)


@action
def import_pack(
    write: Write,
    *,
    archetypes: list[Archetype],
    glossary: list[Marqueur],
    moves: list[_PackMove],
    report: Report,
) -> None:
    write.require_mc()

    def is_new(name: str, *, already_there: bool) -> bool:
        (report.already_there if already_there else report.added).append(name)
        return not already_there

    owners = {_key(archetype): archetype for archetype in write.find(Archetype)}
    for archetype in archetypes:
        if is_new(archetype.name, already_there=_key(archetype) in owners):
            owners[_key(archetype)] = write.add(archetype)

    defined = {fold(marqueur.name) for marqueur in write.find(Marqueur)}
    for marqueur in glossary:
        if is_new(marqueur.name, already_there=fold(marqueur.name) in defined):
            defined.add(fold(write.add(marqueur).name))

    existing = campaign_moves(write.campaign)
    taken = {own.move_id for own in existing}
    named = {
        (fold(own.revision.move.name), own.archetype and _key(own.archetype))
        for own in existing
        if own.revision and not own.pj_id
    }
    for each in moves:
        move = each.move
        known = move.id in taken if basic_move(move.id) else (fold(move.name), each.owner) in named
        if is_new(move.name, already_there=known):
            _add_move(write, move, taken, hidden=each.hidden, archetype=each.owner and owners[each.owner])


def _each(document: Document, section: str, shape: type[schema.Shape], read: Callable[[Any], T]) -> list[T]:
    rows = []
    for record in document.records(section):
        with record.blamed():
            rows.append(read(shape.model_validate(record.data)))
    return rows


def _key(archetype: Archetype | schema.ArchetypeName) -> Key:
    return archetype.kind, fold(archetype.name)


def _move(record: schema.OwnMove) -> Move:
    move = load_move(record.move)
    check_move_id("move.id", move.id)
    return move


def _pack_move(record: schema.PackMove, owners: Collection[Key]) -> _PackMove:
    owner = _key(record.archetype) if record.archetype else None
    if owner and owner not in owners:
        raise Wrong("archetype", _("le pack ne contient pas ce rôle ou ce peuple"))
    move = _move(record)
    if owner and basic_move(move.id):
        raise Wrong("archetype", _("un Move de base est à tout le monde"))
    return _PackMove(move, record.hidden, owner)


def _add_move(write: Write, move: Move, taken: set[str], **owner: object) -> None:
    if move.id in taken:
        stem = move.id[:56]
        move = replace(move, id=next(new for n in count(2) if (new := f"{stem}-{n}") not in taken))
    taken.add(move.id)
    write.add(CampaignMove(move_id=move.id, revision=write.revision(move), **owner))
