"""États: a name, with or without a modifier, read from one line as people type it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.character import ATTRIBUTES, HINTS
from rules.errors import RulesError
from rules.moves import Move
from rules.text import clean, fold, plain, signed

MAX_LINE = 200
MAX_NAME = 80
MAX_MODIFIER = 9

_MODIFIER = re.compile(r"([+-]) ?([0-9]+)(?!d[0-9]|[.,]?[0-9])", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_BRACKETS = "()[]{}"
_AROUND_A_NAME = ' ,;:.=/|·•*_"«»“”-−–—‐‑‒﹣'

_UNTIL_SESSION_END = re.compile(
    r"(?:jusqu (?:a|en) (?:la )?)?fin de (?:la )?(?:session|seance)"
    r"|(?:pour (?:toute )?la|(?:pour )?cette) (?:session|seance)"
    r"|(?:until|till) (?:the )?(?:end of (?:the )?session|session end|fin de session)|(?:for )?this session"
)
_LONGEST_DURATION = 7
# What may stand between a modifier and what it covers, as in « à tous les jets de TEM ».
_LINKS = {
    *("a", "au", "aux", "avec", "d", "de", "en", "et", "l", "la", "le", "les", "mes", "ou", "pour", "ses"),
    *("sur", "tes", "tous", "tout", "move", "moves"),
    *("all", "and", "for", "on", "or", "the", "to", "with"),
}
_ROLLS = {"jet", "jets", "roll", "rolls"}
# The words that the sheet shows under each attribute.
_HINTED = {fold(word): code for code, hint in HINTS.items() for word in f"{hint.fr}, {hint.en}".split(", ")}
# How long it lasts, where that is for the table to watch. It joins the name.
_REMARK = re.compile(r"\b(?:pendant|jusqu|tant que|prochaine?s?|tours?|until|while|next|turns?|rounds?)\b")
# After one of these, « sol » is the ground.
_ARTICLES = {"au", "du", "le"}


@dataclass(frozen=True, slots=True)
class Etat:
    """With neither attributes nor Moves, its modifier covers every 2d6 roll."""

    name: str
    modifier: int = 0
    attributes: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    until_session_end: bool = False

    def covers(self, attribute: str) -> bool:
        return not (self.attributes or self.moves) or attribute in self.attributes


def read_etat(text: str, moves: Sequence[Move] = ()) -> Etat:
    """Read `Empoisonnée −1`, `béni (+1 TEM)`, `aveuglé -2 à Tirer`, `trempé jusqu'à la fin de session`."""
    if len(text) > 4 * MAX_LINE or len(line := " ".join(clean(text).split())) > MAX_LINE:
        raise RulesError(f"{MAX_LINE} caractères au plus.", f"{MAX_LINE} characters at most.")
    line, until_session_end = _without_duration(line)
    # `plain` swaps one character for one, so places in it are places in the line.
    found = list(_MODIFIER.finditer(plain(line)))
    if len(found) > 1:
        raise RulesError(
            "Un seul modificateur par état : ajoutes-en deux.", "One modifier per état: add two of them."
        )
    if not found:
        return Etat(_name(line), until_session_end=until_session_end)

    modifier = int(found[0][1] + found[0][2])
    if abs(modifier) > MAX_MODIFIER:
        bounds = signed(-MAX_MODIFIER), signed(MAX_MODIFIER)
        raise RulesError(
            "Un modificateur va de {} à {}.".format(*bounds), "A modifier goes from {} to {}.".format(*bounds)
        )
    name, leading = _without_last_attributes(line[: found[0].start()])
    named = bool(_WORD.search(name))
    covered, rest = _covered(line[found[0].end() :], moves, _HINTED if named else {})
    rest = rest.strip(_AROUND_A_NAME + _BRACKETS) if named else rest
    if named and _REMARK.search(" ".join(_words(rest))):
        name, rest = f"{_name(name)} ({rest})", ""
    if named and rest:
        rest = rest[:40]
        raise RulesError(
            f"Je ne comprends pas « {rest} ». Après le modificateur, nomme des attributs ou des Moves.",
            f"I cannot read “{rest}”. After the modifier, name attributes or Moves.",
        )
    covered = [*leading, *covered] if modifier else []
    return Etat(
        _name(rest or name),
        modifier,
        tuple(code for code in ATTRIBUTES if code in covered),
        tuple(move.id for move in moves if move in covered),
        until_session_end,
    )


def _words(text: str) -> list[str]:
    return [fold(word) for word in _WORD.findall(text.replace("ʼ", "'"))]


def _starts(text: str) -> list[int]:
    return [word.start() for word in _WORD.finditer(text.replace("ʼ", "'"))]


def _without_duration(line: str) -> tuple[str, bool]:
    for start in _starts(line)[-_LONGEST_DURATION:]:
        if _UNTIL_SESSION_END.fullmatch(" ".join(_words(line[start:]))):
            return line[:start].rstrip(), True
    return line, False


def _without_last_attributes(text: str) -> tuple[str, list[str]]:
    """In `béni TEM +1`, the attributes come before the modifier."""
    words, starts = _words(text), _starts(text)
    end, codes = len(text), []
    for place in reversed(range(len(words))):
        code = words[place].upper()
        if code in ATTRIBUTES and not (place and words[place - 1] in _ARTICLES):
            codes.append(code)
        elif not (codes and words[place] in _LINKS | _ROLLS):
            break
        end = starts[place]
    return text[:end], codes


def _covered(text: str, moves: Sequence[Move], hinted: Mapping[str, str]) -> tuple[list[str | Move], str]:
    """The attributes and Moves that a text begins with, and the rest of it."""
    words, starts = _words(text), _starts(text)
    names = [(_words(name), move) for move in moves for name in (move.name, move.gloss) if _WORD.search(name)]
    names.sort(key=lambda named: -len(named[0]))
    covered: list[str | Move] = []
    place = understood = 0
    while place < len(words):
        if named := next((each for each in names if words[place : place + len(each[0])] == each[0]), None):
            covered.append(named[1])
            place = understood = place + len(named[0])
        elif (code := hinted.get(words[place], words[place].upper())) in ATTRIBUTES:
            covered.append(code)
            place = understood = place + 1
        elif words[place] in _ROLLS:
            place = understood = place + 1
        elif words[place] in _LINKS:
            place += 1
        else:
            return covered, text[starts[understood] :]
    return covered, ""


def _name(text: str) -> str:
    name = text.strip(_AROUND_A_NAME)
    # Brackets stay only where they pair up within the name, as in « Blessé (jambe) ».
    for opening, closing in zip(_BRACKETS[::2], _BRACKETS[1::2], strict=True):
        if name.count(opening) != name.count(closing) or name.startswith(opening):
            name = name.replace(opening, " ").replace(closing, " ")
    name = " ".join(name.split()).strip(_AROUND_A_NAME)
    if not name:
        raise RulesError(
            "Donne un nom à cet état, comme « Empoisonné −1 ».", "Give this état a name, as in “Poisoned −1”."
        )
    if len(name) > MAX_NAME:
        raise RulesError(
            f"Un nom a {MAX_NAME} caractères au plus.", f"A name has {MAX_NAME} characters at most."
        )
    return name
