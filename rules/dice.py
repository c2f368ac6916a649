"""Dice formulas: reading them as people type them, and adding up their faces."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.errors import RulesError
from rules.text import plain

MAX_DICE = 100
MAX_SIDES = 1000
MAX_BONUS = 9999
MAX_LENGTH = 600

Keep = Literal["max", "min"]


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice rolled together: summed, or reduced to the best or the worst one."""

    count: int
    sides: int
    keep: Keep | None = None
    sign: int = 1

    def __str__(self) -> str:
        dice = f"{self.count}d{self.sides}"
        return f"{self.keep}({dice})" if self.keep else dice


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    face: int
    counted: bool = True
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Formula:
    pools: tuple[Pool, ...] = ()
    bonus: int = 0

    def __str__(self) -> str:
        terms = "".join(f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self.pools)
        if self.bonus or not self.pools:
            terms += f"{self.bonus:+}"
        return f"0{terms}" if terms.startswith("-") else terms.removeprefix("+")

    def __add__(self, other: "Formula") -> "Formula":
        return Formula(self.pools + other.pools, self.bonus + other.bonus)

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die to roll, in order."""
        return tuple(pool.sides for pool in self.pools for _ in range(pool.count))

    def read(self, faces: Sequence[int]) -> tuple[Die, ...]:
        """Pair each face with its die, and mark those that a max or a min drops."""
        check_faces(self.sides, faces)
        dice: list[Die] = []
        for pool in self.pools:
            own = faces[len(dice) : len(dice) + pool.count]
            kept = own.index(max(own) if pool.keep == "max" else min(own))
            dice += [Die(pool.sides, f, not pool.keep or i == kept, pool.sign) for i, f in enumerate(own)]
        return tuple(dice)

    def total(self, faces: Sequence[int]) -> int:
        return self.bonus + sum(die.sign * die.face for die in self.read(faces) if die.counted)


def check_faces(sides: Sequence[int], faces: Sequence[int]) -> None:
    if len(faces) != len(sides):
        raise RulesError("Indique la face de chaque dé.", "Give the face of each die.")
    for size, face in zip(sides, faces, strict=True):
        if not 1 <= face <= size:
            raise RulesError(f"Un d{size} va de 1 à {size}.", f"A d{size} shows 1 to {size}.")


_DICE = r"(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+)"
# The best or the worst of two totals differs from that of two dice by the same bonus.
_INNER = r"(?: ?(?P<inner>[+-] ?[0-9]+))?"
_DAMAGE = re.compile(r"(?<=[0-9)\]]) (?:(?:points? )?(?:de |of )?)(?:d[ée]g[âa]ts?|dommages?|damage|dmg)\.?$")
_TERMS = [
    re.compile(rf"(?P<keep>max|min|[bwmp]) ?\( ?{_DICE}{_INNER} ?\)"),
    re.compile(rf"(?P<keep>max|min|[bwmp]) ?\[ ?{_DICE}{_INNER} ?\]"),
    re.compile(rf"{_DICE}(?: ?(?P<keep>k[hl])(?: ?1)?(?![0-9]))?"),
    re.compile(r"(?P<bonus>[0-9]+)"),
]
_SIGN = re.compile(r" ?([+-]) ?")
# b and w are "best" and "worst"; m and p are « meilleur » and « pire ».
_BEST = {"max", "b", "m", "kh"}


def parse_dice(text: str) -> Formula:
    """Read `d6`, `1D6 + 2`, `max(2d6)+1`, `b[2d8]`, `2d6kh1`, `3`, `d8 dégâts` and their kin."""
    if not isinstance(text, str):
        raise _fault("Une formule s’écrit en toutes lettres.", "A formula is written as text.")
    if len(text) > MAX_LENGTH:
        raise _fault(f"{MAX_LENGTH} caractères au plus.", f"{MAX_LENGTH} characters at most.")
    source = _DAMAGE.sub("", plain(text).lower().removeprefix("+").lstrip())
    if not source:
        raise _fault("Il manque la formule.", "The formula is missing.")
    formula, position, sign = Formula(), 0, 1
    while True:
        term = next(filter(None, (pattern.match(source, position) for pattern in _TERMS)), None)
        if not term:
            raise _unreadable(source, position)
        formula += _read_term(term, sign)
        if term.end() == len(source):
            return _within_limits(formula)
        operator = _SIGN.match(source, term.end())
        if not operator:
            raise _unreadable(source, term.end())
        position, sign = operator.end(), int(operator[1] + "1")


def _read_term(term: re.Match[str], sign: int) -> Formula:
    if "bonus" in term.groupdict():
        return Formula(bonus=sign * int(term["bonus"]))
    count, sides = int(term["count"] or 1), int(term["sides"])
    shown = term[0][:20]
    if not 1 <= sides <= MAX_SIDES:
        raise _fault(
            f"« {shown} » : un dé a de 1 à {MAX_SIDES} faces.",
            f"“{shown}”: a die has 1 to {MAX_SIDES} faces.",
        )
    if not 1 <= count <= MAX_DICE:
        raise _fault(f"« {shown} » : de 1 à {MAX_DICE} dés.", f"“{shown}”: from 1 to {MAX_DICE} dice.")
    keep: Keep | None = None if not term["keep"] else "max" if term["keep"] in _BEST else "min"
    inner = term.groupdict().get("inner") or "0"
    return Formula((Pool(count, sides, keep, sign),), sign * int(inner.replace(" ", "")))


def _within_limits(formula: Formula) -> Formula:
    if len(formula.sides) > MAX_DICE:
        raise _fault(f"{MAX_DICE} dés au plus en tout.", f"{MAX_DICE} dice at most in all.")
    if abs(formula.bonus) > MAX_BONUS:
        raise _fault(f"Un nombre ne dépasse pas {MAX_BONUS}.", f"A number cannot exceed {MAX_BONUS}.")
    # It is stored as it prints, and has to be read back.
    if len(str(formula)) > MAX_LENGTH:
        raise _fault("Cette formule a trop de termes.", "This formula has too many terms.")
    return formula


def _unreadable(source: str, position: int) -> RulesError:
    rest = source[position:].strip()[:20]
    if not rest:
        end = source[-20:]
        return _fault(f"Il manque la suite après « {end} ».", f"Something is missing after “{end}”.")
    return _fault(f"Je ne comprends pas « {rest} ».", f"I cannot read “{rest}”.")


def _fault(fr: str, en: str) -> RulesError:
    return RulesError(f"{fr} Exemples : 1d6+1, max(2d6), 3.", f"{en} Examples: 1d6+1, max(2d6), 3.")
