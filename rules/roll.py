"""The facts of a roll. Everything that follows from them is derived in `rules.result`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rules.damage import OfTwo, damage_dice
from rules.dice import Formula, parse_dice
from rules.etats import Etat
from rules.house import HouseRules
from rules.marqueurs import Acting, added_damage
from rules.moves import GearKind


class Source(StrEnum):
    MC = "mc"
    FREE = "free"
    AID = "aid"
    BONUS = "bonus"
    NEXT = "next"


# These enter a PJ's next 2d6 by themselves, and only the MC takes one off.
AUTOMATIC = (Source.AID, Source.NEXT)

MC_PENALTY = -1
# The label of a −1 that the MC put on the roll in person.
IMPOSED = "imposed"


@dataclass(frozen=True, slots=True)
class Modifier:
    source: Source
    value: int
    label: str = ""
    boon: int | None = None  # The aid or bonus on the sheet that this roll uses up.

    @property
    def imposed(self) -> bool:
        return self.source is Source.MC and self.label == IMPOSED


def count_modifiers(modifiers: Sequence[Modifier], house: HouseRules) -> list[int]:
    """What each one adds, once the house rule on several aids is applied."""
    aids = iter(house.count_aids([m.value for m in modifiers if m.source is Source.AID]))
    return [next(aids) if m.source is Source.AID else m.value for m in modifiers]


@dataclass(frozen=True, slots=True)
class Gear:
    """A piece of gear as it was when the roll named it."""

    ref: int
    name: str
    kind: GearKind
    bonus: int = 0
    formula: str = ""
    munitions: int | None = None  # None uses none, which is not the same as 0 left.
    fiabilite: int | None = None  # Anything with a Fiabilité is a Nae object.
    ether: bool = False
    charges: int | None = None  # None has none to spend.
    marqueurs: tuple[Acting, ...] = ()  # Those that act.


def weapon_damage(weapon: Gear | None, sol: int) -> Formula:
    """A weapon's own formula, or else the table's. Bare hands use the table."""
    if weapon is None:
        return damage_dice(sol)
    bonus = weapon.bonus + added_damage(weapon.marqueurs)
    if weapon.formula:
        return parse_dice(weapon.formula) + Formula(bonus=bonus)
    return damage_dice(sol, weapon.kind is GearKind.FIREARM, bonus)


@dataclass(frozen=True, slots=True)
class Target:
    ref: int
    name: str


@dataclass(frozen=True, slots=True)
class Asked:
    question: str
    blanks: tuple[str, ...] = ()
    answer: str = ""


@dataclass(frozen=True, slots=True)
class Roll:
    attributes: dict[str, int]  # All six, so that a correction uses the numbers of the day.
    house: HouseRules = field(default_factory=HouseRules)
    dice: tuple[int, ...] = ()
    real: bool = False
    attribute: str = ""
    modifiers: tuple[Modifier, ...] = ()
    ether: bool = False
    weapon: Gear | None = None
    gear: Gear | None = None
    target: Target | None = None
    subject: str = ""
    destin: int = 0
    fate: str = ""  # What fate did for the PJ, if the player cares to tell.
    kept: bool = False  # No more Destin can be spent.
    closed_by: int = 0  # The later card that made it so, if the player did not.
    choices: tuple[str, ...] = ()  # Those that the current band does not offer lie dormant.
    asked: tuple[Asked, ...] = ()
    damage_dice: tuple[tuple[int, int], ...] = ()  # (sides, face) of every damage die ever rolled.
    damage_rolled: bool = False
    damage_real: bool = False
    nae_tested: bool = False
    nae_waived: bool = False
    death_confirmed: bool = False
    put_away: bool = False  # The player has no use for the steps that are left.
    # By ref, the Nae objects whose test is settled. Without either, the two flags above stand for them all.
    tested_objects: tuple[int, ...] = ()
    waived_objects: tuple[int, ...] = ()
    # Those that the PJ had, and that cover this Move with one of its attributes.
    etats: tuple[Etat, ...] = ()
    of_two: OfTwo = ""
    second_damage_dice: tuple[tuple[int, int], ...] = ()
    # For what the Move itself makes its roller suffer or recover: their armour of the day, and the dice.
    armour: int = 0
    harm_dice: tuple[tuple[int, int], ...] = ()
    harm_real: bool = False

    @property
    def attribute_value(self) -> int:
        return self.attributes[self.attribute] if self.attribute else 0

    @property
    def counted_modifiers(self) -> list[tuple[Modifier, int]]:
        return list(zip(self.modifiers, count_modifiers(self.modifiers, self.house), strict=True))

    @property
    def counted_etats(self) -> list[Etat]:
        return [etat for etat in self.etats if etat.covers(self.attribute)]

    @property
    def total(self) -> int:
        modifiers = sum(n for _, n in self.counted_modifiers)
        etats = sum(etat.modifier for etat in self.counted_etats)
        return sum(self.dice) + self.attribute_value + modifiers + etats + self.destin

    @property
    def charged(self) -> tuple[Gear, ...]:
        """The objects that it names and that have charges. Using each spends one."""
        used = {each.ref: each for each in (self.gear, self.weapon) if each and each.charges is not None}
        return tuple(used.values())

    @property
    def nae_objects(self) -> tuple[Gear, ...]:
        used = {each.ref: each for each in (self.gear, self.weapon) if each and each.fiabilite is not None}
        return tuple(used.values())

    @property
    def nae_object(self) -> Gear | None:
        return next(iter(self.nae_objects), None)
