"""How many foes a line stands for: `Spadassin ×6`, `6 spadassins`, `Spadassin, 4 PV, x6`."""

import re
from dataclasses import replace

from rules.adversaries import AdversaryLine
from rules.errors import RulesError
from rules.numbers import SPELT
from rules.text import fold

MAX_GROUP = 30

_TIMES = r"[x×✕✖*]"
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<name>.+?)(?: x| ?[×✕✖*]) ?(?P<count>\d{1,6})",
        rf"(?P<name>.+?) (?P<count>\d{{1,6}}) ?{_TIMES}",
        rf"{_TIMES} ?(?P<count>\d{{1,6}}) (?P<name>.+)",
        r"(?P<count>\d{1,6})(?: ?[×✕✖*] ?| ?x )(?P<name>.+)",
        # « 7 de pique » and « Deux Doigts » are names.
        r"(?P<count>\d{1,6}) (?!d['’]|(?:de|du|of) )(?P<name>[^\W\d].+)",
        rf"(?P<count>(?a:{'|'.join(SPELT)})) (?P<name>(?-i:[a-zà-ÿœ]).+)",
    )
]
_ALONE = re.compile(rf"{_TIMES} ?(\d{{1,6}})|(\d{{1,6}}) ?{_TIMES}", re.IGNORECASE)
# One noun, perhaps with a complement that does not agree with it.
_NOUN = re.compile(r"(\w+)((?: (?:d['’]|(?:de|du|des|à|au|en) ).+)?)")
# The endings that a singular may have too, or whose singular takes more than dropping a letter.
_DOUBTFUL = (
    "as",
    "is",
    "os",
    "us",
    "ès",
    "ss",
    "ps",
    "ils",
    "ours",
    "ves",
    "ies",
    "hes",
    "xes",
    "sses",
    "oes",
)


def split_count(line: AdversaryLine) -> tuple[AdversaryLine, int]:
    """The line without its count, and that count."""
    if counted := next(filter(None, (pattern.fullmatch(line.name) for pattern in _COUNTED)), None):
        name, count = (
            counted["name"].strip(),
            SPELT.get(counted["count"].casefold()) or int(counted["count"]),
        )
        if counted.start("count") < counted.start("name"):
            name = _singular(name[0].upper() + name[1:])[: len(line.name)]
        return replace(line, name=name), _checked(count)
    first, *others = parts = [line.name, *line.notes.split(", ")]
    for place, part in enumerate(parts):
        if alone := _ALONE.fullmatch(part):
            if place == 0:
                raise RulesError(
                    f"Écris le nom d’abord : Spadassin {first}.", f"Write the name first: Swordsman {first}."
                )
            del others[place - 1]
            return replace(line, notes=", ".join(others)), _checked(int(alone[1] or alone[2]))
    return line, 1


def kind_of(name: str) -> str:
    """What a name and its plural share, as « Garde royal » and « gardes royaux » do."""
    return re.sub(r"[sx]\b", "", re.sub(r"(?<!e)aux\b", "al", fold(name)))


def _checked(count: int) -> int:
    if not 1 <= count <= MAX_GROUP:
        raise RulesError(
            f"Un groupe compte de 1 à {MAX_GROUP} adversaires.", f"A group has 1 to {MAX_GROUP} adversaries."
        )
    return count


def _singular(name: str) -> str:
    """When in doubt, the name stays as it was typed."""
    found = _NOUN.fullmatch(name)
    noun = found[1].casefold() if found else ""
    if found and len(noun) > 3 and noun.endswith(("s", "eaux")) and not noun.endswith(_DOUBTFUL):
        return found[1][:-1] + found[2]
    return name
