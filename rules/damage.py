"""Damage, in the game's order: dice and bonuses, floor, halving, armour, floor at 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.bands import whole
from rules.dice import Die, Formula, Pool, check_faces, parse_dice
from rules.house import HouseRules
from rules.marqueurs import Acting, added_damage, armour_against

# The whole formula is thrown twice, and the higher or the lower total stands.
OfTwo = Literal["", "best", "worst"]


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
    of_two: OfTwo = ""
    # The throw that does not stand.
    discarded: tuple[Die, ...] = ()


def sides_to_throw(formula: Formula, of_two: OfTwo) -> tuple[int, ...]:
    return formula.sides * (2 if of_two else 1)


def deal(
    formula: Formula, faces: Sequence[int], house: HouseRules, *, halved: bool = False, of_two: OfTwo = ""
) -> Damage:
    """With `of_two`, `faces` holds one throw and then the other."""
    check_faces(sides_to_throw(formula, of_two), faces)
    discarded: tuple[Die, ...] = ()
    if of_two:
        throws = faces[: len(formula.sides)], faces[len(formula.sides) :]
        faces, other = sorted(throws, key=formula.total, reverse=of_two == "best")
        discarded = formula.read(other)
    rolled = formula.total(faces)
    # A number that the MC states stands as it is; the house's least damage is for dice.
    floored = max(rolled, house.least_damage if formula.pools else 0)
    total = (floored + house.half_rounds_up) // 2 if halved else floored
    return Damage(
        formula, formula.read(faces), rolled, floored, halved, total, of_two if discarded else "", discarded
    )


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
    marqueurs: tuple[Acting, ...] = ()
    of_two: OfTwo = ""

    @property
    def dice(self) -> Formula:
        return parse_dice(self.formula) + Formula(bonus=added_damage(self.marqueurs))

    @property
    def sides(self) -> tuple[int, ...]:
        return sides_to_throw(self.dice, self.of_two)

    @property
    def damage(self) -> Damage | None:
        if self.faces is None:
            return None
        return deal(self.dice, self.faces, HouseRules() if self.heals else self.house, of_two=self.of_two)

    @property
    def absorbed(self) -> int:
        return 0 if self.heals or self.ignores_armour else armour_against(self.marqueurs, self.armour)

    @property
    def amount(self) -> int:
        damage = self.damage
        return after_armour(damage.total, self.absorbed) if damage else 0

    @property
    def pv_change(self) -> int:
        return self.amount if self.heals else -self.amount
