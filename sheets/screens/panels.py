"""What a Move asks of one PJ before the dice fall."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property

from rules import play
from rules.bands import band_odds
from rules.character import HINTS, has_lien
from rules.dice import Formula
from rules.house import HouseRules
from rules.moves import NO_ROLL, OUTCOME_KEYS, Dice, Move, Outcome
from rules.roll import MC_PENALTY, count_modifiers, weapon_damage
from rules.text import Text
from sheets.models import PJ, Boon, BoonKind, Card, Item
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


def outcomes(move: Move) -> list[tuple[str, Outcome]]:
    """What the Move says of each band, best first."""
    keys = [key for key in OUTCOME_KEYS[move.dice] if key in move.outcomes]
    return [(key, move.outcomes[key]) for key in keys if key != NO_ROLL or move.dice is Dice.NONE]


@dataclass(frozen=True)
class Approach:
    code: str
    value: int
    text: Text
    risk: Text | None


@dataclass(frozen=True)
class Weapon:
    """`item` is None for bare hands."""

    item: Item | None
    damage: Formula
    default: bool

    @property
    def ref(self) -> int | str:
        return self.item.ref if self.item else ""


@dataclass(frozen=True)
class Panel:
    table: Table
    pj: PJ
    move: Move
    request: Card | None = None
    asks: Request = field(default_factory=Request)
    fetched: bool = False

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

    @cached_property
    def automatic(self) -> list[tuple[Boon, int]]:
        """What will enter the roll by itself, each with what it will add."""
        boons = [boon for boon in self.table.boons(self.pj) if boon.automatic]
        counted = count_modifiers([boon.as_modifier() for boon in boons], self.table.house)
        return list(zip(boons, counted, strict=True))

    @property
    def bonuses(self) -> list[Boon]:
        return [boon for boon in self.table.boons(self.pj) if boon.kind == BoonKind.BONUS]

    @property
    def base(self) -> int:
        """What the roll adds before the player ticks anything."""
        imposed = MC_PENALTY if self.asks.penalty else 0
        return (self.fixed.value if self.fixed else 0) + sum(value for _, value in self.automatic) + imposed

    @cached_property
    def weapons(self) -> list[Weapon]:
        """The weapons that suit the Move, then the others. The last one used that suits it is picked."""
        if not self.move.needs_weapon:
            return []
        own = [item for item in self.items if item.is_weapon]
        suited = [item for item in own if not self.move.weapons or item.kind in self.move.weapons]
        picked = max(suited, key=lambda item: item.used, default=None)
        return [
            Weapon(item, weapon_damage(item.as_gear() if item else None, self.pj.sol), item == picked)
            for item in (*suited, *(item for item in own if item not in suited), None)
        ]

    @property
    def weapon(self) -> Weapon:
        return next(weapon for weapon in self.weapons if weapon.default)

    @property
    def items(self) -> list[Item]:
        return self.table.items(self.pj)

    @cached_property
    def nae_objects(self) -> list[Item]:
        return [item for item in self.items if item.fiabilite is not None]

    @cached_property
    def gear(self) -> list[Item]:
        """The objects that a roll may name, its weapon aside."""
        return [item for item in self.items if not (item.is_weapon and self.move.needs_weapon)]

    @cached_property
    def risky_gear(self) -> list[Item]:
        """Naming one of these changes what an échec does, so they are offered first."""
        return [item for item in self.gear if item.fiabilite is not None or item.ether]

    @property
    def other_gear(self) -> list[Item]:
        return [item for item in self.gear if item not in self.risky_gear]

    @cached_property
    def targets(self) -> list[tuple[PJ, bool]]:
        """The other PJs, and whether this one has a lien with each."""
        others = [other for other in self.table.living if other != self.pj] if self.move.needs_target else []
        return [(other, has_lien(self.pj.liens, other.name)) for other in others]

    @property
    def playable(self) -> bool:
        lacking = (self.nae_test and not self.nae_objects) or (self.move.needs_target and not self.targets)
        return not (lacking or self.move.ends_session)

    @property
    def outcomes(self) -> list[tuple[str, Outcome]]:
        return outcomes(self.move)

    @property
    def real_dice(self) -> bool:
        return self.table.house.real_dice and (bool(self.sides) or self.move.only_damage)
