"""A PJ from its file. What it brings is its own: the campaign's library stays as the others have it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.book import basic_moves
from rules.moves import Move
from rules.text import fold
from sheets import limits
from sheets.actions.journal import action
from sheets.actions.pjs import announce, give_colour
from sheets.actions.portraits import store_portrait
from sheets.actions.write import Write
from sheets.archive import schema
from sheets.archive.document import Document
from sheets.archive.faults import BadFile
from sheets.archive.parts import Report, add_move, archetype_key, each_record, move_here, read_move
from sheets.archive.rows import columns, read_pj
from sheets.models import PJ, Etat, Item
from sheets.models.library import campaign_moves
from sheets.models.lien import Lien

# Any player may bring a PJ, and its rows are written one by one under the lock.
MOST_ON_A_PJ = {"archetypes": 2, "items": 500, "etats": 100, "liens": 200, "moves": 200}


@dataclass(frozen=True)
class Newcomer:
    pj: PJ
    image: bytes | None
    archetypes: list[schema.OwnArchetype]
    items: list[Item]
    etats: list[Etat]
    liens: list[Lien]
    moves: list[tuple[Move, schema.OwnMove]]


def read_newcomer(document: Document) -> Newcomer:
    document.allow_only(["pj", *MOST_ON_A_PJ])
    for section, most in MOST_ON_A_PJ.items():
        if document.count(section) > most:
            words = {"section": section, "most": most}
            raise BadFile(_("%(section)s : un PJ en apporte %(most)d au plus.") % words)
    record = document.record("pj")
    with record.blamed():
        pj, image = read_pj(schema.Sheet.model_validate(record.data))
    return Newcomer(
        pj,
        image,
        each_record(document, "archetypes", schema.OwnArchetype, lambda record: record),
        each_record(document, "items", schema.Gear, lambda record: Item(**columns(record))),
        each_record(document, "etats", schema.OwnEtat, lambda record: Etat(**columns(record))),
        each_record(document, "liens", schema.OwnLien, lambda record: Lien(**columns(record))),
        each_record(document, "moves", schema.OwnMove, lambda record: (read_move(record.move), record)),
    )


@action
def import_pj(write: Write, *, newcomer: Newcomer, report: Report) -> None:
    """As at creation, a player's PJ is theirs and the MC's waits in reserve."""
    pj = newcomer.pj
    pj.seat = None if write.seat.is_mc else write.seat
    pj.acted_at = write.now
    give_colour(write, pj)
    known = write.table.archetypes_of(pj)
    pj.outfitted = [each.ref for each in known]
    for archetype in newcomer.archetypes:
        if archetype_key(archetype) not in map(archetype_key, known):
            _keep_drawbacks(pj, archetype)
    write.add(pj)
    store_portrait(write, pj, newcomer.image)

    ids = _add_moves(write, newcomer)
    write.set(pj, move_order=[ids.get(move_id, move_id) for move_id in pj.move_order])
    for item in newcomer.items:
        item.move = move_here(item.move, ids)
    for etat in newcomer.etats:
        etat.covers = " ".join(ids.get(each, each) for each in etat.covers.split())[: limits.ANSWER]
    rows: list[Item | Etat | Lien] = [*newcomer.items, *newcomer.etats, *newcomer.liens]
    for row in rows:
        row.pj = pj
        write.add(row)

    announce(write, pj)
    report.pj = pj
    report.added.append(pj.name)


def _keep_drawbacks(pj: PJ, archetype: schema.OwnArchetype) -> None:
    """Those of a rôle that this campaign lacks go on the sheet: in its notes, if there is no other room."""
    if archetype.drawbacks in pj.drawbacks:
        return
    for field, most in (("drawbacks", limits.ANSWER), ("notes", limits.PROSE)):
        text = "\n\n".join(filter(None, [getattr(pj, field), archetype.drawbacks]))
        if len(text) <= most:
            setattr(pj, field, text)
            return
    message = _("Les défauts de « %(name)s » ne tiennent plus sur cette fiche : raccourcis ses notes.")
    raise BadFile(message % {"name": archetype.name})


def _add_moves(write: Write, newcomer: Newcomer) -> dict[str, str]:
    """Gives each Move's id in this campaign, by its id in the file."""
    pj, existing = newcomer.pj, campaign_moves(write.campaign)
    theirs = {fold(row.move.name): row.move_id for row in existing if row.for_everyone or row.belongs_to(pj)}
    # Under a basic Move's id, a PJ's own Move would take that Move from everyone else.
    taken = {move.id for move in basic_moves()} | {row.move_id for row in existing}
    ids = {}
    for move, record in newcomer.moves:
        if record.from_library and fold(move.name) in theirs:
            ids[move.id] = theirs[fold(move.name)]
        else:
            ids[move.id] = add_move(write, move, taken, pj=pj, on_request=record.on_request)
    return ids
