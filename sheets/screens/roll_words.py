"""The working of a roll in words: its sum, and what each option would do."""

from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.moves import HOLDS, Effect, Kind
from rules.result import Result, extra_damage
from rules.roll import Modifier, Roll, Source
from rules.text import signed

_COUNTED = {Kind.XP: "XP", Kind.PV: "PV", Kind.DESTIN: "Destin"}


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


def headline(result: Result) -> str:
    if result.aggravated:
        return _("Échec aggravé")
    if result.band:
        return result.band.label.get(get_language())
    if result.roll.dice:
        return _("Test réussi") if result.key == HOLDS else _("Test raté")
    return ""


def effect_hint(effect: Effect, roll: Roll) -> str:
    amount = signed(effect.amount)
    match effect.kind:
        case Kind.MUNITION if roll.weapon and roll.weapon.munitions == 0 and effect.amount < 0:
            return _("plus de munitions : à la table de décider")
        case Kind.MUNITION if roll.weapon and roll.weapon.munitions is not None:
            return _moved(_("munitions"), roll.weapon.munitions, effect.amount)
        case Kind.FIABILITE if roll.nae_object:
            return _moved("Fiabilité", roll.nae_object.fiabilite or 0, effect.amount)
        case Kind.EXTRA_DAMAGE:
            return _("dommages +%(dice)s") % {"dice": extra_damage(effect, roll)}
        case Kind.HALF_DAMAGE:
            return _("dommages ÷ 2")
        case Kind.AID if roll.target:
            return _("%(amount)s pour %(name)s") % {"amount": amount, "name": roll.target.name}
        case Kind.BONUS:
            return _("bonus %(amount)s") % {"amount": amount}
        case Kind.NEXT:
            return _("%(amount)s au prochain jet") % {"amount": amount}
        case Kind.GARDE:
            return f"Garde {effect.amount}"
        case Kind.ITEM:
            return _("l’objet va sur la fiche")
        case Kind.DEATH:
            return _("c’est la mort")
        case Kind.ATTRIBUTE:
            return f"{amount} {effect.attribute}"
    return f"{amount} {_COUNTED[effect.kind]}" if effect.kind in _COUNTED else ""


def _moved(label: str, value: int, amount: int) -> str:
    return f"{label} {value} → {max(value + amount, 0)}"
