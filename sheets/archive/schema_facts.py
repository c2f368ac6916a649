"""Format 1: the facts of each kind of card. A field that is left out has the default in docs/archive.md."""

from typing import Annotated, Any, Literal, Required

from pydantic import Field, TypeAdapter, with_config

# Before Python 3.12, pydantic cannot read the standard library's TypedDict.
from typing_extensions import TypedDict

from sheets.archive import schema_values as v

Face = Annotated[int, Field(ge=1, le=1_000)]


@with_config(v.STRICT)
class Attributes(TypedDict):
    SOL: v.Score
    CEL: v.Score
    TEM: v.Score
    ESP: v.Score
    DES: v.Score
    RIC: v.Score


@with_config(v.STRICT)
class HouseRules(TypedDict, total=False):
    destin_at_creation: v.Destin
    destin_follows_des: bool
    xp_when_rescued: bool
    destin_when_dying: bool
    pv_at_creation: v.PVMax
    riposte_damage: v.Formula
    half_rounds_up: bool
    least_damage: Annotated[int, Field(ge=0, le=1)]
    aids_add_up: bool
    real_dice: bool
    hints: dict[v.Attribute, v.Line]


@with_config(v.STRICT)
class Modifier(TypedDict, total=False):
    source: Required[Literal["mc", "free", "aid", "bonus", "next"]]
    value: Required[v.Bonus]
    label: v.Line
    boon: v.Ref | None


@with_config(v.STRICT)
class Gear(TypedDict, total=False):
    ref: Required[v.Ref]
    name: Required[v.Label]
    kind: Required[v.GearKind]
    bonus: v.Bonus
    formula: v.OwnFormula
    munitions: v.Munitions | None
    fiabilite: v.Fiabilite | None
    ether: bool


@with_config(v.STRICT)
class Target(TypedDict):
    ref: v.Ref
    name: v.Label


@with_config(v.STRICT)
class Asked(TypedDict, total=False):
    question: Required[v.Id]
    blanks: Annotated[list[v.Label], Field(max_length=1_000)]
    answer: v.Answer


@with_config(v.STRICT)
class Roll(TypedDict, total=False):
    attributes: Required[Attributes]
    house: HouseRules
    dice: Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(max_length=2)]
    real: bool
    attribute: v.AttributeOrNone
    modifiers: Annotated[list[Modifier], Field(max_length=1_000)]
    ether: bool
    weapon: Gear | None
    gear: Gear | None
    target: Target | None
    subject: v.Line
    destin: Annotated[int, Field(ge=0, le=999)]
    fate: v.Line
    kept: bool
    closed_by: Annotated[int, Field(ge=0, le=2**31 - 1)]
    choices: Annotated[list[v.Id], Field(max_length=200)]
    asked: Annotated[list[Asked], Field(max_length=1_000)]
    damage_dice: Annotated[
        list[Annotated[list[Face], Field(min_length=2, max_length=2)]], Field(max_length=10_000)
    ]
    damage_rolled: bool
    damage_real: bool
    nae_tested: bool
    nae_waived: bool
    death_confirmed: bool
    put_away: bool
    tested_objects: Annotated[list[v.Ref], Field(max_length=1_000)]
    waived_objects: Annotated[list[v.Ref], Field(max_length=1_000)]


@with_config(v.STRICT)
class Harm(TypedDict, total=False):
    formula: Required[v.Formula]
    heals: bool
    ignores_armour: bool
    armour: v.Armour
    faces: Annotated[list[Face], Field(max_length=100)] | None
    real: bool
    house: HouseRules


@with_config(v.STRICT)
class Change(TypedDict, total=False):
    reason: Literal["", "xp", "hit"]
    damage: Annotated[int, Field(ge=0, le=2_000_000_000)]
    armour: v.Armour
    adversary: v.Ref


@with_config(v.STRICT)
class GardeQuestion(TypedDict, total=False):
    asked: Required[Annotated[list[Asked], Field(min_length=1, max_length=1)]]
    subject: v.Line


@with_config(v.STRICT)
class Request(TypedDict, total=False):
    attribute: v.AttributeOrNone
    penalty: bool
    secret: bool
    state: Literal["waiting", "done", "declined"]


@with_config(v.STRICT)
class SessionEnd(TypedDict, total=False):
    confirmed: bool


@with_config(v.STRICT)
class Note(TypedDict):
    pass


@with_config(v.STRICT)
class Event(TypedDict, total=False):
    what: Required[Literal["created", "joined", "pj", "revealed", "paused", "resumed", "house-rules", "seat"]]
    name: v.Line
    start: dict[Literal["SOL", "CEL", "TEM", "ESP", "DES", "RIC", "PV", "Destin"], v.Amount]
    about: v.Ref
    withdrawn: Annotated[list[v.Ref], Field(max_length=200_000)]


@with_config(v.STRICT)
class Applied(TypedDict, total=False):
    before: Required[v.Amount]
    delta: Required[v.Amount]
    wanted: Required[v.Amount]
    name: v.Line
    at: v.Ref


FACTS: dict[str, TypeAdapter[Any]] = {
    "roll": TypeAdapter(Roll),
    "harm": TypeAdapter(Harm),
    "change": TypeAdapter(Change),
    "question": TypeAdapter(GardeQuestion),
    "request": TypeAdapter(Request),
    "session-end": TypeAdapter(SessionEnd),
    "note": TypeAdapter(Note),
    "event": TypeAdapter(Event),
}
