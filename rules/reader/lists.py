"""A list copied from a web page has lost its bullets, but still follows a colon or a choice."""

from dataclasses import replace

from rules.reader import mechanics
from rules.reader.lines import Line

BARE = "bare"


def with_bullets(lines: list[Line]) -> list[Line]:
    marked = list(lines)
    start = 1
    while start < len(lines):
        end = start
        if _announces(lines, start):
            while end < len(lines) and _is_item(lines, end, start):
                end += 1
        if end - start > 1:
            marked[start:end] = [replace(line, bullet=BARE) for line in lines[start:end]]
        start = max(start + 1, end)
    return marked


def _announces(lines: list[Line], start: int) -> bool:
    line = lines[start - 1]
    if line.labels and line.labels[-1].end >= len(line.text):
        return False
    if line.text.endswith(":") or ("question" in line.key and lines[start].text.endswith("?")):
        return True
    results = [each for each in lines[max(start - 3, 0) : start] if each.labels]
    unlisted = not any(each.text.endswith(":") for each in results)
    return bool(line.labels) and unlisted and any(mechanics.picks(each.text, among=9) for each in results)


def _is_item(lines: list[Line], index: int, first: int) -> bool:
    line = lines[index]
    if line.bullet or line.level or line.labels or line.bold == line.text or len(line.text) > 200:
        return False
    if _heads(lines, index, first) or line.text.endswith(":") or _ending(line) != _ending(lines[first]):
        return False
    return index == first or not line.gap or _ending(line) == "question"


def _heads(lines: list[Line], index: int, first: int) -> bool:
    """Whether this is the next Move's title, which no blank line parts from the list."""
    line = lines[index]
    if index + 1 == len(lines) or _ending(line) != "none":
        return False
    after = lines[index + 1]
    terse = index > first + 1 and all(
        len(item.text) > 2.5 * len(line.text) for item in lines[index - 2 : index]
    )
    return after.opens_with_trigger or (terse and _ending(after) == "stop" and not after.labels)


def _ending(line: Line) -> str:
    return "question" if line.text[-1] == "?" else "stop" if line.text[-1] in ".,;!…" else "none"
