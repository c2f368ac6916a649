"""Finding what a Move rolls, whether it is one of this game's attributes or another game's."""

import re

from rules.character import ATTRIBUTES
from rules.reader.phrases import key, words

MAX_ATTRIBUTES = 12

_KIN = {
    "SOL": "FOR FORCE STR STRENGTH CON CONSTITUTION HARD TOUGH IRON DANGER MIGHT BLOOD DUR CORIACE VIGUEUR",
    "CEL": "DEX DEXTERITE DEXTERITY AGI AGILITE AGILITY COOL EDGE FINESSE SHADOW VITESSE SANG-FROID",
    "TEM": "CHA CHARISME CHARISMA CHARM CHARME HOT HEART MUNDANE SEXY",
    "ESP": "INT INTELLIGENCE SAG SAGESSE WIS WISDOM SHARP WITS MIND CUNNING SUPERIOR FUTE RUSE MALIN ESPRIT",
    "DES": "LUCK CHANCE DESTIN FATE WEIRD FREAK SPIRIT BIZARRE ZARB",
    "RIC": "RICHESSE WEALTH BARTER TROC",
}
# The nearest of the six to another game's attribute: a suggestion for the MC, never applied unasked.
NEAREST = {word: code for code, kin in _KIN.items() for word in kin.split()}

_WORD = r"[a-z][a-z-]{0,22}[a-z]\b"
_ROLL = re.compile(
    r"\b(?:(?P<verb>lance[zrs]?|jette|jete[zr]|tire[zr]?|teste[zr]?|roll(?:s|ing)?|jet|test|attributs?|stat)\b"
    r"(?: (?:alors|ensuite|then))?(?: ?:)? ?)?"
    r"(?P<dice>2 ?d ?6\b|(?:les|deux|2) des\b|the dice\b)?(?(verb)|(?(dice)|(?!)))"
)
_JOIN = (
    r"(?:soit |either )?(?P<plus>\+|(?:et ajoutez?|en ajoutant|and add)\b)?"
    r"(?: ?(?P<with>avec|with|plus|sous|de|en)\b| ?d')? ?(?:(?:ton|ta|votre|your) )?"
)
_FIRST = re.compile(rf" ?[(\[]?{_JOIN}(?P<word>{_WORD})")
_NEXT = re.compile(rf" ?(?:,? ?(?:ou|or)\b|[,/]) ?(?:(?:lancez?|roll) ?)?(?:2d6 ?)?{_JOIN}(?P<word>{_WORD})")
_GLOSSED = re.compile(rf" ?\(({'|'.join(ATTRIBUTES)})\)")
_TOKEN = re.compile(rf"(?P<plus>\+ ?)?\b(?P<word>{_WORD})")
INSTEAD = re.compile(r"instead of|au lieu d|a la place d|plutot qu|rather than|in place of")
_NOT_ATTRIBUTES = words(
    "rien nothing aucun aucune no le la les un une the an one that this it ce cette cet son sa autant "
    "whatever how as for if si et and ou or to par pour de du mc mj gm pj pnj npc pc xp px pv hp "
    "forward ongoing extra number nombre"
)
_FILLER = words("ou or et and lance lancez roll jet de avec with au choix")


def _code(text: str, match: re.Match[str], *, announced: bool) -> str:
    """The attribute that a word names, if any. `announced` is for a place where only an attribute fits."""
    word, written = match["word"], text[match.start("word") : match.end("word")]
    code = word.upper()
    shouted = written.isupper() and not text[max(match.start() - 12, 0) : match.end() + 12].isupper()
    if word in _NOT_ATTRIBUTES and not (word == "for" and not written.islower()):
        return ""
    if word == "des" and not written.isupper():
        # Also a French article, and the word for dice.
        ends = not text[match.end() : match.end() + 2].strip().isalpha()
        return code if ends and written.lower() == word else ""
    known = code in ATTRIBUTES or (code in NEAREST and (announced or not written.islower()))
    return code if known or shouted or match["plus"] or (announced and written.istitle()) else ""


def rolled(text: str) -> tuple[str, ...] | None:
    """The attributes that a line says to roll: none for bare dice, and None if it calls for no roll."""
    line = key(text)
    codes: list[str] = []
    dice = False
    for roll in _ROLL.finditer(line):
        if INSTEAD.search(line, max(roll.start() - 15, 0), roll.start()):
            continue
        word = _FIRST.match(line, roll.end())
        if not roll["verb"] and not (word and word["plus"]):
            continue
        dice |= bool(roll["dice"] or (word and word["plus"] and roll["verb"] != "jet"))
        for _ in range(MAX_ATTRIBUTES):
            announced = bool(word and word["with"] in ("avec", "with") and roll["verb"])
            if not word or not (code := _code(text, word, announced=announced)):
                break
            glossed = _GLOSSED.match(text, word.end())
            codes.append(glossed[1] if glossed else code)
            word = _NEXT.match(line, (glossed or word).end())
    return tuple(dict.fromkeys(codes))[:MAX_ATTRIBUTES] if codes or dice else None


def listed(text: str) -> tuple[str, ...]:
    """The attributes of a bracket such as « SOL, CEL ou TEM », provided that it holds nothing else."""
    found = [word for word in _TOKEN.finditer(key(text)) if word["word"] not in _FILLER]
    codes = tuple(dict.fromkeys(word["word"].upper() for word in found))
    for word in found:
        code, written = word["word"].upper(), text[word.start("word") : word.end("word")]
        abbreviation = written.isupper() and len(code) == 3 and word["word"] not in _NOT_ATTRIBUTES
        if not (code in ATTRIBUTES or code in NEAREST or word["plus"] or abbreviation):
            return ()
    return codes[:MAX_ATTRIBUTES]


_BEFORE = re.compile(r"[ ,:(…-]{0,4}(?:\b(?:lancez?|jette|jetez|roll|avec|with|c'est) ?)?(?:2d6 ?)?\+? ?$")
_EDGES = " ,;:.…()-–—→="


def approach(text: str) -> tuple[str, str] | None:
    """The attribute and the manner of a line such as « +FOR si tu passes en force »."""
    line = key(text)
    named = [
        (code, word)
        for word in _TOKEN.finditer(line)
        if (code := _code(text, word, announced=False))
        if code in ATTRIBUTES or word["plus"] or text[word.start() : word.end()].isupper() or not word.start()
    ]
    if len({code for code, _ in named}) != 1:
        return None
    code, word = named[0]
    lead = _BEFORE.search(line, max(word.start() - 24, 0), word.start())
    before, after = (
        text[: lead.start() if lead else word.start()].strip(_EDGES),
        text[word.end() :].strip(_EDGES),
    )
    if before and after:
        return code, text
    manner = before or after
    return code, manner[:1].upper() + manner[1:]
