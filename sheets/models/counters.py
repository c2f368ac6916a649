"""Every number that the journal accounts for, by a name such as `pj:3:pv`."""

from collections.abc import Container
from dataclasses import dataclass, replace

from django.db import models
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from rules.character import ATTRIBUTES
from rules.moves import Effect, Kind
from rules.roll import Roll
from sheets.models.campaign import Campaign
from sheets.models.pj import PJ, Boon, Item
from sheets.models.prep import Adversary, Clock

Counted = Campaign | PJ | Item | Boon | Adversary | Clock


@dataclass(frozen=True, slots=True)
class Range:
    label: Promise | str
    least: int
    most: int
    # The attribute of the row that holds a lower maximum.
    ceiling: str = ""
    # Whether it is spent on things. A later purchase then stands in the way of taking it back.
    pays: bool = False


_PRESENT = Range(_("présence"), 0, 1)
_PV = {
    "pv": Range("PV", 0, 999, "pv_max"),
    "pv_max": Range(_("PV max"), 1, 999),
    "armour": Range(_("Armure"), 0, 99),
}

RANGES: dict[type[Counted], dict[str, Range]] = {
    PJ: {
        **{code.lower(): Range(code, -9, 9) for code in ATTRIBUTES},
        **_PV,
        "destin": Range("Destin", 0, 20, "full_destin", pays=True),
        "destin_max": Range(_("Destin max"), 0, 20),
        "xp": Range("XP", 0, 9_999, pays=True),
        "money": Range(_("Argent"), 0, 999_999_999, pays=True),
        "dead": Range(_("mort"), 0, 1),
        "present": _PRESENT,
    },
    Item: {
        "quantity": Range(_("Quantité"), 0, 9_999),
        "bonus": Range(_("Bonus"), -20, 20),
        "munitions": Range("Munitions", 0, 999),
        "fiabilite": Range("Fiabilité", 0, 6),
        "present": _PRESENT,
    },
    Boon: {"left": Range(_("reste"), 0, 999, pays=True)},
    Adversary: {**_PV, "out": Range(_("hors de combat"), 0, 1), "present": _PRESENT},
    Clock: {"filled": Range(_("Horloge"), 0, 12, "size"), "present": _PRESENT},
    Campaign: {"session": Range(_("Séance"), 1, 99_999)},
}
MODELS = {model.__name__.lower(): model for model in RANGES}


@dataclass(frozen=True, slots=True)
class Counter:
    model: type[Counted]
    ref: int
    field: str

    def __str__(self) -> str:
        return f"{self.model.__name__.lower()}:{self.ref}:{self.field}"

    @classmethod
    def of(cls, row: Counted, field: str) -> "Counter":
        return cls(type(row), row.ref, field)

    @classmethod
    def parse(cls, name: str) -> "Counter":
        """Raises `ValueError` for a name that is no counter's."""
        kind, ref, field = name.split(":")
        if kind not in MODELS or field not in RANGES[MODELS[kind]]:
            raise ValueError(name)
        return cls(MODELS[kind], int(ref), field)

    @property
    def range(self) -> Range:
        return RANGES[self.model][self.field]

    def maximum(self, row: models.Model) -> int:
        return int(getattr(row, self.range.ceiling)) if self.range.ceiling else self.range.most

    def ceiling(self, row: Counted) -> "Counter | None":
        """The counter that holds this one's maximum."""
        if isinstance(row, PJ) and self.field == "destin":
            return replace(self, field="des" if row.campaign.house.destin_follows_des else "destin_max")
        return replace(self, field="pv_max") if self.field == "pv" else None

    @property
    def stock(self) -> "Counter":
        """The counter that this one holds down: PV for its maximum, and otherwise itself."""
        return replace(self, field="pv") if self.field == "pv_max" else self

    def follows_its_maximum(self, moved: Container["Counter"]) -> bool:
        """Whether a card that moved these counters moved PV only because it lowered their maximum."""
        return self.field == "pv" and replace(self, field="pv_max") in moved


def counter_of_effect(pj: PJ, roll: Roll, effect: Effect) -> Counter | None:
    if effect.kind in (Kind.XP, Kind.PV, Kind.DESTIN):
        return Counter.of(pj, effect.kind.value)
    if effect.kind is Kind.ATTRIBUTE:
        return Counter.of(pj, effect.attribute.lower())
    if effect.kind is Kind.MUNITION and roll.weapon and roll.weapon.munitions is not None:
        return Counter(Item, roll.weapon.ref, "munitions")
    if effect.kind is Kind.FIABILITE and roll.nae_object:
        return Counter(Item, roll.nae_object.ref, "fiabilite")
    return None
