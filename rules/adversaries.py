"""Adversaries as an MC jots them down, `Garde, 8 PV, armure 1, 1d6+1`, or as a book prints them."""

from dataclasses import dataclass

from rules.errors import RulesError
from rules.foes.blocks import Reading, has_blocks, read_blocks, read_jotted
from rules.foes.layout import lines_of
from rules.foes.line import MAX_ARMOUR, MAX_LINE, MAX_NAME, MAX_PV, AdversaryLine
from rules.foes.tables import without_tables
from rules.text import clean

__all__ = [
    "MAX_ARMOUR",
    "MAX_LINE",
    "MAX_LINES",
    "MAX_NAME",
    "MAX_PV",
    "AdversaryLine",
    "Foes",
    "Reading",
    "read_adversaries",
    "read_foes",
]

MAX_LINES = 50
MAX_BLOCKS = 300
MAX_TEXT = 200_000


@dataclass(frozen=True, slots=True)
class Foes:
    readings: tuple[Reading, ...] = ()
    # The lines that belong to no adversary, such as a chapter's title.
    left_out: tuple[str, ...] = ()


def read_adversaries(text: str) -> list[AdversaryLine]:
    return [reading.foe for reading in read_foes(text).readings]


def read_foes(text: str) -> Foes:
    """Stat blocks if the text has any, and otherwise one adversary per line."""
    if len(text) > MAX_TEXT:
        raise RulesError(f"{MAX_TEXT} caractères au plus.", f"{MAX_TEXT} characters at most.")
    text = without_tables(text)
    shaped = list(lines_of(text))
    if not has_blocks(shaped):
        return Foes(tuple(map(read_jotted, _jotted_lines(text))))
    readings, left_out = read_blocks(shaped)
    if len(readings) > MAX_BLOCKS:
        raise RulesError(
            f"{MAX_BLOCKS} adversaires au plus à la fois.", f"{MAX_BLOCKS} adversaries at most at a time."
        )
    return Foes(tuple(readings), tuple(left_out))


def _jotted_lines(text: str) -> list[str]:
    lines = [line for line in clean(text).split("\n") if any(letter.isalnum() for letter in line)]
    if not lines:
        raise RulesError(
            "Écris par exemple : Sbire, 8 PV, armure 1, 1d6+1", "Try: Guard, 8 PV, armour 1, 1d6+1"
        )
    if len(lines) > MAX_LINES or any(len(line) > MAX_LINE for line in lines):
        raise RulesError(
            f"{MAX_LINES} lignes de {MAX_LINE} caractères au plus.",
            f"At most {MAX_LINES} lines of {MAX_LINE} characters.",
        )
    return lines
