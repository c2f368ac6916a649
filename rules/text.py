"""Text in both languages, and text as people type it."""

import re
import unicodedata
from dataclasses import dataclass

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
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
    lines = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", lines)


def plain(text: str) -> str:
    """One line, with ASCII dashes, apostrophes and digits in place of their look-alikes."""
    return " ".join(clean(text).translate(_PLAIN_SIGNS).split())


def fold(text: str) -> str:
    """What two spellings share once case, accents and typography are set aside."""
    letters = unicodedata.normalize("NFKD", plain(text).casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unbroken(text: str) -> str:
    """The same text, with French punctuation kept on the line of its word."""
    return re.sub(r"(?<=«) | (?=[:;?!»])", "\u00a0", text)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"
