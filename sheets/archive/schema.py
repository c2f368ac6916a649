"""Format 1. A record follows from its model's columns: only what differs from them is written here."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, Any, Literal

from django.db import models as db
from django.db.backends.base.operations import BaseDatabaseOperations
from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field, create_model

from rules.character import ATTRIBUTES
from sheets import limits, models
from sheets.archive import schema_values as v
from sheets.archive.faults import Wrong
from sheets.archive.schema_facts import Applied, Attributes, HouseRules
from sheets.models.campaign import row_models
from sheets.models.lien import Lien

FORMAT = "tablee"
VERSION = 1

# The sections of a campaign that are lists. Cards, boons, revisions and pages are bounded by their weight.
MOST_RECORDS = {
    **{model.section: model.limit for model in row_models()},
    "boons": 2 * limits.ENTRIES,
    "revisions": limits.ENTRIES,
    "pages": 2 * limits.ENTRIES,
    "cards": 2 * limits.ENTRIES,
    # A full journal still takes a few entries, to let people in.
    "entries": limits.ENTRIES * 11 // 10,
}


class Shape(BaseModel):
    model_config = v.STRICT

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


# The records of each model in a campaign's archive.
_SHAPES: dict[type[db.Model], type[Shape]] = {}


def shape_of(model: type[db.Model]) -> type[Shape]:
    return _SHAPES.get(model) or _record(model)


def check(record: Shape) -> None:
    """Raise `Wrong` if its fields disagree."""
    if type(record) is Adversary and (record.pv is None) != (record.pv_max is None):
        raise Wrong("pv" if record.pv is None else "pv_max", _("ce champ manque"))
    if type(record) in (Item, Gear) and record.charges is not None and record.charges_max is None:
        raise Wrong("charges_max", _("ce champ manque"))
    if type(record) is Clock and record.filled > record.size:
        raise Wrong("filled", _("le maximum est %(le)s") % {"le": record.size})


def _record(model: type[db.Model], without: Collection[str] = (), **given: Any) -> type[Shape]:
    """A `given` field is a type, or a type and its default. It replaces the column of its name."""
    left_out = {"id", "campaign", "version", *without, *getattr(model, "unexported", ())}
    columns = [column for column in model._meta.fields if column.name not in left_out]
    fields: dict[str, Any] = {column.name: given.get(column.name) or _field(column) for column in columns}
    _SHAPES[model] = create_model(model.__name__, __base__=Shape, **(fields | given))
    return _SHAPES[model]


def _travelling(shape: type[Shape], *without: str) -> type[Shape]:
    """The same thing away from any campaign, where refs mean nothing."""
    return _without(shape, "ref", *without)


def _without(shape: type[Shape], *without: str) -> type[Shape]:
    kept = {name: field for name, field in shape.model_fields.items() if name not in without}
    fields: dict[str, Any] = {name: (field.annotation, field) for name, field in kept.items()}
    return create_model(shape.__name__, __base__=Shape, **fields)


def _field(column: "db.Field[Any, Any]") -> tuple[Any, Any]:
    if column.null:
        return _type_of(column) | None, None
    optional = column.blank or (column.has_default() and not callable(column.default))
    return _type_of(column), column.get_default() if optional else ...


def _type_of(column: "db.Field[Any, Any]") -> Any:
    if column.is_relation or column.name in ("ref", "number"):
        return v.Ref
    if counter := getattr(column.model, "counters", {}).get(column.name):
        # A counter of 0 or 1 in the database is true or false in a file.
        is_flag = (counter.least, counter.most) == (0, 1)
        return Annotated[bool, AfterValidator(int)] if is_flag else v.between(counter.least, counter.most)
    if column.choices:
        return Literal[tuple(value for value, _label in column.flatchoices)]
    match column:
        case db.BooleanField():
            return bool
        case db.DateTimeField():
            return v.Time
        case db.IntegerField():
            return v.between(*BaseDatabaseOperations.integer_field_ranges[column.get_internal_type()])
        case db.CharField() | db.TextField():
            pattern = None if column.blank else r"\S"
            return Annotated[str, Field(max_length=column.max_length, pattern=pattern), v.CLEAN]
    raise TypeError(f"{column} needs a type in archive.schema, or a place in `unexported`")


class Campaign(Shape):
    name: v.Name
    created_at: v.Time
    session: v.Session = 1
    money: v.Money = 0
    paused: bool = False
    lines: v.Prose = ""
    veils: v.Prose = ""
    house_rules: HouseRules = {}
    usual_marqueurs: bool = False
    next_game: v.Time | None = None


_FORMULA = v.OwnFormula, ""
# Of rôles, peuples and PJs.
_REFS: Any = v.list_of(v.Ref, 200), []

Seat = _record(models.Seat)
PJ = _record(
    models.PJ,
    [code.lower() for code in ATTRIBUTES],
    attributes=Attributes,
    portrait=(str, ""),
    move_order=(v.list_of(v.Id, 2 * models.CampaignMove.limit), []),
    outfitted=_REFS,
)
Item = _record(
    models.Item,
    pj=v.Ref | None,
    kind=(v.GearKind, "thing"),
    formula=_FORMULA,
    used=(Annotated[int, Field(ge=0)], 0),
)
Boon = _record(models.Boon, value=(v.Bonus, 0))
Adversary = _record(models.Adversary, formula=_FORMULA)
Clock = _record(models.Clock, size=(v.between(1, 12), 6))
Etat = _record(models.Etat, modifier=(v.Score, 0))
Marqueur = _record(models.Marqueur, pierces=(v.Armour, 0), damage=(v.Bonus, 0))
# A `revision` is a place in `revisions`, from 1.
CampaignMove = _record(models.CampaignMove, move_id=v.Id, shared_with=_REFS)
_BY_REF = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,8}$")]
_MENTIONS: Any = (
    dict[_BY_REF, Annotated[list[v.Answer], Field(max_length=5_000)]],
    Field(default_factory=dict),
)
Page = _record(
    models.Page,
    mentions=_MENTIONS,
    secret_mentions=_MENTIONS,
    readers=(dict[_BY_REF, v.Session], Field(default_factory=dict)),
)
Theory = _record(models.Theory, session=(v.Session, 1), mentions=_MENTIONS)
Chapter = _record(models.Chapter, session=v.Session, mentions=_MENTIONS)
Picture = _record(models.Picture, thumbnail=(str, ""), image=str)
Card = _record(
    models.Card,
    ["stored_facts"],
    version=v.Ref,
    page=(v.Ref | None, None),
    session=v.Session,
    audience=v.Audience,
    mc_move=(v.Id, ""),
    # Checked by kind: see `schema_facts`.
    facts=(dict[str, Any], Field(default_factory=dict)),
    applied=(dict[str, Applied], Field(default_factory=dict)),
)
Entry = _record(
    models.Entry,
    ["key"],
    action=Annotated[str, Field(max_length=40), v.CLEAN],
    audience=v.Audience,
    changes=(dict[str, v.Amount], Field(default_factory=dict)),
)

Sheet = _travelling(PJ, "seat", "lent_to", "present", "away", "acted_at", "outfitted")
Gear = _travelling(Item, "pj", "present", "used", "granted_by", "grant")
Archetype = _record(models.Archetype, gear=(v.list_of(Gear, 40), []))
PackedArchetype = _travelling(Archetype)
PackedMarqueur = _travelling(Marqueur)
OwnEtat = _travelling(Etat, "pj", "present")
OwnLien = _travelling(shape_of(Lien), "pj", "other", "present")

# The preparation in a pack, in the order of what it refers to. It has none of the columns that play changes.
_PLAYED: dict[type[models.Row], tuple[str, ...]] = {
    models.Page: ("author", "revealed", "readers"),
    models.Picture: (),
    models.Scene: ("current", "played"),
    models.ScenePage: (),
    models.SceneLoot: ("given",),
    models.Adversary: ("pv", "revealed", "out"),
    models.Clock: ("filled", "revealed"),
}
PREPARED = {model: _without(shape_of(model), "present", *played) for model, played in _PLAYED.items()}


class PackedHouse(Shape):
    rules: HouseRules


class ArchetypeName(Shape):
    kind: Literal["role", "peuple"]
    name: v.Name


class OwnArchetype(ArchetypeName):
    drawbacks: v.Answer = ""


class _TravellingMove(Shape):
    # `rules.move_data` checks it.
    move: dict[str, Any]
    on_request: bool = False


class OwnMove(_TravellingMove):
    # The PJ had it from a rôle, a peuple or an item, so the next campaign may have it too.
    from_library: bool = False


class PackMove(_TravellingMove):
    hidden: bool = False
    archetype: ArchetypeName | None = None
    shared_with: list[ArchetypeName] = Field(default_factory=list, max_length=models.Archetype.limit)


class PackBasicMove(Shape):
    """A basic Move that has the game's own words, but is not offered as usual."""

    id: v.Id
    hidden: bool = False
    on_request: bool = False
