"""Format 1, record by record. Files in this format must stay readable, whatever becomes of the models."""

from typing import Annotated, Any, Literal

from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from sheets import limits
from sheets.archive import schema_values as v
from sheets.archive.faults import Wrong
from sheets.archive.schema_facts import Applied, Attributes, HouseRules
from sheets.models.campaign import row_models

FORMAT = "tablee"
VERSION = 1

# The sections of a campaign that are lists. Cards, boons and revisions are in fact bounded by their weight.
MOST_RECORDS = {
    **{model.section: model.limit for model in row_models()},
    "boons": 2 * limits.ENTRIES,
    "revisions": limits.ENTRIES,
    "cards": 2 * limits.ENTRIES,
    # A full journal still takes a few entries, to let people in.
    "entries": limits.ENTRIES * 11 // 10,
}


class Shape(BaseModel):
    model_config = v.STRICT

    def check(self) -> None:
        """Raise `Wrong` if its fields disagree."""


class Row(Shape):
    ref: v.Ref


class Campaign(Shape):
    name: v.Name
    created_at: v.Time
    session: v.Session = 1
    paused: bool = False
    lines: v.Prose = ""
    veils: v.Prose = ""
    house_rules: HouseRules = {}


class Seat(Row):
    name: v.Name
    is_mc: bool = False
    removed: bool = False


class Sheet(Shape):
    """A PJ, away from any campaign."""

    name: v.Name
    role: v.Label = ""
    peuple: v.Label = ""
    attributes: Attributes
    pv: v.PV = 12
    pv_max: v.PVMax = 12
    armour: v.Armour = 0
    destin: v.Destin = 3
    destin_max: v.Destin = 3
    xp: Annotated[int, Field(ge=0, le=9_999)] = 0
    money: Annotated[int, Field(ge=0, le=999_999_999)] = 0
    dead: bool = False
    description: v.Prose = ""
    drawbacks: v.Answer = ""
    liens: v.Answer = ""
    notes: v.Prose = ""
    portrait: str = ""


class PJ(Sheet, Row):
    seat: v.Ref | None = None
    lent_to: v.Ref | None = None
    present: bool = True
    away: bool = False
    acted_at: v.Time | None = None


class Gear(Shape):
    name: v.Name
    kind: v.GearKind = "thing"
    quantity: Annotated[int, Field(ge=0, le=9_999)] = 1
    marqueurs: v.Line = ""
    ether: bool = False
    bonus: v.Bonus = 0
    formula: v.OwnFormula = ""
    munitions: v.Munitions | None = None
    fiabilite: v.Fiabilite | None = None


class Item(Gear, Row):
    pj: v.Ref
    present: bool = True
    used: Annotated[int, Field(ge=0)] = 0
    granted_by: v.Ref | None = None
    grant: v.Line = ""


class Boon(Row):
    pj: v.Ref
    kind: Literal["aid", "bonus", "next", "garde"]
    granted_by: v.Ref
    value: v.Bonus = 0
    name: v.Line = ""
    left: Annotated[int, Field(ge=0, le=999)] = 0


class Adversary(Row):
    name: v.Name
    pv: v.PV | None = None
    pv_max: v.PVMax | None = None
    armour: v.Armour = 0
    formula: v.OwnFormula = ""
    marqueurs: v.Line = ""
    notes: v.Answer = ""
    revealed: bool = False
    out: bool = False
    present: bool = True

    def check(self) -> None:
        if (self.pv is None) != (self.pv_max is None):
            raise Wrong("pv" if self.pv is None else "pv_max", _("ce champ manque"))


class Clock(Row):
    name: v.Name
    size: Annotated[int, Field(ge=1, le=12)] = 6
    filled: Annotated[int, Field(ge=0, le=12)] = 0
    revealed: bool = False
    present: bool = True

    def check(self) -> None:
        if self.filled > self.size:
            raise Wrong("filled", _("le maximum est %(le)s") % {"le": self.size})


class ArchetypeName(Shape):
    kind: Literal["role", "peuple"]
    name: v.Name


class PackedArchetype(ArchetypeName):
    """A rôle or a peuple, away from any campaign."""

    description: v.Prose = ""
    drawbacks: v.Answer = ""
    gear: Annotated[list[Gear], Field(max_length=40)] = []


class Archetype(PackedArchetype, Row):
    pass


class PackedMarqueur(Shape):
    name: v.Name
    text: v.Answer = ""


class Marqueur(PackedMarqueur, Row):
    pass


class CampaignMove(Row):
    move_id: v.Id
    # A place in `revisions`, from 1.
    revision: v.Ref | None = None
    hidden: bool = False
    archetype: v.Ref | None = None
    pj: v.Ref | None = None


class OwnMove(Shape):
    """A Move that travels with its PJ. `rules.move_data` checks it."""

    move: dict[str, Any]


class PackMove(OwnMove):
    hidden: bool = False
    archetype: ArchetypeName | None = None


class Card(Row):
    kind: Literal["roll", "harm", "change", "question", "request", "session-end", "note", "event"]
    number: v.Ref
    version: v.Ref
    session: v.Session
    created_at: v.Time
    seat: v.Ref | None = None
    pj: v.Ref | None = None
    audience: v.Audience
    recipient: v.Ref | None = None
    parent: v.Ref | None = None
    revision: v.Ref | None = None
    # Checked by kind: see `schema_facts`.
    facts: dict[str, Any] = Field(default_factory=dict)
    applied: dict[str, Applied] = Field(default_factory=dict)
    text: v.Prose = ""
    answered: bool = False
    mc_move: v.Id = ""
    answer: v.Answer = ""
    pinned: bool = False
    corrected: bool = False
    undone: bool = False
    undone_by: v.Ref | None = None


class Entry(Shape):
    number: v.Ref
    action: Annotated[str, Field(max_length=40), v.CLEAN]
    created_at: v.Time
    seat: v.Ref | None = None
    pj: v.Ref | None = None
    card: v.Ref | None = None
    audience: v.Audience
    changes: dict[str, v.Amount] = Field(default_factory=dict)


def shape_of(model: type[Model]) -> type[Shape]:
    """A model's records are the class of its name."""
    shape: type[Shape] = globals()[model.__name__]
    return shape
