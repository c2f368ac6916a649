"""The game, as pure functions and data: no Django, no clock, no randomness."""

from rules.bands import Band, band, nae_fails, odds
from rules.book import basic_moves, mc_moves
from rules.character import ATTRIBUTES
from rules.damage import damage_dice
from rules.dice import Formula, parse_dice
from rules.errors import RulesError
from rules.moves import Move
from rules.reader import read_moves

__all__ = [
    "ATTRIBUTES",
    "Band",
    "Formula",
    "Move",
    "RulesError",
    "band",
    "basic_moves",
    "damage_dice",
    "mc_moves",
    "nae_fails",
    "odds",
    "parse_dice",
    "read_moves",
]
