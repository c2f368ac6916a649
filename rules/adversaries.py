"""An adversary on one line, as an MC would jot it down: `Garde, 8 PV, armure 1, 1d6+1`."""

import re
from dataclasses import dataclass

from rules.dice import parse_dice
from rules.errors import RulesError
from rules.text import clean, plain

MAX_LINES = 50
MAX_LINE = 500
MAX_NAME = 80
MAX_PV = 999
MAX_ARMOUR = 99
_MAX_MARQUEURS = 8

_DIE = r"(?:(?:max|min|[bwmp]) ?[(\[] ?\d* ?d ?\d+ ?[)\]]|\d*d\d+(?: ?k[hl]1?)?)"
_PV = r"(?:p\.? ?v\.?|h\.?p\.?|pdv|points? de vie|hit points?)"
_ARMOUR = r"(?:armures?|armou?r|arm\.?)"
_DAMAGE = r"(?:dommages?|d[ée]g[âa]ts?|damage|dmg)"
# A number that is not the start of « 8 PV » or « 1 d'armure ».
_BONUS = rf"\d+(?!\w| ?(?:d'|points? d)?(?:{_PV}|{_ARMOUR})(?![^\W\d]|\.? ?[:=]? ?\d))"
_DICE = re.compile(
    rf"(?<!\w)(?:{_DAMAGE} ?[:=]? ?)?({_DIE}(?:(?: ?\+ ?|-| - )(?:{_DIE}|{_BONUS}))*)"
    rf"(?: ?(?:de )?{_DAMAGE})?(?!\w)",
    re.IGNORECASE,
)
_LABEL = re.compile(
    rf"(?<![^\W\d])(?:(?P<pv>{_PV})|(?P<armour>{_ARMOUR})|(?P<damage>{_DAMAGE}))(?![^\W\d])", re.IGNORECASE
)
_BEFORE = re.compile(
    r"(?<![\w+])(?<!\s-)(?<!\d\.)(?:\d{1,6}/)?(\d{1,6}) ?(?:(?:points? )?(?:d'|de )|en )?$", re.IGNORECASE
)
_AFTER = re.compile(r" ?(?:[:=]|de)? ?\+?(?:\d{1,6}/)?(\d{1,6})(?!\.?\d|d\b)", re.IGNORECASE)
# A full stop separates too, but not after a title or an initial, as in « Dr. Mabuse ».
_SEPARATOR = re.compile(
    r"[,;|/·•()\[\]\0]| - |: |(?<!\b[A-Z])(?<!\b(?:Dr|Mr|St|Pr))(?<!\b(?:Mrs|Mme|Cpt))\. "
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


def read_adversaries(text: str) -> list[AdversaryLine]:
    """One adversary per line. Whatever is not understood stays, as a Marqueur if short or else as a note."""
    lines = [line for line in clean(text).split("\n") if any(letter.isalnum() for letter in line)]
    if not lines:
        raise RulesError(
            "Écris par exemple : Garde, 8 PV, armure 1, 1d6+1", "Try: Guard, 8 PV, armour 1, 1d6+1"
        )
    if len(lines) > MAX_LINES or any(len(line) > MAX_LINE for line in lines):
        raise RulesError(
            f"{MAX_LINES} lignes de {MAX_LINE} caractères au plus.",
            f"At most {MAX_LINES} lines of {MAX_LINE} characters.",
        )
    return [_read_line(line) for line in lines]


def _read_line(line: str) -> AdversaryLine:
    rest = re.sub(r"^(?:[-*+•>]|\d+[.)]) ", "", plain(line.replace("\t", ",")))
    if _TIGHT_SLASH.search(rest):
        # Slashes are this line's separator, so that `armure 1/8 PV` is not 1 PV out of 8.
        rest = rest.replace("/", ",")
    formula, rest = _take_dice(rest)
    numbers, rest = _take_numbers(rest)
    parts = [each.strip(' -:.=*"') for each in _SEPARATOR.split(rest) if any(map(str.isalnum, each))]
    if not parts:
        raise RulesError(f"Il manque un nom dans « {line[:40]} ».", f"“{line[:40]}” needs a name.")
    name, *others = parts
    if len(name) > MAX_NAME:
        raise RulesError(
            f"Un nom fait {MAX_NAME} caractères au plus : sépare-le du reste par une virgule.",
            f"A name has {MAX_NAME} characters at most: put a comma after it.",
        )
    if not 1 <= numbers.get("pv", 1) <= MAX_PV or numbers.get("armour", 0) > MAX_ARMOUR:
        raise RulesError(
            f"{name} : de 1 à {MAX_PV} PV, et une armure de {MAX_ARMOUR} au plus.",
            f"{name}: 1 to {MAX_PV} PV, and armour of {MAX_ARMOUR} at most.",
        )
    if "damage" in numbers:
        if formula:
            others.append(f"+{numbers['damage']}")
        formula = formula or str(parse_dice(str(numbers["damage"])))
    marqueurs = [part for part in others if re.fullmatch(r"[^\d ]{1,16}( [^\d ]{1,16})?", part)][
        :_MAX_MARQUEURS
    ]
    notes = ", ".join(part for part in others if part not in marqueurs)
    return AdversaryLine(name, numbers.get("pv"), numbers.get("armour", 0), formula, tuple(marqueurs), notes)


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
