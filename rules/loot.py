"""Loot on one line, as an MC would jot it down: `Le registre volé, 3 torches, 60 écus`."""

import re
from dataclasses import dataclass, replace
from typing import Any

from rules.errors import RulesError
from rules.moves import WEAPON_KINDS, GearKind
from rules.numbers import SPELT
from rules.text import clean, fold

MAX_TEXT = 2_000
MAX_THINGS = 30
MAX_NAME = 80
MAX_MARQUEURS = 300
MAX_QUANTITY = 9_999
MAX_MONEY = 999_999_999

_SPELT = SPELT | {
    "quinze": 15,
    "vingt": 20,
    "trente": 30,
    "quarante": 40,
    "cinquante": 50,
    "soixante": 60,
    "cent": 100,
}
_DIGITS = r"\d{1,3}(?:[ .,'’]\d{3})+(?!\d)|\d+"
_WORDS = "|".join(_SPELT)
_COINS = (
    r"(?:[ée]cus?|pi[èe]ces?|coins?)(?: d['’ ](?:or))?|[ée]cus? d['’]argent|p\.? ?o\.?|g\.?p\.?"
    r"|(?:d['’])?or|gold(?: coins?| pieces?)?|argent|money"
)
_MONEY = re.compile(
    rf"(?P<before>{_DIGITS}|(?:{_WORDS}|une?|one)\b) ?(?:[x×] )?(?:{_COINS})"
    rf"|(?:{_COINS}) ?[:=x×]? ?(?P<after>{_DIGITS})",
    re.IGNORECASE,
)
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?)(?: x| ?[×*]) ?(?P<count>{_DIGITS})",
        rf"(?P<name>.+?) ?[(\[] ?[x×]? ?(?P<count>{_DIGITS}) ?[)\]]",
        rf"(?P<name>.+?) ?: ?(?P<count>{_DIGITS})",
        rf"[x×]?(?P<count>{_DIGITS})(?: ?[×*] ?| ?x | )(?P<name>\D.*)",
        rf"(?P<count>{_WORDS}) (?!(?:{_WORDS}|cents|mille|hundred)\b)(?P<name>.+)",
    )
]
# « 10 m de corde » is one rope.
_MEASURE = re.compile(r"(?:[ckm]?[mgl]|m[èe]t(?:re|er)s?|kilos?|lit(?:re|er)s?|pieds|ft|feet) ", re.I)
_MARQUEURS = re.compile(r"(?P<name>.+?) ?[(\[](?P<marqueurs>[^()\[\]]*[^\W\d][^()\[\]]*)[)\]](?P<rest>.*)")
# What brackets or quotes hold stays together, and so do the digits of « 1,000 » and of « 2,5 ».
_PART = re.compile(r"(?:\([^()\n]*\)|\[[^\[\]\n]*\]|«[^«»\n]*»|(?<=\d),(?=\d)|[^,;\n\t·•|])+")
# What a paste from a chat or a spreadsheet brings along: code fences, bold, and quotes around a cell.
_MARKUP = re.compile(r'```\w*|`|\*\*|"')
_AND = re.compile(r" (?:et|and|&|\+) ", re.IGNORECASE)
_STARTS_A_THING = re.compile(rf"\d+ ?[^\W\d]|\d+ \d|(?:{_WORDS}|une?|des|an?|one) ", re.IGNORECASE)
_LEAD_IN = re.compile(r"^(?:(?:butin|loot) ?: ?|[-–—*+>] |\d+[.)] |(?:et|and) |\+(?=\d))+", re.IGNORECASE)
# Dice, a fraction, a debt, or a number with nothing to count.
_UNCLEAR = re.compile(
    rf"\d*d\d+\b.*|[-−–]\d.*|[\d ]+|(?:[\d.,/ k-]|(?:{_WORDS}|cents|mille|hundred)\b)+(?:{_COINS})", re.I
)

# What a thing's brackets may hold beside its Marqueurs, once folded.
_KINDS = {
    GearKind.MELEE: re.compile(r"(?:arme de )?melee(?: weapon)?"),
    GearKind.THROWN: re.compile(r"(?:arc ou )?arme de jet|arc|bow|thrown(?: weapon)?"),
    GearKind.FIREARM: re.compile(r"arme a feu|firearm"),
    GearKind.NAE: re.compile(r"(?:objet )?nae(?: object)?"),
    GearKind.SPELL: re.compile(r"sort|spell"),
}
# Each with its bounds.
_COUNTS = {
    "munitions": (r"mun(?:itions?|\.)?|ammo", 0, 999),
    "fiabilite": (r"fiabilite", 0, 6),
    "charges": (r"charges?", 1, 99),
}
_BONUS = re.compile(r"[+\-−–] ?(?:1?\d|20)")


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    quantity: int = 1
    marqueurs: str = ""
    kind: GearKind = GearKind.THING
    ether: bool = False
    bonus: int = 0
    munitions: int | None = None
    fiabilite: int | None = None
    charges: int | None = None


@dataclass(frozen=True, slots=True)
class Loot:
    things: tuple[Thing, ...] = ()
    money: int = 0


def read_loot(text: str) -> Loot:
    """Whatever is not money is a thing, described in brackets. A doubtful number is refused."""
    if len(text) > MAX_TEXT:
        raise RulesError(f"{MAX_TEXT} caractères au plus.", f"At most {MAX_TEXT} characters.")
    things, money = [], 0
    for part in _parts(text):
        if coins := _MONEY.fullmatch(part):
            money += _number(coins["before"] or coins["after"])
        else:
            things.append(_thing(part))
    if not things and not money:
        raise RulesError(
            "Écris par exemple : Le registre volé, 3 torches, 60 écus",
            "Try: The stolen ledger, 3 torches, 60 coins",
        )
    if len(things) > MAX_THINGS or money > MAX_MONEY:
        raise RulesError(
            f"{MAX_THINGS} objets et {MAX_MONEY} écus au plus à la fois.",
            f"At most {MAX_THINGS} items and {MAX_MONEY} coins at a time.",
        )
    return Loot(tuple(things), money)


def _parts(text: str) -> list[str]:
    parts = []
    for found in _PART.findall(_MARKUP.sub("", clean(text))):
        part = _LEAD_IN.sub("", " ".join(found.split())).rstrip(" .")
        start = 0
        # « Arc et flèches » is one thing, and « un arc et 12 flèches » two.
        for word in _AND.finditer(part):
            before = part[start : word.start()]
            outside = before.count("(") == before.count(")") and before.count("«") == before.count("»")
            if outside and (_MONEY.fullmatch(before) or _STARTS_A_THING.match(part, word.end())):
                parts.append(before)
                start = word.end()
        parts.append(part[start:])
    return [part for part in parts if any(map(str.isalnum, part))]


def _number(text: str) -> int:
    digits = re.sub(r"\D", "", text)
    return int(digits) if digits else _SPELT.get(fold(text), 1)


def _thing(part: str) -> Thing:
    if _UNCLEAR.fullmatch(part):
        raise RulesError(
            f"« {part[:40]} » : écris un nombre entier et ce qu’il compte, comme 3 torches ou 60 écus.",
            f"“{part[:40]}”: write a whole number and what it counts, such as 3 torches or 60 coins.",
        )
    name, quantity, marqueurs = part, 1, ""
    tagged = _MARQUEURS.fullmatch(name)
    if tagged and not re.fullmatch(r" ?x ?\d+ ?", tagged["marqueurs"], re.IGNORECASE):
        name, marqueurs = tagged["name"] + tagged["rest"], tagged["marqueurs"].strip()
    counted = next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTED)), None)
    if counted and not _MEASURE.match(counted["name"]):
        name, quantity = counted["name"], _number(counted["count"])
    if len(name) > MAX_NAME or len(marqueurs) > MAX_MARQUEURS:
        raise RulesError(
            f"« {name[:40]}… » : un nom fait {MAX_NAME} caractères au plus, ses Marqueurs {MAX_MARQUEURS}.",
            f"“{name[:40]}…”: a name has {MAX_NAME} characters at most, and its Marqueurs {MAX_MARQUEURS}.",
        )
    if not 1 <= quantity <= MAX_QUANTITY:
        raise RulesError(
            f"{name} : une quantité va de 1 à {MAX_QUANTITY}.",
            f"{name}: a quantity goes from 1 to {MAX_QUANTITY}.",
        )
    return _described(Thing((name[0].upper() + name[1:])[:MAX_NAME], quantity), marqueurs)


def _described(thing: Thing, brackets: str) -> Thing:
    """`arme à feu, +1, 3 munitions, bruyant`: whatever is not a type or a count is a Marqueur."""
    words = [word.strip() for word in re.split("[,;]", brackets) if word.strip()]
    marqueurs = []
    for word in sorted(words, key=lambda word: bool(_BONUS.fullmatch(word))):
        if _BONUS.fullmatch(word) and thing.kind in WEAPON_KINDS:
            thing = replace(thing, bonus=_number(word) if word[0] == "+" else -_number(word))
        elif trait := _trait(word):
            thing = replace(thing, **trait)
        else:
            marqueurs.append(word)
    if thing.kind is GearKind.NAE and thing.fiabilite is None:
        raise RulesError(
            f"{thing.name} : donne sa Fiabilité, comme (Objet Nae, Fiabilité 4).",
            f"{thing.name}: give its Fiabilité, as in (Nae object, Fiabilité 4).",
        )
    return replace(thing, marqueurs=", ".join(marqueurs)[:MAX_MARQUEURS])


def _trait(word: str) -> dict[str, Any]:
    folded = fold(word)
    for kind, pattern in _KINDS.items():
        if pattern.fullmatch(folded):
            return {"kind": kind}
    for field, (label, least, most) in _COUNTS.items():
        if re.fullmatch(rf"\d+ ?(?:{label})|(?:{label}) ?:? ?\d+", folded):
            if not least <= _number(word) <= most:
                raise RulesError(
                    f"« {word[:40]} » : ce nombre va de {least} à {most}.",
                    f"“{word[:40]}”: this number goes from {least} to {most}.",
                )
            return {field: _number(word)}
    return {"ether": True} if folded == "ether" else {}
