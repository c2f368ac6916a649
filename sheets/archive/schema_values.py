"""The plain values of format 1. Their bounds are the format's own, so they may widen but never narrow."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, ConfigDict, Field

from rules.dice import parse_dice
from rules.text import cannot_fit, clean

STRICT = ConfigDict(strict=True, extra="forbid", defer_build=True)
_LONGEST = 20_000


def _cleaned(value: object) -> object:
    """Piled-up marks pass, since a release stored them. A text that is too long is refused next."""
    return clean(value) if isinstance(value, str) and not cannot_fit(value, _LONGEST) else value


def _readable(formula: str) -> str:
    parse_dice(formula)
    return formula


def _readable_or_blank(formula: str) -> str:
    return formula and _readable(formula)


def between(least: int, most: int) -> Any:
    return Annotated[int, Field(ge=least, le=most)]


def list_of(item: Any, most: int, least: int | None = None) -> Any:
    return Annotated[list[item], Field(min_length=least, max_length=most)]


CLEAN = BeforeValidator(_cleaned)

Name = Annotated[str, Field(max_length=80, pattern=r"\S"), CLEAN]
Label = Annotated[str, Field(max_length=80), CLEAN]
Line = Annotated[str, Field(max_length=300), CLEAN]
Answer = Annotated[str, Field(max_length=2_000), CLEAN]
Prose = Annotated[str, Field(max_length=_LONGEST), CLEAN]
Id = Annotated[str, Field(max_length=64), CLEAN]
Formula = Annotated[str, CLEAN, AfterValidator(_readable)]
OwnFormula = Annotated[Label, AfterValidator(_readable_or_blank)]

Ref = Annotated[int, Field(ge=1, le=1_000_000_000)]
Session = Annotated[int, Field(ge=1, le=99_999)]
Score = Annotated[int, Field(ge=-9, le=9)]
PVMax = Annotated[int, Field(ge=1, le=999)]
Armour = Annotated[int, Field(ge=0, le=99)]
Destin = Annotated[int, Field(ge=0, le=20)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Munitions = Annotated[int, Field(ge=0, le=999)]
Fiabilite = Annotated[int, Field(ge=0, le=6)]
Money = Annotated[int, Field(ge=0, le=999_999_999)]
Amount = Annotated[int, Field(ge=-2_000_000_000, le=2_000_000_000)]
Time = Annotated[
    AwareDatetime,
    Field(strict=False, gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC)),
]

Attribute = Literal["SOL", "CEL", "TEM", "ESP", "DES", "RIC"]
AttributeOrNone = Literal["SOL", "CEL", "TEM", "ESP", "DES", "RIC", ""]
GearKind = Literal["melee", "thrown", "firearm", "nae", "thing", "spell"]
Audience = Literal["table", "mc", "seat"]
