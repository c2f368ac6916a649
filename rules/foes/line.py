"""An adversary on one line, as an MC would jot it down: `Garde, 8 PV, armure 1, 1d6+1`."""

import re
from dataclasses import dataclass

from rules.dice import parse_dice
from rules.errors import RulesError
from rules.text import plain

MAX_LINE = 500
MAX_NAME = 80
MAX_PV = 999
MAX_ARMOUR = 99
_MAX_MARQUEURS = 8

DIE = r"(?:(?:max|min|[bwmp]) ?[(\[] ?\d* ?d ?\d+(?: ?[+-] ?\d+)? ?[)\]]|\d*d\d+(?: ?k[hl]1?)?)"
PV = r"(?:p\.? ?v\.?|h\.?p\.?|pdv|points? de vie|hit points?)"
ARMOUR = r"(?:armures?|armou?r|arm\.?)"
DAMAGE = r"(?:dommages?|d[ée]g[âa]ts?|damage|dmg)"
# A number that is not the start of « 8 PV » or « 1 d'armure ».
_BONUS = rf"\d+(?!\w| ?(?:d'|points? d)?(?:{PV}|{ARMOUR})(?![^\W\d]|\.? ?[:=]? ?\d))"
_DICE = re.compile(
    rf"(?<!\w)(?:{DAMAGE} ?[:=]? ?)?({DIE}(?:(?: ?\+ ?|-| - )(?:{DIE}|{_BONUS}))*)"
    rf"(?: ?(?:de )?{DAMAGE})?(?!\w)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    rf"(?<![^\W\d])(?:(?P<pv>{PV})|(?P<armour>{ARMOUR})|(?P<damage>{DAMAGE}))(?![^\W\d])", re.IGNORECASE
)
_BEFORE = re.compile(
    r"(?<![\w+])(?<!\s-)(?<!\d\.)(?:\d{1,6}/)?(\d{1,6}) ?(?:(?:points? )?(?:d'|de )|en )?$", re.IGNORECASE
)
_AFTER = re.compile(r" ?(?:[:=]|de)? ?\+?(?:\d{1,6}/)?(\d{1,6})(?!\.?\d|d\b)", re.IGNORECASE)
# A full stop separates too, but not after a title or an initial, as in « Dr. Mabuse ».
_SEPARATOR = re.compile(
    r"[,;|/·•()\[\]\0]| - |: |(?<!\b[A-Z])(?<!\b(?:Dr|Mr|St|Pr))(?<!\b(?:Mrs|Mme|Cpt))\. "
)
_DASH_IN_A_NAME = re.compile(r"^([^\d,;(]+) - (?=[A-ZÀ-ÖØ-ÞŒ][^\d,;(]*[,(])")
# `plain` leaves no such dash in a line.
_KEPT_DASH = "—"
_ON_ARMOUR = re.compile(
    r"\b(?:(?<!n')ignor(?:e|es|ent|ant) (?:l' ?)?(?:armure|armou?r)"
    rf"|(?:perforante?|piercing) \d{{1,2}}(?! ?(?:d'|{PV}|{ARMOUR}(?! ?:? ?\d)))"
    r"|(?<![+-])\d{1,2} (?:perforante?|piercing))\b",
    re.IGNORECASE,
)
_OF_TWO = re.compile(
    r"\b(?:le |the )?(?:(?P<best>meilleur|best)|pire|worst) (?:de|of) (?P<dice>\d ?d\d+)", re.IGNORECASE
)
_TIGHT_SLASH = re.compile(r"[^\d ]/|/[^\d ]")


@dataclass(frozen=True, slots=True)
class AdversaryLine:
    name: str
    pv: int | None = None
    armour: int = 0
    formula: str = ""
    marqueurs: tuple[str, ...] = ()
    notes: str = ""


@dataclass(frozen=True, slots=True)
class Stats:
    """The combat numbers that a line holds, and its other words."""

    formula: str
    numbers: dict[str, int]
    # Those that act on armour. They hold numbers, and the word « armure », that are not the foe's own.
    marqueurs: list[str]
    parts: list[str]


def read_stats(line: str) -> Stats:
    rest = re.sub(r"^(?:[-*+•>]|\d+[.)]) ", "", plain(line.replace("\t", ",")))
    rest = _OF_TWO.sub(lambda found: f"{'b' if found['best'] else 'w'}[{found['dice']}]", rest)
    if _TIGHT_SLASH.search(rest):
        # Slashes are this line's separator, so that `armure 1/8 PV` is not 1 PV out of 8.
        rest = rest.replace("/", ",")
    if "," in rest and rest.count(" - ") == 1:
        # Commas are this line's separator, so `Pirate - Vigie` is one name.
        rest = _DASH_IN_A_NAME.sub(rf"\1{_KEPT_DASH}", rest)
    marqueurs = _ON_ARMOUR.findall(rest)
    formula, rest = _take_dice(_ON_ARMOUR.sub("\0", rest))
    numbers, rest = _take_numbers(rest)
    parts = [each.strip(' -:.=*"') for each in _SEPARATOR.split(rest) if any(map(str.isalnum, each))]
    if "damage" in numbers:
        if formula:
            parts.append(f"+{numbers['damage']}")
        formula = formula or str(parse_dice(str(numbers["damage"])))
    return Stats(formula, numbers, marqueurs, [part.replace(_KEPT_DASH, " - ") for part in parts])


def read_line(line: str) -> AdversaryLine:
    """Whatever is not understood stays, as a Marqueur if short or else as a note."""
    stats = read_stats(line)
    if not stats.parts or stats.parts[0].startswith("+"):
        raise RulesError(f"Il manque un nom dans « {line[:40]} ».", f"“{line[:40]}” needs a name.")
    name, *others = stats.parts
    short = [part for part in others if re.fullmatch(r"[^\d ]{1,16}( [^\d ]{1,16})?", part)][:_MAX_MARQUEURS]
    notes = ", ".join(part for part in others if part not in short)
    pv, armour = stats.numbers.get("pv"), stats.numbers.get("armour", 0)
    return checked(AdversaryLine(name, pv, armour, stats.formula, (*short, *stats.marqueurs), notes))


def checked(foe: AdversaryLine) -> AdversaryLine:
    if len(foe.name) > MAX_NAME:
        raise RulesError(
            f"Un nom fait {MAX_NAME} caractères au plus : sépare-le du reste par une virgule.",
            f"A name has {MAX_NAME} characters at most: put a comma after it.",
        )
    if not (foe.pv is None or 1 <= foe.pv <= MAX_PV) or foe.armour > MAX_ARMOUR:
        raise RulesError(
            f"{foe.name} : de 1 à {MAX_PV} PV, et une armure de {MAX_ARMOUR} au plus.",
            f"{foe.name}: 1 to {MAX_PV} PV, and armour of {MAX_ARMOUR} at most.",
        )
    return foe


def _take_dice(line: str) -> tuple[str, str]:
    for found in _DICE.finditer(line):
        try:
            formula = str(parse_dice(found[1]))
        except RulesError:
            continue
        if len(formula) <= MAX_NAME:
            return formula, f"{line[: found.start()]}\0{line[found.end() :]}"
    return "", line


def _take_numbers(line: str) -> tuple[dict[str, int], str]:
    """Give each label the number beside it.

    In `Garde 2 PV 8 armure 1`, each number has a label on either side. Going from the right, a label
    takes the number after it whenever a later label has not, which leaves the 2 to the name.
    """
    numbers: dict[str, int] = {}
    for label in reversed(list(_LABEL.finditer(line))):
        field = str(label.lastgroup)
        after, before = _AFTER.match(line, label.end()), _BEFORE.search(line[: label.start()])
        if field in numbers:
            continue
        if after:
            numbers[field], start, end = int(after[1]), label.start(), after.end()
        elif before:
            numbers[field], start, end = int(before[1]), before.start(), label.end()
        else:
            continue
        line = f"{line[:start]}\0{line[end:]}"
    return numbers, line
