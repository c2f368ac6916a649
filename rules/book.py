"""The game's own Moves, read from the TOML files beside this one."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from rules.move_data import load_move
from rules.moves import Move
from rules.text import Text


@dataclass(frozen=True, slots=True)
class McMove:
    id: str
    name: Text
    text: Text


def _read(name: str) -> list[dict[str, Any]]:
    moves: list[dict[str, Any]] = tomllib.loads(files("rules").joinpath(name).read_text("utf-8"))["moves"]
    return moves


@cache
def basic_moves() -> tuple[Move, ...]:
    """The 14 basic Moves, in the game's order."""
    return tuple(load_move(data) for data in _read("basic_moves.toml"))


@cache
def plain_rolls() -> tuple[Move, Move]:
    """An attribute roll and a damage roll. Neither is a Move at the table, but both play like one."""
    attribute, damage = (load_move(data) for data in _read("plain_rolls.toml"))
    return attribute, damage


@cache
def mc_moves() -> tuple[McMove, ...]:
    return tuple(McMove(m["id"], Text(**m["name"]), Text(**m["text"])) for m in _read("mc_moves.toml"))
