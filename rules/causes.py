"""A formula followed by words, which become its cause."""

import re

from rules.character import ATTRIBUTES
from rules.dice import MAX_LENGTH, Formula, parse_dice
from rules.errors import RulesError
from rules.text import clean, plain

# Where a formula may end: before a space, a comma, a colon or a bracket.
_BREAK = re.compile(r"(?<=[0-9)\]])(?=[\s,;:(«\"“—–])")
_WORDS = re.compile(r"[\s,;:—–]*(?:[-−]\s+)?(?P<words>[(«\"“]?\s*[^\W\d_].*)")
# Words that go on with the sum are refused, rather than left out of it.
_ARITHMETIC = re.compile(
    rf"^\W*(?:{'|'.join(ATTRIBUTES)})\b"
    r"|(?i:^\W*(?:(?:x|fois|plus|moins|minus|times) ?[0-9]|(?:d|dés?|die|dice)(?: |$))"
    r"|\b[0-9]*d[0-9]+\b|(?<!\w)[+-] ?[0-9])"
)


def read_formula(text: str) -> tuple[Formula, str]:
    """Read `1d6+1`, `1d4 dégâts de chute` or `3 (poison)`."""
    try:
        return parse_dice(text), ""
    except RulesError:
        line = " ".join(clean(text).split()) if len(text) <= MAX_LENGTH else ""
        for end in reversed([each.start() for each in _BREAK.finditer(line)]):
            rest = _WORDS.fullmatch(line, end)
            if rest and not _ARITHMETIC.search(plain(line[end:])) and (formula := _formula(line[:end])):
                return formula, _unbracketed(rest["words"])
        raise


def _formula(text: str) -> Formula | None:
    try:
        return parse_dice(text)
    except RulesError:
        return None


def _unbracketed(words: str) -> str:
    return words[1:-1].strip() if re.fullmatch(r"\([^()]*\)", words) else words
