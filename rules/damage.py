"""Damage, in the game's order: dice and bonuses, floor, halving, armour, floor at 0."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.bands import whole
from rules.dice import Die, Formula, Pool, parse_dice
from rules.house import HouseRules


def damage_dice(sol: int, firearm: bool = False, bonus: int = 0) -> Formula:
    """The damage table. A negative SOL counts double; a firearm ignores SOL."""
    whole(sol, bonus)
    strength = 0 if firearm else sol if sol >= 0 else 2 * sol
    return Formula((Pool(1, 6),), strength + bonus)


@dataclass(frozen=True, slots=True)
class Damage:
    """Each step of a damage roll, so that a card can show its working."""

    formula: Formula
    dice: tuple[Die, ...]
    rolled: int
    floored: int
    halved: bool
    total: int


def deal(formula: Formula, faces: Sequence[int], house: HouseRules, *, halved: bool = False) -> Damage:
    rolled = formula.total(faces)
    # A number that the MC states stands as it is; the house's least damage is for dice.
    floored = max(rolled, house.least_damage if formula.pools else 0)
    total = (floored + house.half_rounds_up) // 2 if halved else floored
    return Damage(formula, formula.read(faces), rolled, floored, halved, total)


def after_armour(damage: int, armour: int) -> int:
    return max(damage - armour, 0)


@dataclass(frozen=True, slots=True)
class Harm:
    """The facts of damage taken, or of healing. `faces` is None until the victim has rolled."""

    formula: str
    heals: bool = False
    ignores_armour: bool = False
    armour: int = 0
    faces: tuple[int, ...] | None = None
    real: bool = False
    house: HouseRules = HouseRules()  # noqa: RUF009

    @property
    def dice(self) -> Formula:
        return parse_dice(self.formula)

    @property
    def damage(self) -> Damage | None:
        if self.faces is None:
            return None
        return deal(self.dice, self.faces, HouseRules() if self.heals else self.house)

    @property
    def absorbed(self) -> int:
        return 0 if self.heals or self.ignores_armour else self.armour

    @property
    def amount(self) -> int:
        damage = self.damage
        return after_armour(damage.total, self.absorbed) if damage else 0

    @property
    def pv_change(self) -> int:
        return self.amount if self.heals else -self.amount
