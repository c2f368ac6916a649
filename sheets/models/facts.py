"""What each kind of card stores in `Card.facts`. Rolls and harm keep theirs in `rules`."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter

from rules.roll import Asked

T = TypeVar("T")


@cache
def _adapter(kind: type[T]) -> TypeAdapter[T]:
    return TypeAdapter(kind)


def load(kind: type[T], data: object) -> T:
    facts: T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    return facts


def dump(facts: object) -> dict[str, Any]:
    """Defaults are left out, so a default of a stored field must never change."""
    data: dict[str, Any] = _adapter(type(facts)).dump_python(facts, mode="json", exclude_defaults=True)  # type: ignore[arg-type]
    return data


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


@dataclass(frozen=True, slots=True)
class Change:
    reason: Literal["", "xp", "hit"] = ""
    damage: int = 0
    armour: int = 0
    adversary: int = 0


@dataclass(frozen=True, slots=True)
class GardeQuestion:
    asked: tuple[Asked, ...]
    subject: str = ""


@dataclass(frozen=True, slots=True)
class Request:
    """The MC asks for a roll or, with no Move, « Que fais-tu ? »."""

    attribute: str = ""
    penalty: bool = False
    secret: bool = False
    state: Literal["waiting", "done", "declined"] = "waiting"


@dataclass(frozen=True, slots=True)
class SessionEnd:
    confirmed: bool = False


@dataclass(frozen=True, slots=True)
class Note:
    pass


@dataclass(frozen=True, slots=True)
class Event:
    what: Literal["created", "joined", "pj", "revealed", "paused", "resumed", "house-rules", "seat"]
    name: str = ""
    # The numbers that a PJ started with.
    start: dict[str, int] = field(default_factory=dict)
    # The adversary or clock that was revealed, and the cards that lost its name when it was hidden again.
    about: int = 0
    withdrawn: tuple[int, ...] = ()
