"""The screen from which the MC runs the evening."""

from rules.book import plain_rolls
from rules.character import ATTRIBUTES
from sheets.models import PJ, Seat
from sheets.models.etats import etats_of
from sheets.models.queries import count_awaiting
from sheets.models.topics import Topic
from sheets.screens import etats, scenes, shared, sheet
from sheets.screens.parts import Context, Part, Piece, Rows, Viewer


def _asking(viewer: Viewer) -> Context:
    moves = [move for move in (*viewer.table.moves(None), *plain_rolls()) if not move.ends_session]
    return {"pjs": viewer.table.living, "moves": moves, "attributes": ATTRIBUTES}


def _composer(viewer: Viewer) -> Context:
    return {"players": [seat for seat in viewer.table.all(Seat) if seat.is_player]}


def _traits(viewer: Viewer, pj: PJ) -> Context:
    table = viewer.table
    drawbacks = [pj.drawbacks, *(each.drawbacks for each in table.archetypes_of(pj))]
    return {**_counted(viewer, pj), "drawbacks": [each for each in drawbacks if each]}


def _counted(viewer: Viewer, pj: PJ) -> Context:
    items = [
        item for item in viewer.table.items(pj) if {item.munitions, item.fiabilite, item.charges} != {None}
    ]
    return {"items": items, "boons": viewer.table.boons(pj)}


def _editable(viewer: Viewer, pj: PJ) -> Context:
    return {**_counted(viewer, pj), "etats": etats_of(viewer.table, pj)}


PARTS = (
    *shared.PARTS,
    *scenes.MC_PARTS,
    Part("title", "mc/title.html", [Topic.CAMPAIGN, Topic.SESSION]),
    Part(
        "todo",
        "mc/todo.html",
        [Topic.TODO, Topic.SESSION],
        context=lambda viewer: {"count": count_awaiting(viewer.table.campaign)},
    ),
    Part("asking", "mc/asking.html", [Topic.ROSTER, Topic.LIBRARY], context=_asking),
    Part("composer", "mc/composer.html", [Topic.SEATS, Topic.SEAT_NAMES], context=_composer),
    Part(
        "ending", "mc/ending.html", [Topic.SESSION, Topic.ROSTER, Topic.LIBRARY], context=shared.session_end
    ),
    Part("reserve", "mc/reserve.html", [Topic.ROSTER], context=lambda viewer: {"pjs": viewer.table.reserve}),
    Rows(
        "party",
        lambda viewer: viewer.table.party,
        Piece("member-{}", "mc/member.html", own=[Topic.ROSTER, Topic.ARCHETYPES, Topic.ATTRIBUTES]),
        [Topic.ROSTER],
        pieces={
            **sheet.MC_PIECES,
            "etats": etats.ON_PARTY,
            "acted": Piece("member-{}-acted", "mc/member_acted.html", own=[Topic.ACTIVITY]),
            "gauges": Piece("member-{}-gauges", "mc/member_gauges.html", [Topic.LIBRARY], [Topic.GAUGES]),
            "traits": Piece(
                "member-{}-tags",
                "mc/member_traits.html",
                [Topic.LIBRARY],
                [Topic.BOONS, Topic.GEAR, Topic.RESERVES, Topic.STORY, Topic.ARCHETYPES],
                _traits,
            ),
            "edit": Piece(
                "member-{}-edit",
                "mc/member_edit.html",
                own=[Topic.GAUGES, Topic.ATTRIBUTES, Topic.BOONS, Topic.GEAR, Topic.ROSTER, Topic.ETATS],
                context=_editable,
                lazy=True,
            ),
        },
    ),
)
