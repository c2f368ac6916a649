"""Putting back together the paragraphs that a PDF or an editor cut into lines."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest
from statistics import median

from rules.reader import phrases
from rules.reader.lines import NUMBERED, Line
from rules.reader.lists import ASIDE, announces

_FINISHED = re.compile(r"[.!?…:][ \"»”)]{0,3}$")
_DANGLING = re.compile(
    r"(?:[«(+/']|\b(?:sur|une?|le|la|les|de|du|des|au|aux|et|ou|que|qui|avec|pour|par|dans|ton|ta|tes|votre|vos"
    r"|lancez?|2d6|an?|the|of|and|or|your|roll))$"
)
_OPENER = re.compile(r"(?:tu|vous|ils?|elles?|les?|la|une?|ton|ta|you|your|it|they|the|an?) ")
_THE_MC = re.compile(r"(?:the|lae|le) (?:m[cj]|gm)\b")
_BROKEN_WORD = re.compile(r"([^\W\d_]{1,30})[-‐‑]$")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_PREFIXES = phrases.words("au peut demi sous non self well half vis celui celle ceux lui elle toi vous")
_SUFFIXES = phrases.words(
    "je tu il ils elle elles on nous vous moi toi lui le la les en y t ci meme memes up"
)


def unwrap(lines: list[Line]) -> list[Line]:
    width = _width(lines)
    vocabulary = set(_WORDS.findall("\n".join(line.key for line in lines)))
    broken = sum(line.text[-1] in "-‐‑" for line in lines)
    # An editor only breaks a word at its own hyphen, which is rare. A typesetter adds many.
    hyphenated = not width or broken * 25 > len(lines)
    done: list[Line] = []
    paragraph = lines[:1]
    item_above = ""  # In a list with no bullets: the line above, or ":" for the first item.
    for line, after in zip_longest(lines[1:], lines[2:]):
        goes_on = _continues(paragraph, line, after, width, item_above)
        if goes_on:
            paragraph.append(line)
            continue
        done.append(_joined(paragraph, vocabulary, hyphenated=hyphenated))
        paragraph = [replace(line, unsure=True) if goes_on is None else line]
        above = done[-1].text
        if line.bullet or line.opens_with_label or (line.opens_a_move and not _finished(item_above)):
            item_above = ""
        elif (above[-1] != "." or done[-1].labels) and announces(done[-4:]):
            item_above = ":"
        else:
            # A long line that ends on nothing is an item too.
            listed = item_above or (len(above) > 40 and above[-1].isalpha() and not done[-1].labels)
            item_above = above if listed and not line.gap else ""
    return [*done, _joined(paragraph, vocabulary, hyphenated=hyphenated)] if lines else []


def _width(lines: list[Line]) -> float | None:
    """The room on a line, if the text is wrapped at all."""
    cut = [
        (before.length, line.first_word)
        for before, line in pairwise(lines)
        if line.text[0].islower() and not (line.bullet or line.gap or _finished(before.text))
    ]
    if not cut:
        return None
    usual, longest = median(length for length, _ in cut), max(line.length for line in lines)
    if usual < 20 or sum(line.length > usual * 1.5 for line in lines) >= len(cut) / 4:
        return None
    # An editor cuts at a number of letters. With proportional type, it is a matter of degree.
    exact = sum(length + 1 + word > longest for length, word in cut) >= 0.9 * len(cut)
    return longest if exact else usual * 0.9


def _finished(text: str) -> bool:
    return bool(_FINISHED.search(text[-5:]))


def _continues(
    paragraph: list[Line], line: Line, after: Line | None, width: float | None, above: str
) -> bool | None:
    """Whether `line` goes on with the paragraph. None is for a break that is only the likelier reading."""
    first, before = paragraph[0], paragraph[-1]
    if line.starts or before.level or line.level or before.row == line.row or first.bold == first.text:
        return False
    finished, lower = _finished(before.text), line.text[0].islower()
    dangling = bool(_DANGLING.search(before.key[-9:])) and not before.text[-3:].isupper()
    full = _full(before, line, width)
    if line.bullet:
        mistaken = line.bullet in (NUMBERED, "+") or (line.bullet in "-–—" and (lower or not first.bullet))
        cut = full or dangling or (line.bullet == NUMBERED and line.opens_with_label)
        return mistaken and cut and line.bullet != first.bullet and not (finished or line.gap)
    if line.text[0] in ":;?!»),":
        return True
    if line.gap:
        return not finished and lower and (dangling or full) and not line.opens_with_trigger
    # A paragraph ends on a stop, so a line that ends on nothing, with room to spare, is a title or an item.
    bare = not _finished(line.text)
    runs_on = after and not after.gap and after.row != line.row and _full(line, after, width)
    alone = bare and not lower and not runs_on
    heads = bool(after and after.opens_a_move) and bare and len(line.text) < 60
    # Items are alike: a short line above says that this long one is not among them.
    listed = _finished(above) or len(above) > 25
    word = first.text.split()[0] + " "
    parallel = (above == ":" or above.startswith(word)) and after and after.text.startswith(word)
    # The last of such items has none below it, and what follows it is a title only if it has a text.
    alike = above.split()[:2] == first.text.split()[:2] and line.text[-1] != ":"
    last = alike and not (after and not after.gap and _is_prose(after, width))
    # Where items end on a stop, one that has none yet is not over.
    unfinished = above.endswith(".") and not (finished or alone or heads)
    if (
        full
        and (parallel or last or unfinished)
        and not line.text.startswith(word)
        and before.text[-1] not in ".?!"
    ):
        return True
    if finished:
        aside = (first.bullet or listed) and ASIDE.match(line.key)
        if not full or alone or heads or aside or _starts_afresh(first, before, line):
            return False
        return None if listed and not (lower or _THE_MC.match(line.key)) else True
    if line.opens_a_move and (line.text[0].isupper() or (first is before and not full)):
        return False
    named = line.text[:2].istitle() and before.text[-1].isalpha()
    if _BROKEN_WORD.search(before.text[-32:]) or (dangling and not (named and (alone or not full))):
        return True
    if line.opens_with_label:
        return full and (lower or not (line.text[0].isupper() or first.opens_with_label))
    if not full:
        return (
            lower
            and not (above or heads)
            and (len(before.raw) > 30 or first is not before or before.text[-1] == ",")
        )
    opens = line.text[0].isupper() and (not line.text[1:2].isupper() or first.text[:3].isupper())
    listed = listed or all(": " in each.text[:40] for each in (first, line))
    afresh = opens and before.text[-1] != "," and (alone or heads or listed or _OPENER.match(line.key))
    return not (afresh or line.text[0] == "…")


def _is_prose(line: Line, width: float | None) -> bool:
    return _finished(line.text) or line.opens_a_move or line.length > 0.7 * (width or 0)


def _full(line: Line, after: Line, width: float | None) -> bool:
    """Whether the next word would not have fitted."""
    return width is not None and line.length + 1 + after.first_word > width


def _starts_afresh(first: Line, before: Line, line: Line) -> bool:
    """After a full stop, a full line proves little: look for signs of a new paragraph."""
    if line.opens_with_label:
        return bool(first.bullet) or not line.text.startswith(("Sur ", "On "))
    if before.text.endswith((":", "…", "...")):
        return not line.text[0].islower()
    run_in = phrases.TRIGGER.match(line.key[:80].partition(":")[2])
    return bool(
        run_in or (line.bold and line.text.startswith(line.bold)) or phrases.PREREQUISITE.match(line.key)
    )


def _joined(paragraph: list[Line], vocabulary: set[str], *, hyphenated: bool) -> Line:
    if len(paragraph) == 1:
        return paragraph[0]
    parts = [paragraph[0].text]
    for line in paragraph[1:]:
        end = parts[-1][-32:]
        broken = _BROKEN_WORD.search(end)
        if broken and (rest := _WORDS.match(line.key)):
            if line.text[0].islower() and _one_word(phrases.key(broken[1]), rest[0], vocabulary, hyphenated):
                parts[-1] = parts[-1][:-1]
        elif not (phrases.key(end).endswith("7-") or line.raw[0] in "),"):
            parts.append(" ")
        parts.append(line.raw)
    bold = next((line.bold for line in paragraph if line.bold), "")
    return replace(paragraph[0], text="".join(parts), bold=bold, last_row=paragraph[-1].last_row)


def _one_word(start: str, end: str, vocabulary: set[str], hyphenated: bool) -> bool:
    """Whether a hyphen at the end of a line is no part of the word. The rest of the text often tells."""
    compound = f"{start}-{end}" in vocabulary or start in _PREFIXES or end.split("-")[0] in _SUFFIXES
    return start + end in vocabulary or (hyphenated and not compound)
