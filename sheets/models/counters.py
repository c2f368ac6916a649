"""Every number that the journal accounts for, by a name such as `pj:3:pv`."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cache

from rules.effects import EFFECTS
from rules.moves import Effect
from rules.roll import Roll
from sheets.models.campaign import Campaign, row_models
from sheets.models.pj import PJ, Item
from sheets.models.stored import Range, Stored

# The counters that another one holds down, and that maximum.
_MAXIMUMS = {"pv": "pv_max", "charges": "charges_max"}
_STOCKS = {maximum: stock for stock, maximum in _MAXIMUMS.items()}


@cache
def models_by_name() -> dict[str, type[Stored]]:
    stored: list[type[Stored]] = [Campaign, *row_models()]
    return {model.__name__.lower(): model for model in stored}


@dataclass(frozen=True, slots=True)
class Counter:
    model: type[Stored]
    ref: int
    field: str

    def __str__(self) -> str:
        return f"{self.model._meta.model_name}:{self.ref}:{self.field}"

    @classmethod
    def of(cls, row: Stored, field: str) -> "Counter":
        return cls(type(row), row.ref, field)

    @classmethod
    def parse(cls, name: str) -> "Counter":
        """Raises `ValueError` for a name that is no counter's."""
        kind, ref, field = name.split(":")
        model = models_by_name().get(kind)
        if model is None or field not in model.counters:
            raise ValueError(name)
        return cls(model, int(ref), field)

    @property
    def range(self) -> Range:
        return self.model.counters[self.field]

    def is_of(self, row: Stored | None) -> bool:
        return isinstance(row, self.model) and row.ref == self.ref

    def maximum(self, row: Stored) -> int:
        return int(getattr(row, self.range.ceiling) or 0) if self.range.ceiling else self.range.most

    def ceiling(self, row: Stored) -> "Counter | None":
        """The counter that holds this one's maximum."""
        if isinstance(row, PJ) and self.field == "destin":
            return replace(self, field="des" if row.campaign.house.destin_follows_des else "destin_max")
        return replace(self, field=_MAXIMUMS[self.field]) if self.field in _MAXIMUMS else None

    @property
    def stock(self) -> "Counter":
        """The counter that this one holds down: PV for its maximum, and otherwise itself."""
        return replace(self, field=_STOCKS[self.field]) if self.field in _STOCKS else self

    def follows_its_maximum(self, moved: Container["Counter"]) -> bool:
        """Whether a card that moved these counters moved this one only because it lowered its maximum."""
        return self.field in _MAXIMUMS and replace(self, field=_MAXIMUMS[self.field]) in moved


@dataclass(frozen=True, slots=True)
class Applied:
    """What a card did to one counter. At 2 PV, 5 damage is `wanted` −5 and `delta` −2."""

    before: int
    delta: int
    wanted: int
    name: str = ""
    # The entry at which it took effect, which orders the cards of one counter.
    at: int = 0

    @property
    def after(self) -> int:
        return self.before + self.delta


def counter_names(row: Stored) -> list[str]:
    return [str(Counter.of(row, field)) for field in row.counters]


def counter_of_effect(pj: PJ, roll: Roll, effect: Effect) -> Counter | None:
    """None if the roll has nothing with that counter, such as a weapon that uses munitions."""
    field = EFFECTS[effect.kind].counter or effect.attribute.lower()
    if field in PJ.counters:
        return Counter.of(pj, field)
    gear = {
        "munitions": roll.weapon,
        "fiabilite": roll.nae_object,
        "charges": next(iter(roll.charged), None),
    }[field]
    return Counter(Item, gear.ref, field) if gear and getattr(gear, field) is not None else None
