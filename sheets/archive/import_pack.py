"""A pack from its file: Moves, rôles, peuples, Marqueurs, house rules and preparation."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.house import HouseRules
from rules.moves import Move
from rules.text import fold
from sheets.actions.house import apply_house_rules
from sheets.actions.journal import action
from sheets.actions.write import Write
from sheets.archive import schema
from sheets.archive.document import Document
from sheets.archive.faults import Wrong
from sheets.archive.import_preparation import SECTIONS, Preparation, add_preparation, read_preparation
from sheets.archive.parts import Key, Report, add_move, archetype_key, each_record, move_here, read_move
from sheets.archive.rows import columns, read_archetype
from sheets.models import Archetype, CampaignMove, Marqueur
from sheets.models.library import basic_move, campaign_moves, owner_columns
from sheets.models.serial import load


@dataclass(frozen=True)
class _PackMove:
    move: Move
    hidden: bool
    on_request: bool
    owners: tuple[Key, ...] = ()
    # Otherwise it is a basic Move, which keeps following the game's own words.
    has_words: bool = True


@dataclass(frozen=True)
class Pack:
    archetypes: list[Archetype]
    glossary: list[Marqueur]
    moves: list[_PackMove]
    house: HouseRules | None
    preparation: Preparation


def read_pack(document: Document) -> Pack:
    """Import it before the document is closed, since its pictures wait there."""
    document.allow_only(["archetypes", "marqueurs", "moves", "basic_moves", "house", *SECTIONS])
    archetypes = each_record(document, "archetypes", schema.PackedArchetype, read_archetype)
    glossary = each_record(
        document, "marqueurs", schema.PackedMarqueur, lambda each: Marqueur(**columns(each))
    )
    known = set(map(archetype_key, archetypes))
    moves = each_record(document, "moves", schema.PackMove, lambda record: _pack_move(record, known))
    basic = each_record(document, "basic_moves", schema.PackBasicMove, _basic_move)
    moves += [each for each in basic if each.hidden or each.on_request]
    return Pack(archetypes, glossary, moves, _house_of(document), read_preparation(document))


def _house_of(document: Document) -> HouseRules | None:
    if not document.has("house"):
        return None
    record = document.record("house")
    with record.blamed():
        return load(HouseRules, schema.PackedHouse.model_validate(record.data).rules)


def _pack_move(record: schema.PackMove, known: Collection[Key]) -> _PackMove:
    first = [record.archetype] if record.archetype else []
    for field, named in (("archetype", first), ("shared_with", record.shared_with)):
        if any(archetype_key(each) not in known for each in named):
            raise Wrong(field, _("le pack ne contient pas ce rôle ou ce peuple"))
    owners = tuple(dict.fromkeys(map(archetype_key, [*first, *record.shared_with])))
    move = read_move(record.move)
    if owners and basic_move(move.id):
        raise Wrong("archetype", _("un Move de base est à tout le monde"))
    return _PackMove(move, record.hidden, record.on_request, owners)


def _basic_move(record: schema.PackBasicMove) -> _PackMove:
    move = basic_move(record.id)
    if move is None:
        raise Wrong("id", _("ce n’est pas un Move de base"))
    return _PackMove(move, record.hidden, record.on_request, has_words=False)


@action
def import_pack(write: Write, *, pack: Pack, report: Report, keep_both: bool = False) -> None:
    write.require_mc()
    owners = {archetype_key(archetype): archetype for archetype in write.find(Archetype)}
    added = []
    for archetype in pack.archetypes:
        if report.count(archetype.name, new=archetype_key(archetype) not in owners):
            owners[archetype_key(archetype)] = write.add(archetype)
            added.append(archetype)

    defined = {fold(marqueur.name) for marqueur in write.find(Marqueur)}
    for marqueur in pack.glossary:
        if report.count(marqueur.name, new=fold(marqueur.name) not in defined):
            defined.add(fold(write.add(marqueur).name))

    ids = _add_moves(write, pack, owners, report)
    for archetype in added:
        gear = [
            item | {"move": move_here(item["move"], ids)} if "move" in item else item
            for item in archetype.gear
        ]
        write.set(archetype, gear=gear)

    if pack.house and pack.house != HouseRules():
        usual = write.campaign.house == HouseRules()
        if report.count(_("Règles maison"), new=usual):
            apply_house_rules(write, pack.house)
    add_preparation(write, pack.preparation, report, keep_both=keep_both)


def _add_moves(write: Write, pack: Pack, owners: dict[Key, Archetype], report: Report) -> dict[str, str]:
    """Gives each Move's id in this campaign, by its id in the file."""
    existing = campaign_moves(write.campaign)
    taken = {row.move_id for row in existing}
    # A Move is already there if it has its name and one of its owners. None stands for everyone.
    named: dict[tuple[str, Key | None], str] = {}
    for row in existing:
        keys = [None] if row.for_everyone else map(archetype_key, row.archetypes)
        named |= {(fold(row.move.name), key): row.move_id for key in keys if row.revision}
    ids = {}
    for each in pack.moves:
        move = each.move
        if basic_move(move.id):
            twin = move.id if move.id in taken else None
        else:
            twin = next(
                filter(None, (named.get((fold(move.name), key)) for key in each.owners or [None])), None
            )
        report.count(_label(each), new=twin is None)
        flags = {"hidden": each.hidden, "on_request": each.on_request}
        if twin:
            ids[move.id] = twin
        elif each.has_words:
            held = owner_columns([owners[key] for key in each.owners])
            ids[move.id] = add_move(write, move, taken, **flags, **held)
        else:
            taken.add(write.add(CampaignMove(move_id=move.id, **flags)).move_id)
    return ids


def _label(each: _PackMove) -> str:
    state = _("masqué") if each.hidden else _("sur demande")
    return each.move.name if each.has_words else f"{each.move.name} ({state})"
