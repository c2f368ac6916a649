"""Text in both languages, and text as people type it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

# The most marks in a row that any language needs, with a wide margin: Unicode's own figure, in UAX 15.
MAX_MARKS = 30
# Composing accents joins at most this many characters into one.
_MOST_COMPOSED = 4

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
# Where so many marks could be: a mark is neither a letter, a digit nor a space, and comes after U+02FF.
_LONG_RUN = re.compile(rf"[^\w\s\x00-\u02ff]{{{MAX_MARKS + 1},}}")
_PLAIN_SIGNS = {
    **{ord(dash): "-" for dash in "−–—‐‑‒﹣"},
    **{ord(mark): "'" for mark in "’‘ʼ´`"},
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
}


@dataclass(frozen=True, slots=True)
class Text:
    """A wording by language. A missing language falls back to the other."""

    fr: str = ""
    en: str = ""

    def get(self, language: str | None) -> str:
        return (self.en or self.fr) if (language or "").startswith("en") else (self.fr or self.en)

    def __bool__(self) -> bool:
        return bool(self.fr or self.en)

    def __str__(self) -> str:
        return self.get("fr")


def clean(text: str) -> str:
    """The same text with one kind of line end, composed accents and nothing invisible."""
    return unicodedata.normalize("NFC", _LONG_RUN.sub(_in_canonical_order, _visible(text)))


def _visible(text: str) -> str:
    return _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def _in_canonical_order(run: re.Match[str]) -> str:
    """`normalize` would sort these marks the same way, but in quadratic time."""
    groups = groupby(_decomposed("NFD", run[0]), key=lambda letter: unicodedata.combining(letter) > 0)
    return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)


def _decomposed(form: Literal["NFD", "NFKD"], text: str) -> str:
    """A few characters at a time, so a long run of marks is cheap, and is left only partly sorted."""
    pieces = (text[start : start + MAX_MARKS] for start in range(0, len(text), MAX_MARKS))
    return "".join(unicodedata.normalize(form, piece) for piece in pieces)


def cannot_fit(text: str, limit: int) -> bool:
    """Whether it would be over `limit` however it were cleaned and spaced. This normalises nothing."""
    most = limit * _MOST_COMPOSED
    return len(text) > most and len("".join(_visible(text).split())) > most


def is_blank(text: str) -> bool:
    return not _visible(text).strip()


def piles_up_marks(text: str) -> bool:
    """Whether more than `MAX_MARKS` accents or other combining marks follow one another."""
    for run in _LONG_RUN.findall(_visible(text)):
        marks = 0
        for letter in run:
            marks = marks + 1 if unicodedata.category(letter).startswith("M") else 0
            if marks > MAX_MARKS:
                return True
    return False


def plain(text: str) -> str:
    """One line, with ASCII dashes, apostrophes and digits in place of their look-alikes."""
    return " ".join(clean(text).translate(_PLAIN_SIGNS).split())


def fold(text: str) -> str:
    """What two spellings share once case, accents and typography are set aside."""
    letters = _decomposed("NFKD", plain(text).casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unbroken(text: str) -> str:
    """The same text, with French punctuation kept on the line of its word."""
    return re.sub(r"(?<=«) | (?=[:;?!»])", "\u00a0", text)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
