"""The working of a roll in words: its sum, and what each option would do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, assert_never

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.moves import HOLDS, Effect, Kind
from rules.result import Result, extra_damage
from rules.roll import Modifier, Roll, Source
from rules.text import signed
from sheets.models.counters import Applied, Counter, counter_of_effect
from sheets.models.pj import Boon, Item
from sheets.models.wording import numbered

if TYPE_CHECKING:
    from sheets.models.card import Card


@dataclass(frozen=True)
class Term:
    value: int
    label: str
    style: str = ""

    def __str__(self) -> str:
        return f"{'−' if self.value < 0 else '+'}\u00a0{abs(self.value)}\u00a0{self.label}"


def terms(roll: Roll) -> list[Term]:
    """All that is added to the dice, each with its source."""
    return [
        *([Term(roll.attribute_value, roll.attribute)] if roll.attribute else []),
        *(Term(etat.modifier, etat.name) for etat in roll.counted_etats),
        *(
            Term(modifier.value, modifier_label(modifier), "" if counted else "void")
            for modifier, counted in roll.counted_modifiers
        ),
        *([Term(roll.destin, "Destin", "destin")] if roll.destin else []),
    ]


def named(result: Result) -> list[str]:
    """Whom and what the roll was about. Once damage is rolled, the weapon is named beside it."""
    roll = result.roll
    things = roll.target, roll.gear, None if result.damage else roll.weapon
    return [name for name in (roll.subject, *(each.name for each in things if each)) if name]


def modifier_label(modifier: Modifier) -> str:
    if modifier.source is Source.MC:
        return "MC"
    if modifier.source is Source.FREE:
        return _("modificateur")
    return boon_label(modifier.source, modifier.value, modifier.label)


def boon_label(kind: str, value: int, name: str) -> str:
    if kind != Source.AID:
        return name or (_("bonus") if value > 0 else _("modificateur"))
    what = _("aide") if value > 0 else _("interférence")
    return f"{what} ({name})" if name else what


def boon_name(boon: Boon) -> str:
    return numbered(boon_label(boon.kind, boon.value, boon.name), boon.rank)


def headline(result: Result) -> str:
    if result.aggravated:
        return _("Échec aggravé")
    if result.band:
        return result.band.label.get(get_language())
    if result.roll.dice:
        return _("Test réussi") if result.key == HOLDS else _("Test raté")
    return ""


def nae_tests(result: Result) -> list[tuple[str, str]]:
    """Each object that an échec puts to the test, and where its test stands."""
    roll, tests = result.roll, []
    # Release 0.1.0 tested the first object alone.
    by_flag = not (result.nae_owed or roll.tested_objects or roll.waived_objects)
    for gear in roll.nae_objects[: 1 if by_flag else None] if result.triggers_nae_test else ():
        if gear in result.nae_tests_owed:
            tests.append((gear.name, _("test Nae dû")))
        elif gear.ref in roll.waived_objects or (by_flag and roll.nae_waived):
            tests.append((gear.name, _("test Nae levé par le MC")))
        else:
            tests.append((gear.name, _("test Nae fait")))
    return tests


def charges_spent(card: "Card") -> list[str]:
    """What became of the charges of each object that the roll used."""
    return [charge_line(applied) for counter, applied in card.moved.items() if counter.field == "charges"]


def charge_line(applied: Applied) -> str:
    words = {"name": applied.name, "before": applied.before, "after": applied.after}
    if applied.wanted < 0 and not applied.before:
        return _("%(name)s, qui n’a plus de charge : à la table de décider") % words
    return _("%(name)s, charges %(before)d → %(after)d") % words


def effect_hints(
    card: "Card", effects: Iterable[Effect], *, held: Mapping[int, Item] | None = None
) -> list[str]:
    """What effects did or, given the `held` items by ref, what they would do now."""
    roll = card.result.roll
    return list(filter(None, dict.fromkeys(_hint(card, roll, effect, held) for effect in effects)))


def _hint(card: "Card", roll: Roll, effect: Effect, held: Mapping[int, Item] | None) -> str:
    assert card.pj
    amount = signed(effect.amount)
    match effect.kind:
        case Kind.XP | Kind.PV | Kind.DESTIN | Kind.ATTRIBUTE | Kind.MUNITION | Kind.FIABILITE | Kind.CHARGE:
            counter = counter_of_effect(card.pj, roll, effect)
            return _counted(counter, effect, _applied(card, counter, effect, held)) if counter else ""
        case Kind.EXTRA_DAMAGE:
            return _("dommages +%(dice)s") % {"dice": extra_damage(effect, roll)}
        case Kind.HALF_DAMAGE:
            return _("dommages ÷ 2")
        case Kind.AID:
            assert roll.target
            return _("%(amount)s pour %(name)s") % {"amount": amount, "name": roll.target.name}
        case Kind.BONUS:
            return _("bonus %(amount)s") % {"amount": amount}
        case Kind.NEXT:
            return _("%(amount)s au prochain jet") % {"amount": amount}
        case Kind.GARDE:
            return f"Garde {effect.amount}"
        case Kind.GIVE_ETAT:
            return _("état : %(name)s") % {"name": effect.etat}
        case Kind.LIFT_ETAT:
            return _("fin de l’état %(name)s") % {"name": effect.etat}
        case Kind.SUFFER:
            return _("subit %(dice)s") % {"dice": effect.formula}
        case Kind.HEAL:
            return _("récupère %(dice)s PV") % {"dice": effect.formula}
        case Kind.ITEM:
            return _("l’objet va sur la fiche")
        case Kind.DEATH:
            return _("c’est la mort")
        case Kind.DAMAGE | Kind.QUESTIONS | Kind.END_SESSION:
            return ""
        case _:
            assert_never(effect.kind)


def _applied(
    card: "Card", counter: Counter, effect: Effect, held: Mapping[int, Item] | None
) -> Applied | None:
    if held is None:
        return card.moved.get(counter)
    value = getattr(held.get(counter.ref), counter.field, None) if counter.model is Item else None
    if value is None:
        return None
    return Applied(value, max(min(effect.amount, counter.range.most - value), -value), effect.amount)


def _counted(counter: Counter, effect: Effect, applied: Applied | None) -> str:
    label = _("munitions") if effect.kind is Kind.MUNITION else str(counter.range.label)
    if applied and effect.kind is Kind.MUNITION and applied.before == 0 and effect.amount < 0:
        return _("plus de munitions : à la table de décider")
    if applied and (counter.model is Item or applied.delta != applied.wanted):
        return f"{label} {applied.before} → {applied.after}".replace("-", "−")
    return f"{label} {signed(effect.amount)}" if counter.model is Item else f"{signed(effect.amount)} {label}"
