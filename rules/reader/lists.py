"""A list copied from a web page has lost its bullets, but still follows a colon."""

from dataclasses import replace

from rules.reader.lines import Line

BARE = "bare"


def with_bullets(lines: list[Line]) -> list[Line]:
    marked = list(lines)
    start = 1
    while start < len(lines):
        end = start
        if _announces(lines[start - 1], lines[start]):
            while end < len(lines) and _is_item(lines, end, start):
                end += 1
        if end - start > 1:
            marked[start:end] = [replace(line, bullet=BARE) for line in lines[start:end]]
        start = max(start + 1, end)
    return marked


def _announces(line: Line, after: Line) -> bool:
    only_a_label = bool(line.labels) and line.labels[-1].end >= len(line.text)
    return (line.text.endswith(":") and not only_a_label) or (
        "question" in line.key and after.text.endswith("?")
    )


def _is_item(lines: list[Line], index: int, first: int) -> bool:
    line = lines[index]
    if line.bullet or line.level or line.labels or line.bold == line.text or len(line.text) > 200:
        return False
    heads = index + 1 < len(lines) and lines[index + 1].opens_with_trigger and _ending(line) == "none"
    if heads or line.text.endswith(":") or _ending(line) != _ending(lines[first]):
        return False
    return index == first or not line.gap or _ending(line) == "question"


def _ending(line: Line) -> str:
    return "question" if line.text[-1] == "?" else "stop" if line.text[-1] in ".,;!…" else "none"
