"""Pasted text as lines, with their markup read and taken off."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules.reader import attributes, phrases
from rules.text import clean

NUMBERED = "1."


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


_LIGATURES = {point: unicodedata.normalize("NFKC", chr(point)) for point in range(0xFB00, 0xFB07)}
_TAGS = [
    (re.compile(r"<h([1-6])\b[^<>]{0,200}>", re.I), lambda tag: f"\n{'#' * int(tag[1])} "),
    (re.compile(r"</?(?:b|strong)>|\[/?b\]|'''", re.I), lambda _: "**"),
    (re.compile(r"<li\b[^<>]{0,200}>|\[\*\]", re.I), lambda _: "\n• "),
    (re.compile(r"<br ?/?>|</?(?:p|div|ul|ol|h[1-6])\b[^<>]{0,200}>", re.I), lambda _: "\n"),
    (re.compile(r"</li>|</?(?:i|em|u|span)\b[^<>]{0,200}>|\[/?(?:i|u|list)\]", re.I), lambda _: ""),
    (re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,5});"), lambda entity: html.unescape(entity[0])),
]
_INNER_BULLET = re.compile(r" (?=[•●▪◦‣✴✷✶★❑☐□■◆➤►])")
_HEADING = re.compile(r"(#{1,6})(?!#) ?|(={2,6}) ?")
_RULE = re.compile(r"[-=_*~—–─━|:+ ]{3,}")
_BULLET = re.compile(r"(?:(?P<number>\d{1,2}(?:\.\d{1,2}){0,2}[.)]|[a-h]\))|\[[ xX]?\]|\( ?\)|o) ")
_BOLD = re.compile(r"\*\*([^*]{1,160})\*\*|(?<![\w_])__([^_ ][^_]{0,160})__")
_LINK = re.compile(r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^() ]{0,300}\)")
_EMPHASIS = re.compile(
    r"\*{2,3}|(?<!\w)\*(?=\w)|(?<=[^ \d])\*(?!\w)|(?<=\d)\*(?![\w(])|`|''"
    r"|(?<![\w_])_{1,2}(?=[^\W_])|(?<=[^ _])_{1,2}(?![\w_])"
    r"|\[(?:edit|modifier)[^\[\]]{0,30}\]|\{#[\w-]{1,80}\}|¶"
)
_ESCAPE = re.compile(r"\\([_*+.\[\]()#!-])")
_PAGE = re.compile(r"(?:page |p\. ?|[-–—] ?)?\d{1,3}(?: ?(?:/|sur|of) ?\d{1,3}| [-–—])?", re.I)
_LEADER = re.compile(r"(?:(?:[.·_] ?){3}|… ?|\t ?| {3}|\bp\. ?|\bpage )\d{1,3}$")
_ANCHOR = re.compile(r"[-*+•\d. ]{0,8}\[[^\[\]]{1,200}\]\(#[^() ]{0,300}\)")


def read_lines(text: str) -> tuple[list[Line], list[str]]:
    """The lines that say something, and those set aside: a table of contents, page numbers and headers."""
    text = text.replace("\u00ad\r", "-\r").replace("\u00ad\n", "-\n").translate(_LIGATURES)
    rows, numbers = [], []
    for number, pasted in enumerate(clean(text).split("\n")):
        for pattern, replacement in _TAGS if re.search(r"[<&\[']", pasted) else ():
            pasted = pattern.sub(replacement, pasted)
        for row in clean(f"{pasted}\n").splitlines():
            rows.append(row.strip())
            numbers.append(number)
    furniture = _page_furniture(rows)
    lines: list[Line] = []
    aside: list[str] = []
    gap = True
    for index, row in enumerate(rows):
        if index in furniture or _in_contents(row):
            aside.append(_unmarked(" ".join(row.split())))
            continue
        row = " ".join(row.lstrip("> ").split())
        if not row or _RULE.fullmatch(row):
            gap = gap or "|" not in row
            continue
        below = rows[index + 1] if index + 1 < len(rows) else ""
        underlined = (
            len(below) > 2 and len(row) < 80 and row[-1] not in ".,;:" and set(below) in ({"="}, {"-"})
        )
        for line in _read_row(row, gap, "=-".index(below[0]) + 1 if underlined else 0):
            lines.append(replace(line, row=numbers[index], last_row=numbers[index]))
            gap = False
    return lines, aside


def _in_contents(row: str) -> bool:
    if len(row) > 300 or phrases.opens_with_label(phrases.key(row)):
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
    return numbers | {index for index in headers if seen[rows[index]] > 1}


def _read_row(row: str, gap: bool, level: int) -> Iterator[Line]:
    if heading := _HEADING.match(row):
        level, row = len(heading[1] or heading[2]), row[heading.end() :].rstrip("#= ")
    if row.startswith("|"):
        row = " : ".join(filter(None, (cell.strip() for cell in row.split("|"))))
    for part in [row] if level else _INNER_BULLET.split(row):
        bullet, rest = _take_bullet(part)
        bold = _BOLD.search(rest)
        if (text := _unmarked(rest)) and text not in "-–—*":
            stressed = _unmarked(bold[1] or bold[2]) if bold else ""
            yield Line(text, bullet, level, stressed, gap, _unmarked(part))
            gap = False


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
    return " ".join(_EMPHASIS.sub("", row).split())
