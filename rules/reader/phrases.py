"""The turns of phrase that Moves share, in French and in English.

Patterns run on a text's `key`, and every repetition in them is bounded or cannot overlap with the next,
so that reading time grows in line with size.
"""

import re
from dataclasses import dataclass

from rules.bands import Band
from rules.text import fold

HIT = "7+"

_KEYS = {
    point: fold(chr(point))[:1] or chr(point)
    for point in (*range(0x250), *range(0x2010, 0x201A), 0x2212, 0x2BC)
} | {ord("＋"): "+"}


def key(text: str) -> str:
    """Lower case, no accents, plain dashes. Unlike `fold` it keeps each character's position."""
    return text.translate(_KEYS)


def words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


TRIGGER = re.compile(
    r"[\"«“ ]{0,2}(?:(?:declencheur|trigger) ?: ?)?"
    r"(?:quand|lorsqu|(?:a )?chaque fois|des qu|si (?:tu|vous)|une fois par|au debut d|a la fin d|apres avoir"
    r"|la premiere fois|when|if you|once per|each time|every time|any ?time|after you|the first time"
    r"|at the (?:start|beginning|end) of)"
)
YOU = re.compile(r"\b(?:tu|te|t'|toi|ton|ta|tes|vous|votre|vos|you|your)\b")
PREREQUISITE = re.compile(
    r"(?:requiert|requis|remplace|necessite|pre-?requis|requires?|replaces?|prerequisites?|niveau|level"
    r"|cout|cost|source|tags?|marqueurs?|portee|range|duree|duration) ?:"
)
# Heads a part of a Move, or of the talk around it.
RUBRIC = re.compile(
    r"(?:par |for |un |an )?(?:exemples?|examples?|notes?|remarques?|conseils?|astuces?|attention|important"
    r"|rappel|precisions?|variantes?|commentaires?|explications?|advice|tips?|variants?|advanced|avancee?"
    r"|declencheur|trigger|jet|roll|resultats?|results?|outcomes?|effets?|effects?|options|questions|details"
    r"|description|attributs?|stat|special|nb|mc|mj|gm|keeper|meneur|joueur|player|en jeu|in play|see also"
    r"|voir aussi|(?:for|pour les|contre un|against an?) (?:n?pcs?|pn?js?))"
    r"(?: (?:de jeu|of play|au m[cj]|du m[cj]|pour le m[cj]|for the \w{2,6}|\d{1,2}))?[ :.]{0,2}$"
)
CHAPTER = re.compile(
    r"\b(?:moves|actions|manouvres|manoeuvres|chapitre|chapter|sommaire|table des matieres|contents"
    r"|introduction|index|annexe|appendix|credits|licen[cs]e)\b"
)

_NUMBERS = {
    Band.SMASHING.value: r"12 ?\+|12 (?:ou|et) (?:plus|\+)|12 or (?:more|higher|better|above)",
    Band.FULL.value: (
        r"10 ?\+|10 (?:ou|et) (?:plus|\+)|10 or (?:more|higher|better|above)"
        r"|10 ?(?:-|a) ?1[12]\b|superieur ou egal a 10\b"
    ),
    Band.PARTIAL.value: r"7 ?(?:-{1,2}|a|et|to|/|, ?8 (?:ou|or)) ?9\b",
    HIT: r"7 ?\+|7 (?:ou|et) plus|7 or (?:more|higher|better)|7 ?- ?11\b",
    Band.MISS.value: (
        r"6 ?-(?! ?\d\b)|6 (?:ou|et) (?:moins|-)|6 or (?:less|lower|under|below)"
        r"|[0-2] ?(?:-|a) ?6\b"
        r"|(?:≤|<=|inferieur ou egal a) ?6\b|(?:<|moins de|inferieur a) ?7\b"
    ),
}
_SUCCESS = "(?:reussite|succes)"
_WORDS = {
    Band.SMASHING.value: rf"{_SUCCESS} (?:fracassante?|critique|exceptionnel(?:le)?)|critical success",
    Band.FULL.value: rf"{_SUCCESS} (?:franc(?:he)?|totale?|complete?)|(?:strong|full) (?:hit|success)",
    Band.PARTIAL.value: rf"{_SUCCESS} (?:partiel(?:le)?|mitigee?)|(?:weak|partial|mixed) (?:hit|success)",
    HIT: r"reussite|succes|hit|success",
    Band.MISS.value: r"echec|rate|miss|failure|fail",
}
_ANY_NUMBER = "|".join(_NUMBERS.values())
_ANY_WORD = "|".join(_WORDS.values())
_LEAD = (
    r"(?:sur|avec|pour|entre|de|en cas d[e']|si (?:tu (?:obtiens|fais)|vous (?:obtenez|faites))|on|with"
    r"|if you (?:roll|get)) ?(?:(?:une?|an?) )?"
    r"(?:(?:resultat|jet|total|result|roll) (?:de |of |compris entre )?)?"
)
_LABEL = re.compile(
    rf"(?<![\w+'-])(?P<lead>{_LEAD})?"
    rf"(?:(?:(?:{_ANY_WORD}) ?[(:-]? ?)?(?P<number>{_ANY_NUMBER})(?:\)| ?\((?:{_ANY_WORD})\))?"
    rf"|(?P<word>{_ANY_WORD})\b)"
    r"(?P<mark> ?(?:[,:;.…→⇒]{1,3}|=>|->|=|-(?= )))? ?"
)
_OPENS = re.compile(r"(?:[.!?…;:][ \"»”)]{0,3}|\b(?:mais|et|but|and) |(?P<comma>,) )$")


@dataclass(frozen=True, slots=True)
class Label:
    """Where a line names a band, as in « Sur 7–9 : »."""

    band: str
    start: int
    end: int


def labels(text: str, *, rolls: bool) -> list[Label]:
    """The labels that open a result. A band that a sentence merely mentions is not one.

    Less punctuation is needed after a first label, or in a line that `rolls`.
    """
    line = key(text)
    found: list[Label] = []
    for match in _LABEL.finditer(line):
        opening = _OPENS.search(line, max(match.start() - 6, 0), match.start())
        expected = rolls or bool(found)
        # A capital shows a new sentence even where the full stop was left out.
        capital = (
            bool(match["lead"] and match["number"]) and text[match.start() : match.start() + 2].istitle()
        )
        if (expected and capital and not opening) or _opens_a_result(match, opening, expected=expected):
            patterns, said = (_NUMBERS, match["number"]) if match["number"] else (_WORDS, match["word"])
            band = next(band for band, pattern in patterns.items() if re.fullmatch(pattern, said))
            found.append(Label(band, match.start(), match.end()))
    return found


def _opens_a_result(match: re.Match[str], opening: re.Match[str] | None, *, expected: bool) -> bool:
    mark = (match["mark"] or "").strip()
    colon = mark not in ("", ",", ".", ";")
    if mark == "." and match.end() == len(match.string):
        return False
    if match.start() == 0:
        return bool(match["number"] or match["lead"] or colon or match.end() == len(match.string))
    if opening and opening[0][0] in ".!?…;:":
        return bool(match["lead"] or colon or (match["number"] and (mark or expected))) and mark != "."
    if opening:
        return bool(match["lead"] and (colon or mark == "," or expected)) or (colon and expected)
    return bool(match["number"]) and expected and colon


def opens_with_label(line: str) -> bool:
    match = _LABEL.match(line)
    return match is not None and _opens_a_result(match, None, expected=False)


_FRENCH = re.compile(
    r"\b(?:tu|vous|le|la|les|une?|des|de|du|et|ou|sur|quand|que|qui|ton|ta|votre|est|pour)\b"
)
_ENGLISH = re.compile(r"\b(?:you|your|the|when|and|or|to|of|is|with|roll|they|it|that|may|can|for)\b")


def englishness(text: str) -> int:
    """Above 0 for English, below for French."""
    return len(_ENGLISH.findall(text)) - len(_FRENCH.findall(text))


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?…]) (?![»”])|\n", text)
