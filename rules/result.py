"""From the facts of a roll to its band, its next steps and its effects."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rules.bands import THRESHOLDS, Band, band, nae_fails
from rules.book import plain_rolls
from rules.damage import Damage, Harm, deal
from rules.dice import Formula, parse_dice
from rules.moves import FAILS, HOLDS, NO_ROLL, Dice, Effect, Kind, Move, Option, Outcome, Question
from rules.roll import Asked, Gear, Roll, weapon_damage
from rules.text import Text


@dataclass(frozen=True, slots=True)
class Offer:
    """The Destin that would lift a roll into a better band."""

    price: int
    destin: int  # In all on this roll, what is already spent included.
    total: int
    band: Band


@dataclass(frozen=True, slots=True)
class Result:
    move: Move
    roll: Roll
    band: Band | None
    key: str
    outcome: Outcome
    options: tuple[Option, ...]
    chosen: tuple[Option, ...]
    effects: tuple[Effect, ...]
    damage_formula: Formula | None
    damage: Damage | None
    damage_to_roll: tuple[int, ...]
    # How many of the dice to roll belong to the second of two throws. They come last.
    second_to_roll: int = 0
    # What the Move makes its roller suffer or recover, and the dice that those still lack.
    harms: tuple[Harm, ...] = ()
    harm_to_roll: tuple[int, ...] = ()

    def amount(self, kind: Kind) -> int:
        return sum(effect.amount for effect in self.effects if effect.kind is kind)

    def has(self, kind: Kind) -> bool:
        return any(effect.kind is kind for effect in self.effects)

    @property
    def aggravated(self) -> bool:
        roll = self.roll
        ether = roll.ether or self.move.ether or any(g and g.ether for g in (roll.weapon, roll.gear))
        return self.band is Band.MISS and ether

    @property
    def risk(self) -> Text | None:
        return self.move.risks.get(self.roll.attribute)

    @property
    def picks(self) -> int:
        return min(self.outcome.pick, len(self.options))

    @property
    def must_choose(self) -> bool:
        return not self.outcome.optional and len(self.chosen) < self.picks

    @property
    def asked(self) -> tuple[Asked, ...]:
        """The questions that are owed an answer. Any others lie dormant."""
        return self.roll.asked[: self.amount(Kind.QUESTIONS)]

    @property
    def questions_left(self) -> int:
        return self.amount(Kind.QUESTIONS) - len(self.asked)

    @property
    def askable(self) -> tuple[Question, ...]:
        """A question with blanks can be asked again, about something else."""
        taken = {asked.question for asked in self.asked}
        return tuple(
            q for q in self.move.questions if self.questions_left and (q.blanks or q.id not in taken)
        )

    @property
    def damage_due(self) -> bool:
        return self.damage_formula is not None and self.damage is None and not self.must_choose

    @property
    def harm_due(self) -> bool:
        return bool(self.harm_to_roll) and not self.must_choose

    @property
    def triggers_nae_test(self) -> bool:
        return self.band is Band.MISS and self.roll.nae_object is not None

    @property
    def nae_tests_owed(self) -> tuple[Gear, ...]:
        """Each Nae object used on an échec owes a test of its own."""
        roll = self.roll
        settled = roll.tested_objects + roll.waived_objects
        if not self.triggers_nae_test or (not settled and (roll.nae_tested or roll.nae_waived)):
            return ()
        return tuple(each for each in roll.nae_objects if each.ref not in settled)

    @property
    def nae_owed(self) -> bool:
        return bool(self.nae_tests_owed)

    @property
    def death_due(self) -> bool:
        return self.has(Kind.DEATH) and not self.roll.death_confirmed

    @property
    def dead(self) -> bool:
        return self.has(Kind.DEATH) and self.roll.death_confirmed

    @property
    def open(self) -> bool:
        """Whether Destin may still be spent."""
        forbidden = self.move.dying and not self.roll.house.destin_when_dying
        return self.band is not None and not self.roll.kept and not forbidden

    @property
    def spare_destin(self) -> int:
        """The Destin on this roll that its result does not need."""
        same = Band.FULL if self.band is Band.SMASHING and self.key not in self.move.outcomes else self.band
        needless = self.roll.total - THRESHOLDS[same] if same in THRESHOLDS else self.roll.destin
        return min(needless, self.roll.destin)

    @property
    def acted_on(self) -> bool:
        roll = self.roll
        asked = len(roll.asked) > self.move.question_first
        return bool(self.chosen or roll.harm_dice) or asked or roll.damage_rolled or roll.death_confirmed

    @property
    def steps_left(self) -> bool:
        return self.must_choose or bool(self.askable) or self.damage_due or self.harm_due

    @property
    def has_steps(self) -> bool:
        """Whether the player has something left to pick, ask or roll, which they may put away."""
        return not self.roll.put_away and self.steps_left

    @property
    def pending(self) -> bool:
        return self.has_steps or self.nae_owed or self.death_due

    @property
    def in_play(self) -> bool:
        return self.open or self.pending

    @property
    def calls_mc(self) -> bool:
        return (
            self.band in (Band.MISS, Band.PARTIAL)
            or self.outcome.calls_mc
            or any(option.calls_mc for option in self.chosen)
            or any(not asked.answer for asked in self.asked)
        )

    def options_at(self, fiabilite: int | None) -> tuple[Option, ...]:
        """The options, less those that the Nae object, now at this Fiabilité, can no longer pay for."""
        return tuple(
            option for option in self.options if option in self.chosen or _can_wear(option, fiabilite)
        )

    def offers(self, pool: int) -> list[Offer]:
        """The price of each band within reach. 12+ is offered only where the Move gives it a meaning."""
        total = self.roll.total
        return [
            Offer(least - total, self.roll.destin + least - total, least, better)
            for better, least in THRESHOLDS.items()
            if self.open and 0 < least - total <= pool
            if better is not Band.SMASHING or better.value in self.move.outcomes
        ]


def derive(move: Move, roll: Roll) -> Result:
    rolled = band(roll.total) if move.dice is Dice.TWO_D6 and roll.dice else None
    key = _outcome_key(move, roll, rolled)
    outcome = outcome_of(move, key)
    options = tuple(option for option in outcome.options if _possible(option, roll))
    picked = [choice for choice in roll.choices if any(option.id == choice for option in options)]
    chosen = tuple(option for option in options if option.id in picked[-outcome.pick :])
    effects = (
        *_effects_of_the_dice(roll, rolled),
        *(move.effects if roll.dice or move.dice is Dice.NONE else ()),
        *outcome.effects,
        *(effect for option in chosen for effect in option.effects),
    )
    formula = _damage_formula(roll, effects)
    sides = formula.sides if formula else ()
    faces, to_roll = _match_dice(sides, _by_size(roll.damage_dice))
    second, second_to_roll = _match_dice(sides if roll.of_two else (), _by_size(roll.second_damage_dice))
    to_roll += second_to_roll
    damage = None
    if formula and roll.damage_rolled and not to_roll:
        halved = any(effect.kind is Kind.HALF_DAMAGE for effect in effects)
        damage = deal(formula, faces + second, roll.house, halved=halved, of_two=roll.of_two)
    harms, harm_to_roll = _harms(roll, effects)
    return Result(
        move=move,
        roll=roll,
        band=rolled,
        key=key,
        outcome=outcome,
        options=options,
        chosen=chosen,
        effects=effects,
        damage_formula=formula,
        damage=damage,
        damage_to_roll=to_roll,
        second_to_roll=len(second_to_roll),
        harms=harms,
        harm_to_roll=harm_to_roll,
    )


def outcome_of(move: Move, key: str) -> Outcome:
    """What a Move says for a result. 12+ falls back to 10+, and a silent band to the game's general rule."""
    if key == Band.SMASHING.value and key not in move.outcomes:
        key = Band.FULL.value
    return move.outcomes.get(key) or plain_rolls().attribute.outcomes.get(key) or Outcome()


def extra_damage(effect: Effect, roll: Roll) -> Formula:
    return parse_dice(effect.formula or roll.house.riposte_damage)


def _outcome_key(move: Move, roll: Roll, rolled: Band | None) -> str:
    if rolled:
        return rolled.value
    if move.dice is Dice.NAE and roll.nae_object:
        return FAILS if nae_fails(roll.dice[0], roll.nae_object.fiabilite or 0) else HOLDS
    return NO_ROLL


def _possible(option: Option, roll: Roll) -> bool:
    shoots = any(effect.kind is Kind.MUNITION for effect in option.effects)
    if shoots and (roll.weapon is None or roll.weapon.munitions is None):
        return False
    if not roll.charged and any(each.kind is Kind.CHARGE and each.amount < 0 for each in option.effects):
        return False
    return _can_wear(option, roll.nae_object.fiabilite if roll.nae_object else None)


def _can_wear(option: Option, fiabilite: int | None) -> bool:
    wear = [effect.amount for effect in option.effects if effect.kind is Kind.FIABILITE]
    return not wear or (fiabilite is not None and fiabilite + sum(wear) >= 0)


def _effects_of_the_dice(roll: Roll, rolled: Band | None) -> list[Effect]:
    if rolled is None:
        return []
    missed = band(roll.total - roll.destin) if roll.house.xp_when_rescued else rolled
    return [Effect(Kind.XP, 1)] if missed is Band.MISS else []


def _damage_formula(roll: Roll, effects: tuple[Effect, ...]) -> Formula | None:
    parts = [extra_damage(effect, roll) for effect in effects if effect.kind is Kind.EXTRA_DAMAGE]
    if any(effect.kind is Kind.DAMAGE for effect in effects):
        parts.insert(0, weapon_damage(roll.weapon, roll.attributes["SOL"]))
    return sum(parts, Formula()) if parts else None


def _harms(roll: Roll, effects: tuple[Effect, ...]) -> tuple[tuple[Harm, ...], tuple[int, ...]]:
    rolled = _by_size(roll.harm_dice)
    harms: list[Harm] = []
    to_roll: tuple[int, ...] = ()
    for effect in effects:
        if effect.kind in (Kind.SUFFER, Kind.HEAL):
            faces, missing = _match_dice(parse_dice(effect.formula).sides, rolled)
            thrown = None if missing else tuple(faces)
            heals = effect.kind is Kind.HEAL
            harms.append(
                Harm(effect.formula, heals, effect.ignores_armour, roll.armour, thrown, house=roll.house)
            )
            to_roll += missing
    return tuple(harms), to_roll


def _by_size(dice: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    rolled = defaultdict(list)
    for sides, face in dice:
        rolled[sides].append(face)
    return rolled


def _match_dice(wanted: Iterable[int], rolled: dict[int, list[int]]) -> tuple[list[int], tuple[int, ...]]:
    """Take a face for each wanted die out of those already rolled, and list the dice still missing."""
    faces, missing = [], []
    for sides in wanted:
        if rolled[sides]:
            faces.append(rolled[sides].pop(0))
        else:
            missing.append(sides)
    return faces, tuple(missing)
