"""A list copied from a web page has lost its bullets. It is announced, and its lines are alike."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.move_data import MAX_LIST
from rules.reader import mechanics, phrases
from rules.reader.lines import Line

BARE = "bare"

_NAMES_A_LIST = re.compile(r"\b(?:questions?|liste?|options|suivant(?:e?s)|following|below|ci-dessous)\b")
ASIDE = re.compile(
    r"(?:note[sz]?|a noter|n\.?b|remarque|attention|remember|dans (?:les deux|tous)|either way)\b"
)
_CARRIES_ON = re.compile(r"(?:\S+ ){0,2}(?:aussi|ensuite|puis|egalement|enfin|also|then|finally)\b")
_SUBJECT = re.compile(r"(?:tu|vous|ils?|elles?|on|you|your|it|they)\b|…|\.\.\.")


def with_bullets(lines: list[Line]) -> list[Line]:
    marked = list(lines)
    start = 1
    while start < len(lines):
        end = start
        if announces(lines[max(start - 4, 0) : start]):
            while end < min(len(lines), start + 2 * MAX_LIST) and _is_item(lines, start, end):
                end += 1
        if end - start > 1:
            items = lines[start:end]
            marked[start:end] = [replace(line, bullet=BARE) for line in items]
            last = items.pop()
            odd = _ending(last) == "stop" and not _parallel(last, items)
            long = len(last.text) > 1.5 * max(len(each.text) for each in items)
            cut_short = end < len(lines) and lines[end].opens_a_move and not lines[end].gap
            uneven = {"none", "stop"} <= set(map(_ending, items))
            if cut_short or uneven or (odd and (last.gap or long or _ending(items[0]) != "stop")):
                marked[end - 1] = replace(marked[end - 1], unsure=True)
            # With no blank line after it, a line like its own may be a title as well as an item.
            for at in (end - 1, end):
                if at + 1 < len(lines) and _may_head(*lines[at : at + 2]) and _alike(lines[at], items):
                    marked[at] = replace(marked[at], unsure=True)
        start = max(start + 1, end)
    return marked


def announces(before: Sequence[Line]) -> bool:
    """Whether a list may follow these lines."""
    line = before[-1]
    if line.labels and line.labels[-1].end >= len(line.text):
        return False
    if line.text.endswith((":", "…", "...")):
        return True
    for each in reversed(before):
        if each.text.endswith(":") or not each.text.count(" "):
            break
        if (
            _NAMES_A_LIST.search(each.key)
            or mechanics.picks(each.text, among=9)
            or mechanics.questions(each.text)
        ):
            return True
        if not each.labels:
            break
    return False


def _is_item(lines: list[Line], start: int, index: int) -> bool:
    line, items, lead = lines[index], lines[start:index], lines[start - 1]
    if (
        line.bullet
        or line.level
        or line.starts
        or line.labels
        or line.bold == line.text
        or len(line.text) > 300
    ):
        return False
    if line.text.endswith(":") or ASIDE.match(line.key) or phrases.PREREQUISITE.match(line.key):
        return False
    if line.opens_a_move and (line.rolled is not None or line.key.startswith(("quand", "lorsqu", "when"))):
        return False
    if index + 1 < len(lines) and line.starts is None and _heads(line, lines[index + 1], items):
        return False
    if not items:
        return bool(_ending(line) != "stop" or line.gap or lead.labels or lead.text[-1] != ".")
    same = _ending(line) == _ending(items[0])
    if line.gap:
        picked = _ending(line) != "stop" or (bool(lead.labels) and lead.text.endswith(":"))
        return same and picked and lines[start + 1].gap
    # Items with no stop of their own may share one, after the last.
    closes = _ending(items[-1]) == "none" and len(line.text) < 1.5 * max(len(each.text) for each in items)
    return same or closes or _parallel(line, items) or (len(items) == 1 and _ending(items[0]) != "question")


def _may_head(line: Line, after: Line) -> bool:
    if _ending(line) == "stop" or len(line.text.split()) > 10 or after.opens_with_label or after.bullet:
        return False
    short = len(line.text.split()) <= 6 and line.text[0].isupper() and not _SUBJECT.match(line.key)
    return after.opens_a_move or (short and not after.gap and after.text[-1] in ".:…!")


def _heads(line: Line, after: Line, items: list[Line]) -> bool:
    """Whether this is the next Move's title, which no blank line parts from the list."""
    if line.gap and (not items or items[-1].gap) and _ending(line) == "none" and after.gap:
        return len(line.text.split()) <= 6 and after.text[-1] in ".:…!" and not after.labels
    if not _may_head(line, after):
        return False
    if not items or not _alike(line, items) or (after.opens_a_move and after.rolled is not None):
        return True
    if _ending(line) == "question" or after.gap or _parallel(line, items):
        return False
    return after.opens_a_move or not (after.text.endswith(":") or _CARRIES_ON.match(after.key))


def _alike(line: Line, items: list[Line]) -> bool:
    length = sum(len(each.text) for each in items) / len(items)
    sized = len(line.text) * 2 > length or _ending(line) == "question"
    cased = line.text[0].isupper() == items[0].text[0].isupper()
    return _ending(line) == _ending(items[0]) and cased and (sized or _parallel(line, items))


def _parallel(line: Line, items: list[Line]) -> bool:
    """Whether it opens as another item does."""
    return line.text[0].islower() or any(each.key.split()[0] == line.key.split()[0] for each in items)


def _ending(line: Line) -> str:
    last = line.text.rstrip(' "»”')[-1:]
    return "question" if last == "?" else "stop" if last in ".,;!…" else "none"
