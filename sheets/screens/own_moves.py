"""The grid of a PJ's Moves."""

from rules.book import plain_rolls
from rules.moves import Move
from rules.text import fold
from sheets.models import PJ
from sheets.models.library import in_order
from sheets.models.table import Table
from sheets.screens.panels import Panel
from sheets.screens.parts import Context, Viewer

# So many panels come with the page. A whole book would make it heavy, so the rest are fetched on a tap.
READY_MOVES = 26


def everyday_moves(table: Table, pj: PJ) -> list[Move]:
    """Dernier soupir is offered at 0 PV, and Fin de session is the MC's to play."""
    return in_order((move for move in table.moves(pj) if not (move.dying or move.ends_session)), pj)


def grid(viewer: Viewer) -> Context:
    table, pj = viewer.table, viewer.played
    attribute, damage = plain_rolls()
    moves = everyday_moves(table, pj)
    further = moves[READY_MOVES:]
    if not pj.move_order:
        further.sort(key=lambda move: fold(move.name))
    panels = [Panel(table, pj, move) for move in (*moves[:READY_MOVES], damage)]
    dying = [Panel(table, pj, move) for move in table.moves(pj) if move.dying]
    return {
        "panels": panels,
        "dying": dying,
        "dialogs": [*panels, *dying, Panel(table, pj, attribute)],
        "further": [Panel(table, pj, move) for move in further],
    }
