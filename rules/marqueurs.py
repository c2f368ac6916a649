"""Marqueurs that act on damage: those of a campaign's glossary, and the two that need no entry."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.text import fold

MAX_PIERCING = 99
MAX_DAMAGE = 20

_IGNORES_ARMOUR = re.compile(r"\bignor(?:e|es|ent|ant) (?:l' ?|les |toute )?(?:armures?|armou?r)\b")
_PIERCING = r"(?:perforante?s?|piercing)"
_PIERCES = re.compile(rf"\b{_PIERCING}[ :(+]*([0-9]{{1,2}})\b|\b([0-9]{{1,2}})[ -]{_PIERCING}\b")
_NEGATED = re.compile(r"\b(?:n'|(?:ne|non|pas|sans|si|sauf|not?|never|if|unless)\b)")


@dataclass(frozen=True, slots=True)
class Acting:
    """A Marqueur, and what it does to a blow."""

    name: str
    ignores_armour: bool = False
    pierces: int = 0
    damage: int = 0
    ether: bool = False

    @property
    def acts(self) -> bool:
        return self != Acting(self.name)

    @property
    def on_armour(self) -> bool:
        return self.ignores_armour or self.pierces > 0


def split_marqueurs(line: str) -> list[str]:
    return [name for each in re.split(r"[,;·]", line) if (name := each.strip())]


def acting(line: str, glossary: Mapping[str, Acting], *, usual: bool) -> tuple[Acting, ...]:
    """Those of a line of Marqueurs that act, once each. `glossary` has the entries that do, by folded name.

    With `usual`, « ignore l'armure » and « perforant N » act with no entry.
    """
    names = {fold(name): name for name in split_marqueurs(line)}
    found = (glossary.get(key) or (usual and _usual(key, name)) for key, name in names.items())
    return tuple(each for each in found if each)


def _usual(key: str, name: str) -> Acting | None:
    if _NEGATED.search(key):
        return None
    pierces = _PIERCES.search(key)
    found = Acting(name, bool(_IGNORES_ARMOUR.search(key)), int(pierces[1] or pierces[2]) if pierces else 0)
    return found if found.acts else None


def added_damage(marqueurs: Iterable[Acting]) -> int:
    return sum(each.damage for each in marqueurs)


def armour_against(marqueurs: Iterable[Acting], armour: int) -> int:
    """What is left of an armour once these have acted."""
    for each in marqueurs:
        armour = 0 if each.ignores_armour else max(armour - each.pierces, 0)
    return armour
