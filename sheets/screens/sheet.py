"""A PJ's sheet: as its player reads it, as the table sees it, and as the MC opens it from their screen."""

from collections.abc import Iterable

from rules.character import attribute_warnings
from rules.marqueurs import split_marqueurs
from rules.moves import Move
from rules.roll import weapon_damage
from rules.text import fold
from sheets.models import PJ, Archetype, Item, Marqueur
from sheets.models.colours import COLOURS
from sheets.models.lien import Lien, NamedLien, liens_of
from sheets.models.pj import GEAR_LABELS
from sheets.models.table import Table, derived
from sheets.models.topics import Topic
from sheets.screens.panels import hints
from sheets.screens.parts import Context, Part, Piece, Rows, Viewer

LIENS_ON_A_ROW = 4


def moves_for_items(moves: Iterable[Move]) -> list[Move]:
    """Those that an item may carry."""
    return [move for move in moves if not (move.ends_session or move.dying)]


@derived
def _glossary(table: Table) -> dict[str, str]:
    return {fold(each.name): each.meaning for each in table.all(Marqueur)}


def _item(viewer: Viewer, item: Item) -> Context:
    table, pj = viewer.table, item.pj
    assert pj, "a sheet shows no item of the pool"
    return {
        "marqueurs": [
            (name, _glossary(table).get(fold(name), "")) for name in split_marqueurs(item.marqueurs)
        ],
        "damage": weapon_damage(item.as_gear(), pj.sol) if item.is_weapon else None,
        "move": item.move and table.move(item.move),
    }


def _item_editor(viewer: Viewer, item: Item) -> Context:
    return {
        "kinds": GEAR_LABELS,
        "moves": moves_for_items(viewer.table.moves(item.pj, asked=viewer.seat.is_mc)),
    }


def _pj_editor(viewer: Viewer, pj: PJ) -> Context:
    table = viewer.table
    return {
        "house": table.house,
        "hints": hints(table.house),
        "warnings": attribute_warnings(pj.attributes),
        "archetypes": table.all(Archetype),
        "own_archetypes": table.archetypes_of(pj),
        "colours": COLOURS,
        "wearers": {
            colour: next((each.name[:1].upper() for each in (pj, *table.party) if each.colour == colour), "")
            for colour in COLOURS
        },
    }


def _lien(viewer: Viewer, lien: Lien) -> Context:
    return {"lien": NamedLien(lien, lien.about(viewer.table.party))}


def _known_liens(viewer: Viewer, pj: PJ) -> list[NamedLien]:
    return [lien for lien in liens_of(viewer.table, pj) if viewer.running or lien.row.shown]


def _party_liens(viewer: Viewer, pj: PJ) -> Context:
    liens = [lien for lien in _known_liens(viewer, pj) if lien.other or viewer.running]
    return {"liens": liens[:LIENS_ON_A_ROW], "further": len(liens[LIENS_ON_A_ROW:])}


def _gear(viewer: Viewer, pj: PJ) -> Context:
    items = viewer.table.items(pj)
    return {"items": [(item, _item(viewer, item), _item_editor(viewer, item)) for item in items]}


_WRITTEN = [Topic.ROSTER, Topic.ARCHETYPES, Topic.STORY]
_EDITED = [Topic.ARCHETYPES, Topic.STORY, Topic.ATTRIBUTES, Topic.RESERVES, Topic.LIENS]
# Its id starts like those of the PJ's texts, which is how lazy.js finds the field of a draft.
_EDITOR = Piece(
    "pj-{}-edit", "sheet/pj_edit.html", [Topic.LIBRARY, Topic.ROSTER], _EDITED, _pj_editor, lazy=True
)

PARTS = (
    Rows(
        "sheet-identity",
        lambda viewer: [viewer.played],
        Piece("sheet-who-{}", "sheet/who.html", own=_WRITTEN),
        pieces={"edit": _EDITOR},
    ),
    Part(
        "sheet-attributes",
        "sheet/numbers.html",
        [Topic.LIBRARY],
        [Topic.ATTRIBUTES],
        lambda viewer: {"hints": hints(viewer.table.house)},
    ),
    Part("vitals", "sheet/vitals.html", [Topic.LIBRARY], [Topic.GAUGES]),
    Part("purse", "sheet/purse.html", own=[Topic.RESERVES]),
    Part("purse-edit", "sheet/purse_edit.html", own=[Topic.RESERVES]),
    Rows(
        "items",
        lambda viewer: viewer.table.items(viewer.played),
        Piece("item-{}", "sheet/item.html", [Topic.LIBRARY], [Topic.ATTRIBUTES, Topic.ARCHETYPES], _item),
        own=[Topic.GEAR],
        pieces={
            "edit": Piece(
                "item-{}-edit",
                "sheet/item_edit.html",
                [Topic.LIBRARY],
                [Topic.ARCHETYPES],
                _item_editor,
                lazy=True,
            )
        },
    ),
    Rows(
        "liens",
        lambda viewer: [lien.row for lien in liens_of(viewer.table, viewer.played)],
        Piece("lien-{}", "sheet/lien.html", [Topic.ROSTER], context=_lien),
        [Topic.ROSTER],
        [Topic.LIENS],
        pieces={"edit": Piece("lien-{}-edit", "sheet/lien_edit.html", lazy=True)},
    ),
    Part(
        "sheet-texts",
        "sheet/story.html",
        [Topic.LIBRARY],
        [Topic.ARCHETYPES, Topic.STORY, Topic.LIENS],
        lambda viewer: {"own_archetypes": viewer.table.archetypes_of(viewer.played)},
    ),
)

# Of a row of the party, on any screen.
PARTY_LIENS = Piece(
    "member-{}-liens",
    "table/member_liens.html",
    [Topic.ROSTER],
    [Topic.LIENS],
    _party_liens,
)
PUBLIC_SHEET = Piece(
    "member-{}-sheet",
    "table/member_sheet.html",
    [Topic.ROSTER],
    [Topic.STORY, Topic.LIENS],
    lambda viewer, pj: {"liens": _known_liens(viewer, pj)},
    lazy=True,
)
MC_PIECES = {
    "liens": PARTY_LIENS,
    "sheet": _EDITOR,
    "gear": Piece(
        "member-{}-gear",
        "mc/member_gear.html",
        [Topic.LIBRARY],
        [Topic.GEAR, Topic.ATTRIBUTES, Topic.ARCHETYPES, Topic.RESERVES, Topic.PJ_NAME],
        _gear,
        lazy=True,
    ),
    "lien_editors": Piece(
        "member-{}-writing",
        "mc/member_liens.html",
        [Topic.ROSTER],
        [Topic.LIENS],
        lambda viewer, pj: {"liens": _known_liens(viewer, pj)},
        lazy=True,
    ),
}
