"""What a player may do with a roll. Each function gives new facts, or says why it cannot."""

from collections.abc import Sequence
from dataclasses import replace

from rules.damage import OfTwo
from rules.dice import check_faces
from rules.errors import RulesError
from rules.moves import Dice, Move
from rules.result import Result
from rules.roll import Asked, Gear, Roll

_SIDES = {Dice.TWO_D6: (6, 6), Dice.NAE: (6,), Dice.NONE: ()}


def may_roll(move: Move, attributes: dict[str, int]) -> bool:
    return not move.dying or all(attributes[code] > 0 for code in move.attributes)


def dice_for(move: Move, attributes: dict[str, int], *, declined: bool = False) -> tuple[int, ...]:
    """The size of each die that this Move takes from this PJ."""
    if declined and not move.dying:
        raise RulesError("Ce Move se joue aux dés.", "This Move is played with dice.")
    return _SIDES[move.dice] if may_roll(move, attributes) and not declined else ()


def check(move: Move, roll: Roll) -> Roll:
    """The same facts with a fixed attribute filled in, provided that the Move has all it asks for."""
    if len(move.attributes) == 1 and not roll.attribute:
        roll = replace(roll, attribute=move.attributes[0])
    if roll.attribute not in (move.attributes or ("",)):
        raise RulesError("Choisis un des attributs du Move.", "Pick one of the Move’s attributes.")
    if move.needs_target and not roll.target:
        raise RulesError("Choisis le PJ concerné.", "Pick the PJ concerned.")
    if move.dice is Dice.NAE and not roll.nae_object:
        raise RulesError("Choisis un Objet Nae.", "Pick a Nae object.")
    if move.question_first and not (roll.asked and move.question(roll.asked[0].question)):
        raise RulesError("Choisis ta question avant de lancer.", "Pick your question before you roll.")
    if move.dice is not Dice.TWO_D6 and (roll.modifiers or roll.etats):
        raise RulesError("Seul un jet de 2d6 prend des modificateurs.", "Only a 2d6 roll takes modifiers.")
    return roll


def spend_destin(result: Result, destin: int) -> Roll:
    """Set the Destin on this roll to a total, so that repeating the request spends nothing more."""
    if not result.open:
        raise RulesError("Le Destin ne peut plus changer ce jet.", "Destin can no longer change this roll.")
    if destin < 0:
        raise RulesError("Le Destin ne fait que monter un jet.", "Destin only ever raises a roll.")
    return replace(result.roll, destin=destin)


def keep(result: Result) -> Roll:
    return replace(result.roll, kept=True)


def put_away(result: Result) -> Roll:
    return replace(result.roll, kept=True, put_away=True)


def resume(result: Result) -> Roll:
    """Bring back the steps that were put away."""
    return replace(result.roll, put_away=False)


def choose(result: Result, option_id: str, *, chosen: bool = True) -> Roll:
    """Pick an option or take it back. Where only one may be picked, it replaces the other."""
    offered = {option.id for option in result.options}
    if option_id not in offered:
        raise RulesError("Ce résultat n’offre pas cette option.", "This result does not offer that option.")
    others = [option.id for option in result.chosen if option.id != option_id]
    if chosen and result.picks == 1:
        others = []
    if chosen and len(others) >= result.picks:
        raise RulesError(
            f"{result.picks} options au plus : retires-en une d’abord.",
            f"{result.picks} options at most: take one back first.",
        )
    dormant = [choice for choice in result.roll.choices if choice not in offered]
    choices = (*dormant, *others, *([option_id] if chosen else []))
    return replace(result.roll, choices=choices, kept=True)


def ask(result: Result, question_id: str) -> Roll:
    if not any(question.id == question_id for question in result.askable):
        raise RulesError("Cette question n’est plus à poser.", "That question can no longer be asked.")
    return replace(result.roll, asked=(*result.roll.asked, Asked(question_id)), kept=True)


def unask(result: Result, index: int) -> Roll:
    """Take back a question tapped by mistake. One asked before the roll, or answered, stands."""
    asked = result.roll.asked
    if not int(result.move.question_first) <= index < len(asked) or asked[index].answer:
        raise RulesError("Cette question ne se retire plus.", "That question can no longer be taken back.")
    return replace(result.roll, asked=asked[:index] + asked[index + 1 :])


def roll_twice(result: Result, of_two: OfTwo) -> Roll:
    """Make its damage the best or the worst of two, which is said before any of those dice falls."""
    roll = result.roll
    if of_two in ("", roll.of_two):
        return roll
    if roll.damage_rolled or roll.of_two:
        raise RulesError(
            "La façon de lancer ces dommages est déjà décidée.",
            "How this damage is rolled is already settled.",
        )
    return replace(roll, of_two=of_two)


def add_damage(result: Result, faces: Sequence[int], *, real: bool = False) -> Roll:
    if not result.damage_due:
        if result.must_choose:
            raise RulesError("Choisis d’abord une option.", "Pick an option first.")
        raise RulesError("Il n’y a pas de dommages à lancer.", "There is no damage to roll.")
    check_faces(result.damage_to_roll, faces)
    roll = result.roll
    thrown = tuple(zip(result.damage_to_roll, faces, strict=True))
    first = len(thrown) - result.second_to_roll
    return replace(
        roll,
        damage_dice=(*roll.damage_dice, *thrown[:first]),
        second_damage_dice=(*roll.second_damage_dice, *thrown[first:]),
        damage_rolled=True,
        damage_real=real or roll.damage_real,
        kept=True,
    )


def add_harm(result: Result, faces: Sequence[int], *, real: bool = False) -> Roll:
    """Roll what the Move makes its roller suffer or recover."""
    if not result.harm_due:
        if result.must_choose:
            raise RulesError("Choisis d’abord une option.", "Pick an option first.")
        raise RulesError("Ces dés sont déjà lancés.", "These dice are already rolled.")
    check_faces(result.harm_to_roll, faces)
    roll = result.roll
    dice = (*roll.harm_dice, *zip(result.harm_to_roll, faces, strict=True))
    return replace(roll, harm_dice=dice, harm_real=real or roll.harm_real, kept=True)


def owed_nae_object(result: Result, ref: int | None = None) -> Gear:
    """The object with this ref, or else the first, among those that owe a test."""
    for gear in result.nae_tests_owed:
        if ref in (None, gear.ref):
            return gear
    raise RulesError("Aucun test Nae n’est dû.", "No Nae test is owed.")


def settle_nae_test(result: Result, *, waived: bool = False, ref: int | None = None) -> Roll:
    roll, ref = result.roll, owed_nae_object(result, ref).ref
    if waived:
        return replace(roll, nae_waived=True, waived_objects=(*roll.waived_objects, ref))
    return replace(roll, nae_tested=True, tested_objects=(*roll.tested_objects, ref), kept=True)


def owe_nae_test(roll: Roll, ref: int) -> Roll:
    """The test of this object is undone."""
    tested = tuple(each for each in roll.tested_objects if each != ref)
    return replace(roll, nae_tested=bool(tested), tested_objects=tested)


def confirm_death(result: Result) -> Roll:
    if not result.death_due:
        raise RulesError("Ce résultat ne tue personne.", "This result kills nobody.")
    return replace(result.roll, death_confirmed=True, kept=True)
