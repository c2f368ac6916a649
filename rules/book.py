"""The game's own Moves, read from the TOML files beside this one."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from rules.move_data import load_move
from rules.moves import Move
from rules.text import Text


@dataclass(frozen=True, slots=True)
class McMove:
    id: str
    name: Text
    text: Text


class PlainRolls(NamedTuple):
    """Neither is a Move at the table, but both play like one."""

    attribute: Move
    damage: Move


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("rules").joinpath(name).read_text("utf-8"))


@cache
def basic_moves() -> tuple[Move, ...]:
    """The 14 basic Moves, in the game's order."""
    return tuple(load_move(data) for data in _read("basic_moves.toml")["moves"])


@cache
def plain_rolls() -> PlainRolls:
    return PlainRolls(**{data["id"]: load_move(data) for data in _read("plain_rolls.toml")["moves"]})


@cache
def mc_moves() -> tuple[McMove, ...]:
    moves = _read("mc_moves.toml")["moves"]
    return tuple(McMove(move["id"], Text(**move["name"]), Text(**move["text"])) for move in moves)


@cache
def rulings() -> dict[str, Text]:
    return {move_id: Text(**text) for move_id, text in _read("rulings.toml").items()}
