"""Putting back together the paragraphs that a PDF or an editor cut into lines."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import median

from rules.reader import phrases
from rules.reader.lines import NUMBERED, Line

_FINISHED = re.compile(r"[.!?…:][ \"»”)]{0,3}$")
_DANGLING = re.compile(
    r"(?:[«(+/']|\b(?:sur|une?|le|la|les|de|du|des|au|aux|et|ou|que|qui|avec|pour|par|dans|ton|ta|tes|votre|vos"
    r"|lancez?|2d6|an?|the|of|and|or|your|roll))$"
)
_BROKEN_WORD = re.compile(r"([^\W\d_]{1,30})[-‐‑]$")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_PREFIXES = phrases.words("au peut demi sous non self well half vis celui celle ceux lui elle toi vous")
_SUFFIXES = phrases.words(
    "je tu il ils elle elles on nous vous moi toi lui le la les en y t ci meme memes up"
)


def unwrap(lines: list[Line]) -> list[Line]:
    width = _width(lines)
    vocabulary = {word for line in lines for word in _WORDS.findall(line.key)}
    paragraphs: list[list[Line]] = []
    listing = False
    for index, line in enumerate(lines):
        after = lines[index + 1] if index + 1 < len(lines) else None
        if index and _continues(paragraphs[-1][0], lines[index - 1], line, after, width, listing=listing):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
            listing = index > 0 and (lines[index - 1].text.endswith(":") or (listing and not line.gap))
    return [_joined(paragraph, vocabulary) for paragraph in paragraphs]


def _width(lines: list[Line]) -> float | None:
    """The usual length of a full line, if the text is wrapped at all."""
    cut = [
        len(before.raw)
        for before, line in pairwise(lines)
        if line.text[0].islower() and not line.bullet and not _FINISHED.search(before.text[-5:])
    ]
    if not cut:
        return None
    width = median(cut)
    longer = sum(len(line.raw) > width * 1.5 for line in lines)
    return width if longer < len(cut) / 4 else None


def _continues(
    first: Line, before: Line, line: Line, after: Line | None, width: float | None, *, listing: bool
) -> bool:
    """Whether `line` goes on with the paragraph that runs from `first` to `before`."""
    if line.starts or before.level or line.level or (before is first and before.bold == before.text):
        return False
    finished = bool(_FINISHED.search(before.text[-5:]))
    dangling = bool(_DANGLING.search(before.key[-8:])) and not before.text[-3:].isupper()
    full = _full(before, line, width)
    lower = line.text[0].islower()
    if line.bullet == NUMBERED and line.opens_with_label and not (finished or line.gap):
        return True
    if line.bullet:
        mistaken = line.bullet in (NUMBERED, "+") or (line.bullet in "-–—" and lower and not first.bullet)
        return mistaken and line.bullet != first.bullet and not (finished or line.gap) and (full or dangling)
    if line.text[0] in ":;?!»),":
        return True
    if line.gap:
        return not finished and (dangling or (full and lower)) and not line.opens_with_trigger
    titled = after is not None and _heads(line, after)
    if finished:
        stops_short = not _FINISHED.search(line.text[-5:]) and not (after and _full(line, after, width))
        return full and not (titled or (stops_short and not lower) or _starts_afresh(before, line))
    if before is first and _heads(before, line) and not (full and lower):
        return False
    if dangling or _BROKEN_WORD.search(before.text[-32:]):
        return True
    if line.opens_with_label or titled:
        return False
    if phrases.PREREQUISITE.match(before.key):
        return lower
    return full or (lower and not listing and (len(before.raw) > 30 or before.text.endswith(",")))


def _full(line: Line, after: Line, width: float | None) -> bool:
    """Whether the next word would not have fitted. Proportional type makes this a matter of degree."""
    return width is not None and len(line.raw) + len(after.raw.split()[0]) + 1 > width * 0.9


def _heads(line: Line, after: Line) -> bool:
    """Whether a line looks like the title of what comes after it."""
    if line.bold == line.text or (line.text.isupper() and len(line.text) > 5 and line.text[-1].isalpha()):
        return True
    opens = after.opens_with_trigger or bool(phrases.PREREQUISITE.match(after.key))
    bare = line.text[-1] not in ".,;:?!…»" and not _DANGLING.search(line.key[-8:])
    return opens and bare and len(line.text) < 60 and (after.text[0].isupper() or line.text[0].isupper())


def _starts_afresh(before: Line, line: Line) -> bool:
    """After a full stop, a full line proves little: look for signs of a new paragraph."""
    if line.opens_with_label or (line.bold and line.text.startswith(line.bold)):
        return True
    if before.text.endswith(":"):
        return line.text[0].isupper()
    _, colon, rest = line.key[:80].partition(":")
    return bool(colon and phrases.TRIGGER.match(rest))


def _joined(paragraph: list[Line], vocabulary: set[str]) -> Line:
    if len(paragraph) == 1:
        return paragraph[0]
    parts = [paragraph[0].text]
    for line in paragraph[1:]:
        end = parts[-1][-32:]
        broken = _BROKEN_WORD.search(end)
        if broken and (rest := _WORDS.match(line.key)):
            if line.text[0].islower() and not _compound(phrases.key(broken[1]), rest[0], vocabulary):
                parts[-1] = parts[-1][:-1]
        elif not (phrases.key(end).endswith("7-") or line.raw[0] in "),"):
            parts.append(" ")
        parts.append(line.raw)
    bold = next((line.bold for line in paragraph if line.bold), "")
    return replace(paragraph[0], text="".join(parts), bold=bold, last_row=paragraph[-1].last_row)


def _compound(start: str, end: str, vocabulary: set[str]) -> bool:
    """Whether a hyphen at the end of a line belongs to the word. The rest of the text often tells."""
    if start + end in vocabulary:
        return False
    return f"{start}-{end}" in vocabulary or start in _PREFIXES or end.split("-")[0] in _SUFFIXES
