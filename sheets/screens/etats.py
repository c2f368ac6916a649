"""Where états show: on the sheet, above the Moves, and on the party."""

from sheets.models.etats import etats_of
from sheets.models.topics import Topic
from sheets.screens.parts import Context, Part, Piece, Viewer


def _own(viewer: Viewer) -> Context:
    return {"etats": etats_of(viewer.table, viewer.played)}


PARTS = (
    Part("etats", "etats/on_sheet.html", own=[Topic.ETATS, Topic.ROSTER], context=_own),
    Part("etats-in-play", "etats/in_play.html", own=[Topic.ETATS], context=_own),
)

ON_PARTY = Piece(
    "member-{}-etats",
    "etats/on_party.html",
    own=[Topic.ETATS],
    context=lambda viewer, pj: {"etats": etats_of(viewer.table, pj)},
)
