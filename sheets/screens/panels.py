"""What a Move asks of one PJ before the dice fall."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property

from rules import play
from rules.bands import band_odds
from rules.character import HINTS
from rules.house import HouseRules
from rules.moves import Dice, Move
from rules.roll import MC_PENALTY
from rules.subjects import has_subject, is_about_a_person, names_subject_in_blanks
from rules.text import Text
from sheets.models import PJ, Card, Item
from sheets.models.facts import Request
from sheets.models.table import Table

# Past these bonuses the odds no longer move.
_BONUSES = range(-6, 9)


@cache
def odds_table() -> str:
    """For each bonus, the per cent of échecs, 7–9 and 10+. The browser only looks them up."""
    odds = [[round(100 * chance) for chance in band_odds(bonus)] for bonus in _BONUSES]
    return json.dumps({"from": _BONUSES.start, "odds": odds}, separators=(",", ":"))


def hints(house: HouseRules) -> dict[str, Text]:
    return {code: Text(house.hints[code]) if house.hints.get(code) else hint for code, hint in HINTS.items()}


@dataclass(frozen=True)
class Approach:
    code: str
    value: int
    text: Text
    risk: Text | None


@dataclass(frozen=True)
class Panel:
    table: Table
    pj: PJ
    move: Move
    request: Card | None = None
    asks: Request = field(default_factory=Request)
    fetched: bool = False
    # What « Utiliser » was tapped on.
    item: Item | None = None

    @cached_property
    def id(self) -> str:
        if self.fetched:
            return "lazy"
        return f"request-{self.request.ref}" if self.request else f"move-{self.move.id}"

    @cached_property
    def sides(self) -> tuple[int, ...]:
        return play.dice_for(self.move, self.pj.attributes)

    @property
    def two_d6(self) -> bool:
        return len(self.sides) == 2

    @property
    def nae_test(self) -> bool:
        return self.move.dice is Dice.NAE

    @property
    def doomed(self) -> bool:
        return not play.may_roll(self.move, self.pj.attributes)

    @cached_property
    def approaches(self) -> list[Approach]:
        words, values = hints(self.table.house) | self.move.approaches, self.pj.attributes
        named = self.asks.attribute
        codes = (named,) if named in self.move.attributes else self.move.attributes
        return [Approach(code, values[code], words[code], self.move.risks.get(code)) for code in codes]

    @property
    def fixed(self) -> Approach | None:
        return self.approaches[0] if len(self.approaches) == 1 else None

    @property
    def base(self) -> int:
        """What the roll adds before its boons, and before the player ticks anything."""
        return (self.fixed.value if self.fixed else 0) + (MC_PENALTY if self.asks.penalty else 0)

    @property
    def usual(self) -> bool:
        """Whether its form ends as a plain roll's does."""
        return self.two_d6 and not (
            self.asks.penalty or self.asks.secret or self.asks.of_two or self.move.ether or self.move.dying
        )

    @property
    def is_about_a_person(self) -> bool:
        return is_about_a_person(self.move)

    @property
    def offers_subject(self) -> bool:
        return has_subject(self.move) and not names_subject_in_blanks(self.move)

    @property
    def lacks_target(self) -> bool:
        return self.move.needs_target and all(other == self.pj for other in self.table.living)

    @property
    def real_dice(self) -> bool:
        return self.table.house.real_dice and (bool(self.sides) or self.move.only_damage)
