"""A Move is data: what it asks before the roll, and what each result says and does."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from rules.bands import Band
from rules.text import Text

BLANK = "___"

# Results that are not bands: the two ends of a Nae test, and a Move played without dice.
HOLDS = "holds"
FAILS = "fails"
NO_ROLL = "no-roll"


class Dice(StrEnum):
    TWO_D6 = "2d6"
    NAE = "nae"
    NONE = "none"


OUTCOME_KEYS = {
    Dice.TWO_D6: (*(band.value for band in reversed(Band)), NO_ROLL),
    Dice.NAE: (HOLDS, FAILS),
    Dice.NONE: (NO_ROLL,),
}


class GearKind(StrEnum):
    MELEE = "melee"
    THROWN = "thrown"
    FIREARM = "firearm"
    NAE = "nae"
    THING = "thing"
    SPELL = "spell"


WEAPON_KINDS = (GearKind.MELEE, GearKind.THROWN, GearKind.FIREARM)


class Kind(StrEnum):
    """The closed set of effects. Counters take a signed amount: losing a munition is −1."""

    XP = "xp"
    PV = "pv"
    DESTIN = "destin"
    ATTRIBUTE = "attribute"
    MUNITION = "munition"
    FIABILITE = "fiabilite"
    DAMAGE = "damage"
    EXTRA_DAMAGE = "extra-damage"  # Adds `formula`, or without one the house's riposte damage.
    HALF_DAMAGE = "half-damage"
    QUESTIONS = "questions"  # So many of the Move's questions, now.
    GARDE = "garde"  # Kept on the sheet, and spent on the Move's questions.
    BONUS = "bonus"  # Waits on the sheet until its owner ticks it on a roll.
    NEXT = "next"  # Goes into its owner's next roll.
    AID = "aid"  # Goes into another PJ's next roll.
    ITEM = "item"  # Adds the roll's subject to the sheet, with `marqueur`.
    DEATH = "death"  # Takes effect once confirmed.
    END_SESSION = "end-session"  # The MC plays this Move for the whole table.
    GIVE_ETAT = "give-etat"  # `etat` is a line such as « Sonné −1 ».
    LIFT_ETAT = "lift-etat"  # Removes those that are called `etat`.
    CHARGE = "charge"  # Beyond the one that using the item spends.
    SUFFER = "suffer"  # The roller takes `formula`, less their armour.
    HEAL = "heal"  # The roller recovers `formula`.


@dataclass(frozen=True, slots=True)
class Effect:
    kind: Kind
    amount: int = 0
    attribute: str = ""
    formula: str = ""
    marqueur: Text = field(default_factory=Text)
    etat: str = ""
    ignores_armour: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    text: Text
    effects: tuple[Effect, ...] = ()
    calls_mc: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: Text

    @property
    def blanks(self) -> int:
        return str(self.text).count(BLANK)


@dataclass(frozen=True, slots=True)
class Outcome:
    text: Text = field(default_factory=Text)
    effects: tuple[Effect, ...] = ()
    options: tuple[Option, ...] = ()
    pick: int = 1
    optional: bool = False
    calls_mc: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    id: str
    name: str
    gloss: str = ""
    icon: str = "sparkles"
    trigger: Text = field(default_factory=Text)
    advice: Text = field(default_factory=Text)
    dice: Dice = Dice.TWO_D6
    attributes: tuple[str, ...] = ()
    approaches: dict[str, Text] = field(default_factory=dict)
    risks: dict[str, Text] = field(default_factory=dict)
    weapons: tuple[GearKind, ...] = ()
    subject: Text = field(default_factory=Text)
    questions: tuple[Question, ...] = ()
    question_first: bool = False
    ether: bool = False
    # Offered at 0 PV; may be declined; has no roll once its attribute is 0 or less.
    dying: bool = False
    # Whatever the dice say, provided that they were rolled.
    effects: tuple[Effect, ...] = ()
    outcomes: dict[str, Outcome] = field(default_factory=dict)

    def all_effects(self) -> Iterator[Effect]:
        yield from self.effects
        for outcome in self.outcomes.values():
            yield from outcome.effects
            for option in outcome.options:
                yield from option.effects

    def can(self, *kinds: Kind) -> bool:
        return any(effect.kind in kinds for effect in self.all_effects())

    def question(self, question_id: str) -> Question | None:
        return next((question for question in self.questions if question.id == question_id), None)

    @property
    def needs_target(self) -> bool:
        return self.can(Kind.AID)

    @property
    def needs_weapon(self) -> bool:
        return self.can(Kind.DAMAGE, Kind.MUNITION)

    @property
    def ends_session(self) -> bool:
        return self.can(Kind.END_SESSION)

    @property
    def only_damage(self) -> bool:
        """Whether playing it comes down to rolling damage, with nothing to decide first."""
        outcome = self.outcomes.get(NO_ROLL)
        if self.dice is not Dice.NONE or not outcome or outcome.options:
            return False
        return [effect.kind for effect in outcome.effects] == [Kind.DAMAGE]
