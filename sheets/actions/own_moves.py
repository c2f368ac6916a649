"""The order in which a PJ's Moves are offered."""

from collections.abc import Sequence

from sheets.actions.journal import action
from sheets.actions.write import Write


@action
def arrange_moves(write: Write, *, pj: int, moves: Sequence[str]) -> None:
    """With no `moves`, they go back to the library's order. One that has since gone is left out."""
    who = write.pj(pj)
    offered = {move.id for move in write.table.moves(who)}
    write.set(who, move_order=[move for move in dict.fromkeys(moves) if move in offered])
