"""Pasted text as lines, with their markup read and taken off."""

import html
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from rules.errors import RulesError
from rules.reader import attributes, phrases
from rules.text import clean

NUMBERED = "1."
MAX_LINES = 25_000


@dataclass(frozen=True)
class Line:
    text: str
    bullet: str = ""
    level: int = 0  # Of a heading.
    bold: str = ""  # The first words in bold, wherever they are.
    gap: bool = False  # A blank line comes before.
    raw: str = ""  # With its bullet, which may turn out to be part of a wrapped sentence.
    row: int = 0  # Where it starts in the pasted text, from 0.
    last_row: int = 0
    starts: bool | None = None  # The MC's word on whether a Move starts here.
    length: int = 0  # As pasted, like the length of its `first_word`.
    first_word: int = 0
    unsure: bool = False  # Its place in a list, or out of one, is a guess.

    @cached_property
    def key(self) -> str:
        return phrases.key(self.text)

    @cached_property
    def labels(self) -> list[phrases.Label]:
        return phrases.labels(self.text, rolls=self.rolled is not None)

    @cached_property
    def rolled(self) -> tuple[str, ...] | None:
        return attributes.rolled(self.text)

    @cached_property
    def opens_with_label(self) -> bool:
        return phrases.opens_with_label(self.key)

    @property
    def opens_with_trigger(self) -> bool:
        return bool(phrases.TRIGGER.match(self.key))

    @cached_property
    def opens_a_move(self) -> bool:
        return not self.bullet and (self.opens_with_trigger or bool(phrases.PREREQUISITE.match(self.key)))


_LIGATURES = {point: unicodedata.normalize("NFKC", chr(point)) for point in range(0xFB00, 0xFB07)}
_TAGS = [
    (re.compile(r"<h([1-6])\b[^<>\n]{0,200}>", re.I), lambda tag: "\v" + "#" * int(tag[1]) + " "),
    (re.compile(r"</?(?:b|strong)>|\[/?b\]|'''", re.I), lambda _: "**"),
    (re.compile(r"<li\b[^<>\n]{0,200}>|\[\*\]", re.I), lambda _: "\v• "),
    (re.compile(r"<br ?/?>|</?(?:p|div|ul|ol|h[1-6])\b[^<>\n]{0,200}>", re.I), lambda _: "\v"),
    (re.compile(r"</li>|</?(?:i|em|u|span)\b[^<>\n]{0,200}>|\[/?(?:i|u|list)\]", re.I), lambda _: ""),
    (re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,5});"), lambda entity: html.unescape(entity[0]).strip("\r\n")),
]
_INNER_BULLET = re.compile(r"(?<=[^\s#=>*-])[^\S\n](?=[•●▪◦‣✴✷✶★❑☐□■◆➤►])")
_HEADING = re.compile(r"(#{1,6})(?!#) ?|(={2,6}) ?")
_RULE = re.compile(r"[-=_*~—–─━|:+ ]{3,}")
_BULLET = re.compile(r"(?:(?P<number>\d{1,2}(?:\.\d{1,2}){0,2}[.)]|[a-h]\))|\[[ xX]?\]|\( ?\)|o) ")
_BOLD = re.compile(r"\*\*([^*]{1,160})\*\*|(?<![\w_])__([^_ ][^_]{0,160})__")
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]|!?\[([^\[\]]{0,200})\]\([^()]{0,300}\)")
_EMPHASIS = re.compile(
    r"\*{2,3}|(?<!\w)\*(?=\w)|(?<=[^ \d])\*(?!\w)|(?<=\d)\*(?![\w(])|`|''"
    r"|(?<![\w_])_{1,2}(?=[^\W_])|(?<=[^ _])_{1,2}(?![\w_])"
    r"|\[(?:edit|modifier)[^\[\]]{0,30}\]|\{#[\w-]{1,80}\}|¶|\\+$|\\\\|(?<![:/])//"
)
_ESCAPE = re.compile(r"\\([_*+.\[\]()#!-])")
_PAGE = re.compile(r"(?:page |p\. ?|[-–—] ?)?\d{1,3}(?: ?(?:/|sur|of) ?\d{1,3}| [-–—])?", re.I)
_CHAPTER = re.compile(r"(?:chapitre|chapter|partie|part) [\dIVX]", re.I)
_FOOTER = re.compile(r"\d{2,3} [|·] [A-ZÀ-Ý’' ]{12,60}|[A-ZÀ-Ý’' ]{12,60} (?:[|•·] )?\d{2,3}")
_LEADER = re.compile(r"(?:(?:[.·_] ?){3}|… ?|\t ?| {3}|\bp\. ?|\bpage )\d{1,3}$")
_ANCHOR = re.compile(r"[-*+•\d. ]{0,8}\[[^\[\]]{1,200}\]\(#[^() ]{0,300}\)")


def read_lines(text: str) -> tuple[list[Line], list[str]]:
    """The lines that say something, and those set aside: a table of contents, page numbers and headers."""
    text = text.replace("\u00ad\r", "-\r").replace("\u00ad\n", "-\n").translate(_LIGATURES)
    for pattern, replacement in _TAGS:
        text = pattern.sub(replacement, text)
    text = _INNER_BULLET.sub("\x85", clean(text))
    if len(re.findall(r"\S[^\n\v\f\x85\u2028\u2029]*", text)) > MAX_LINES:
        raise RulesError(
            f"Ce texte dépasse {MAX_LINES} lignes. Colle-le en plusieurs fois.",
            f"This text is over {MAX_LINES} lines. Paste it in parts.",
        )
    pasted = text.split("\n")
    # Of several blank lines, the first is enough.
    kept = [number for number, row in enumerate(pasted) if row or pasted[number - 1]]
    placed = [(n, row.strip()) for n in kept for row in f"{pasted[n]}\n".splitlines()]
    rows = [row for _, row in placed]
    furniture = _page_furniture(rows)
    lines: list[Line] = []
    aside: list[str] = []
    gap, turned = True, False
    for index, (number, row) in enumerate(placed):
        if not row or _RULE.fullmatch(row.lstrip("> ") or "---"):
            gap = gap or "|" not in row
        elif index in furniture or _in_contents(row):
            aside.append(_unmarked(row))
            turned = index in furniture
        else:
            below = rows[index + 1] if index + 1 < len(rows) else ""
            underlined = (
                len(below) > 2 and len(row) < 80 and row[-1] not in ".,;:" and set(below) in ({"="}, {"-"})
            )
            line = _read_row(
                " ".join(row.lstrip("> ").split()), "=-".index(below[0]) + 1 if underlined else 0
            )
            if line.text not in "-–—*":
                length, word = len(pasted[number].rstrip()), len(row.partition(" ")[0])
                # The space around a page's number does not end a sentence.
                gap &= not (turned and lines and lines[-1].text[-1].islower() and not row[0].isupper())
                lines.append(
                    replace(line, gap=gap, row=number, last_row=number, length=length, first_word=word)
                )
                gap = turned = False
    return lines, aside


def _in_contents(row: str) -> bool:
    if (
        len(row) > 300
        or not (row[-1].isdigit() or row[-1] == ")")
        or phrases.opens_with_label(phrases.key(row))
    ):
        return False
    if leader := _LEADER.search(row):
        entry = row[: leader.start()].rstrip(" .·_…\t")
        return len(entry.split()) <= 10 and not re.search(r"[.(]|\b(?:voir|see|cf)\b", entry[5:])
    return bool(_ANCHOR.fullmatch(row))


def _page_furniture(rows: list[str]) -> set[int]:
    """Page numbers, and the short lines that keep coming back beside them."""
    filled = [index for index, row in enumerate(rows) if row]
    numbers, beside = set(), set()
    for place, index in enumerate(filled):
        # A lone digit after unfinished words is the end of a wrapped sentence, as in « garde / 3 ».
        wrapped = len(rows[index]) == 1 and index > 0 and rows[index - 1][-1:].islower()
        if _PAGE.fullmatch(rows[index]) and not wrapped:
            numbers.add(index)
            beside.update(filled[max(place - 1, 0) : place + 2])
    headers = {index for index in beside - numbers if len(rows[index]) < 60 and rows[index][-1] not in ".:?!"}
    seen = Counter(rows[index] for index in headers)
    running = {index for index in headers if seen[rows[index]] > 1 or _CHAPTER.match(rows[index])}
    return numbers | running | {index for index in filled if _FOOTER.fullmatch(rows[index])}


def _read_row(row: str, level: int) -> Line:
    if heading := _HEADING.match(row):
        level, row = len(heading[1] or heading[2]), row[heading.end() :].rstrip("#= ")
    if row.startswith("|"):
        row = " : ".join(filter(None, (cell.strip() for cell in row.split("|"))))
    bullet, rest = _take_bullet(row)
    text, bold = _unmarked(rest), _BOLD.search(rest)
    stressed = _unmarked(bold[1] or bold[2]) if bold else ""
    return Line(text, bullet, level, stressed, raw=_unmarked(row) if bullet else text)


def _take_bullet(row: str) -> tuple[str, str]:
    bullet = ""
    # Twice, for a box to tick that follows a dash.
    for _ in range(2):
        if match := _BULLET.match(row):
            bullet, row = bullet or (NUMBERED if match["number"] else row[0]), row[match.end() :]
        elif row and _is_bullet(row):
            bullet, row = bullet or row[0], row[1:].lstrip("\ufe0e\ufe0f ")
    return bullet, row


def _is_bullet(row: str) -> bool:
    sign, after = row[0], row[1:2]
    if sign in "\"'¿¡….,;:!?%&/\\<≤`" or row.startswith("**"):
        return False
    if sign == "+":
        return after == " "
    if sign == "*":
        return after == " " or (after.isalnum() and "*" not in row[1:])
    if sign in "-–—−":
        return after == " " or after.isalpha() or phrases.opens_with_label(phrases.key(row[1:40]))
    return unicodedata.category(sign) in ("So", "Sm", "Po", "Pd", "Co") or sign in "\x95›"


def _unmarked(row: str) -> str:
    row = _LINK.sub(lambda link: link[1] or link[2], _ESCAPE.sub(r"\1", row))
    return " ".join(_EMPHASIS.sub("", row).split()).replace(" ,", ",")
