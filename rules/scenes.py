"""What an MC adds to a scene, a line for each thing. `Horloge : Le guet arrive, 4` says its own kind."""

import re
from dataclasses import dataclass, field
from typing import Literal

from rules.adversaries import MAX_LINES, MAX_NAME, AdversaryLine, Foes, read_adversaries, read_foes
from rules.errors import RulesError
from rules.loot import MAX_TEXT, read_loot
from rules.text import clean, fold

LineKind = Literal["foe", "pnj", "place", "clock", "loot"]

USUAL_SEGMENTS = 6
MAX_SEGMENTS = 12

_KINDS: dict[str, LineKind] = {
    **dict.fromkeys(("adversaire", "adversaires", "adversary", "foe"), "foe"),
    **dict.fromkeys(("pnj", "npc"), "pnj"),
    **dict.fromkeys(("lieu", "place"), "place"),
    **dict.fromkeys(("horloge", "clock"), "clock"),
    **dict.fromkeys(("butin", "loot"), "loot"),
}
_LABELLED = re.compile(r"(?:[-*+•] )?\**(\w+)\** ?:\** ?(.+)")
_MENTION = re.compile(r"\[\[([^\]|]+)(?:\|[^\]]*)?\]\](.*)")
_SEGMENTS = re.compile(
    r"(?P<name>.+?)(?: ?[,;:(\[] ?| [-–—] | (?=\d+ ?(?:/|segments?|cases?)))"
    r"(?:(?P<filled>\d{1,6}) ?/ ?)?(?P<size>\d{1,6})(?: ?(?:segments?|cases?))? ?[)\]]?"
    r"(?: ?[:,;] ?(?P<rest>.*))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class PageLine:
    name: str
    # For the MC alone.
    notes: str = ""
    is_place: bool = False


@dataclass(frozen=True, slots=True)
class ClockLine:
    name: str
    size: int = USUAL_SEGMENTS
    filled: int = 0
    # A line for each segment.
    portents: str = ""


@dataclass(frozen=True, slots=True)
class SceneLines:
    foes: tuple[AdversaryLine, ...] = ()
    pages: tuple[PageLine, ...] = ()
    clocks: tuple[ClockLine, ...] = ()
    loot: tuple[str, ...] = ()
    # How `foes` were read.
    read: Foes = field(default=Foes(), compare=False)


def read_scene(text: str, kind: LineKind = "foe") -> SceneLines:
    """A line that does not say what it is has this `kind`. A PNJ with combat numbers is a foe."""
    foes, others = [], []
    for raw in clean(text).split("\n"):
        own, line = _kind_of(raw, kind)
        if own == "foe":
            foes.append(line)
        elif any(map(str.isalnum, line)):
            others.append((own, line))
    if len(others) > MAX_LINES or any(len(line) > MAX_TEXT for _own, line in others):
        raise RulesError(
            f"{MAX_LINES} lignes de {MAX_TEXT} caractères au plus.",
            f"At most {MAX_LINES} lines of {MAX_TEXT} characters.",
        )
    if not others and kind != "foe" and not foes:
        raise RulesError("Écris d’abord ce que tu ajoutes.", "First write what you are adding.")
    armed = [line for own, line in others if own == "pnj" and _has_numbers(line)]
    rest = "\n".join([*foes, *armed])
    pages = [(own, line) for own, line in others if own in ("pnj", "place") and line not in armed]
    loot = tuple(line for own, line in others if own == "loot")
    for line in loot:
        read_loot(line)
    read = read_foes(rest) if any(map(str.isalnum, rest)) or not others else Foes()
    return SceneLines(
        tuple(reading.foe for reading in read.readings),
        tuple(_page(line, is_place=own == "place") for own, line in pages),
        tuple(_clock(line) for own, line in others if own == "clock"),
        loot,
        read,
    )


def portents_of(text: str, size: int) -> list[str]:
    """One for each segment, perhaps empty. Lines follow each other, unless one starts with its number."""
    portents, segment = [""] * size, 0
    for line in filter(None, (each.strip() for each in text.split("\n"))):
        found = re.fullmatch(r"(?:([1-9]\d?)(?:/\d+)? ?[.):–—-] |[-*•] )?(.*)", line, re.DOTALL)
        assert found
        segment = min(int(found[1] or segment + 1), size)
        portents[segment - 1] = " · ".join(filter(None, (portents[segment - 1], found[2].strip())))
    return portents


def _kind_of(raw: str, usual: LineKind) -> tuple[LineKind, str]:
    line = " ".join(raw.split())
    labelled = _LABELLED.fullmatch(line)
    if labelled and fold(labelled[1]) in _KINDS:
        return _KINDS[fold(labelled[1])], labelled[2]
    if usual != "foe":
        return usual, line
    return ("pnj", line) if line.startswith(("@", "[[")) else ("foe", raw)


def _has_numbers(line: str) -> bool:
    try:
        foe = read_adversaries(line)[0]
    except RulesError:
        return False
    return foe.pv is not None or bool(foe.formula or foe.armour)


def _page(line: str, *, is_place: bool) -> PageLine:
    if mention := _MENTION.fullmatch(line):
        name, notes = mention[1], mention[2].lstrip(" ,:;")
    else:
        # A place's name often has a comma: « L'entrepôt 7, à minuit ».
        name, *rest = re.split(r" ?: " if is_place else r" ?[:;] |,| [-–—] ", line.lstrip("@"), maxsplit=1)
        notes = "".join(rest)
    return PageLine(_name(name), notes.strip(), is_place)


def _clock(line: str) -> ClockLine:
    found = _SEGMENTS.fullmatch(line)
    if found:
        name, rest = found["name"], found["rest"] or ""
    else:
        name, _colon, rest = line.partition(":")
    portents = [each.strip() for each in rest.split(";") if each.strip()]
    size = int(found["size"]) if found else len(portents) if len(portents) > 1 else USUAL_SEGMENTS
    filled = int(found["filled"] or 0) if found else 0
    if not 2 <= size <= MAX_SEGMENTS or filled > size:
        raise RulesError(
            f"Une horloge a de 2 à {MAX_SEGMENTS} segments. Écris par exemple : Le guet arrive, 6",
            f"A clock has 2 to {MAX_SEGMENTS} segments. Try: The watch is coming, 6",
        )
    return ClockLine(_name(name), size, filled, "\n".join(portents))


def _name(text: str) -> str:
    name = text.strip()
    if not any(map(str.isalnum, name)) or len(name) > MAX_NAME:
        raise RulesError(
            f"Commence par un nom, de {MAX_NAME} caractères au plus, puis mets deux-points.",
            f"Start with a name of {MAX_NAME} characters at most, then put a colon.",
        )
    return name
