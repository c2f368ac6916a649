"""Format 1: the facts of each kind of card. Their fields are their dataclass's, and here are their bounds."""

from dataclasses import MISSING, fields
from typing import Any, Literal, NotRequired, get_origin, get_type_hints

from pydantic import TypeAdapter, with_config

# Before Python 3.12, pydantic cannot read the standard library's TypedDict.
from typing_extensions import TypedDict

from rules import etats, house, marqueurs, roll
from rules.character import ATTRIBUTES
from sheets.archive import schema_values as v
from sheets.models import counters, facts


def _object(name: str, types: dict[str, Any]) -> Any:
    return with_config(v.STRICT)(TypedDict(name, types))  # type: ignore[operator]


def _shape(kind: Any, /, **bounded: Any) -> Any:
    """Flags and choices bound themselves. A field that has a default may be left out."""
    hints = get_type_hints(kind)
    types = {name: hint for name, hint in hints.items() if hint is bool or get_origin(hint) is Literal}
    types |= bounded
    optional = {
        each.name: (each.default, each.default_factory) != (MISSING, MISSING) for each in fields(kind)
    }
    return _object(
        kind.__name__,
        {name: NotRequired[types[name]] if may else types[name] for name, may in optional.items()},
    )


_FACE = v.between(1, 1_000)

Attributes = _object("Attributes", dict.fromkeys(ATTRIBUTES, v.Score))
Applied = _shape(counters.Applied, before=v.Amount, delta=v.Amount, wanted=v.Amount, name=v.Line, at=v.Ref)
HouseRules = _shape(
    house.HouseRules,
    destin_at_creation=v.Destin,
    pv_at_creation=v.PVMax,
    riposte_damage=v.Formula,
    least_damage=v.between(0, 1),
    hints=dict[v.Attribute, v.Line],
)
_MODIFIER = _shape(
    roll.Modifier,
    source=Literal["mc", "free", "aid", "bonus", "next"],
    value=v.Bonus,
    label=v.Line,
    boon=v.Ref | None,
)
_ACTING = _shape(
    marqueurs.Acting,
    name=v.Line,
    pierces=v.between(0, marqueurs.MAX_PIERCING),
    damage=v.between(-marqueurs.MAX_DAMAGE, marqueurs.MAX_DAMAGE),
)
_MARQUEURS = v.list_of(_ACTING, 300)
_ETAT = _shape(
    etats.Etat,
    name=v.Label,
    modifier=v.between(-etats.MAX_MODIFIER, etats.MAX_MODIFIER),
    attributes=v.list_of(v.Attribute, len(ATTRIBUTES)),
    moves=v.list_of(v.Id, 100),
)
_THROWN = v.list_of(v.list_of(_FACE, 2, least=2), 10_000)
_GEAR = _shape(
    roll.Gear,
    ref=v.Ref,
    name=v.Label,
    kind=v.GearKind,
    bonus=v.Bonus,
    formula=v.OwnFormula,
    munitions=v.Munitions | None,
    fiabilite=v.Fiabilite | None,
    charges=v.between(0, 99) | None,
    marqueurs=_MARQUEURS,
)
_TARGET = _shape(roll.Target, ref=v.Ref, name=v.Label)
_LOT = _shape(
    facts.Lot,
    name=v.Label,
    quantity=v.between(1, 9_999),
    into=v.Ref,
    out_of=v.Ref,
    used=v.between(0, 2**31 - 1),
)
_STRUCK = _shape(facts.Struck, ref=v.Ref, name=v.Line, armour=v.Armour)
_ASKED = _shape(roll.Asked, question=v.Id, blanks=v.list_of(v.Label, 1_000), answer=v.Answer)
_FILING = _shape(
    facts.Filing,
    ref=v.Ref,
    name=v.Label,
    typed=v.Line,
    keys=v.list_of(v.Prose, 1_000),
    readers=v.list_of(v.Ref, 1_000),
)
_FILED: Any = dict[v.Id, _FILING]  # type: ignore[valid-type]

_BOUNDS: dict[type[facts.Facts], dict[str, Any]] = {
    facts.Rolled: {
        "attributes": Attributes,
        "house": HouseRules,
        "dice": v.list_of(v.between(1, 6), 2),
        "attribute": v.AttributeOrNone,
        "modifiers": v.list_of(_MODIFIER, 1_000),
        "weapon": _GEAR | None,
        "gear": _GEAR | None,
        "target": _TARGET | None,
        "subject": v.Line,
        "destin": v.between(0, 999),
        "fate": v.Line,
        "promise": v.Line,
        "narration": v.Answer,
        "filed": _FILED,
        "closed_by": v.between(0, 2**31 - 1),
        "choices": v.list_of(v.Id, 200),
        "asked": v.list_of(_ASKED, 1_000),
        "damage_dice": _THROWN,
        "second_damage_dice": _THROWN,
        "harm_dice": _THROWN,
        "armour": v.Armour,
        "etats": v.list_of(_ETAT, 5_000),
        "tested_objects": v.list_of(v.Ref, 1_000),
        "waived_objects": v.list_of(v.Ref, 1_000),
    },
    facts.FreeRoll: {"formula": v.Formula, "faces": v.list_of(_FACE, 100)},
    facts.Wound: {
        "formula": v.Formula,
        "armour": v.Armour,
        "faces": v.list_of(_FACE, 100) | None,
        "marqueurs": _MARQUEURS,
        "house": HouseRules,
    },
    facts.Change: {
        "damage": v.between(0, 2_000_000_000),
        "armour": v.Armour,
        "adversary": v.Ref,
        "others": v.list_of(_STRUCK, 20_000),
        "marqueurs": _MARQUEURS,
    },
    facts.Gift: {"to": _TARGET | None, "lots": v.list_of(_LOT, 3_000), "money": v.Money},
    facts.GardeQuestion: {"asked": v.list_of(_ASKED, 1, least=1), "subject": v.Line, "filed": _FILED},
    facts.Request: {"attribute": v.AttributeOrNone},
    facts.Post: {"reply_to": v.Ref, "replies_to_name": v.Label, "typed": v.Prose, "mentioned": _FILED},
    facts.Note: {"reader": v.Ref},
    facts.Shown: {"reader": v.Ref, "name": v.Label, "picture": v.Ref},
    facts.SceneChange: {
        **dict.fromkeys(("scene", "previous", "told_place"), v.Ref),
        "name": v.Label,
        "entered": v.list_of(v.Ref, 20_000),
    },
    facts.Event: {
        "name": v.Line,
        "start": dict[Literal["SOL", "CEL", "TEM", "ESP", "DES", "RIC", "PV", "Destin"], v.Amount],
        "about": v.Ref,
        "withdrawn": v.list_of(v.Ref, 200_000),
    },
}
FACTS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(_shape(kind, **_BOUNDS.get(kind, {}))) for name, kind in facts.FACTS.items()
}
