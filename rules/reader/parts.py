"""Sorting one Move's lines into its trigger, results, lists and advice."""

from dataclasses import dataclass, field, replace

from rules.reader import attributes, mechanics, phrases
from rules.reader.lines import Line
from rules.reader.sections import Section


@dataclass
class Passage:
    """A paragraph, or one result's share of a paragraph, with the list that follows it."""

    lines: list[str]
    band: str = ""
    items: list[str] = field(default_factory=list)
    gap: bool = False

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.lines))

    @property
    def whole(self) -> str:
        return "\n".join(filter(None, [*self.lines, *(f"• {item}" for item in self.items)]))


@dataclass
class Parts:
    rolls: bool
    attributes: tuple[str, ...]
    approaches: dict[str, str]
    trigger: list[Passage]
    results: list[Passage]
    advice: list[Passage]


def sort(section: Section) -> Parts:
    body = section.body
    first = next((index for index, line in enumerate(body) if line.labels), len(body))
    head = body[:first]
    if first < len(body) and (start := body[first].labels[0].start):
        head = [*head, replace(body[first], text=body[first].text[:start].strip())]
    approaches, head = _take_approaches(head)
    rolls = [codes for line in head if (codes := line.rolled) is not None]
    bands = {label.band for line in body for label in line.labels}
    if not (rolls or approaches or section.attributes or len(bands) > 1):
        head, first = body, len(body)
    rolled = tuple(approaches) or next(filter(None, rolls), ()) or section.attributes
    if set(rolled) < set(section.attributes):
        rolled = section.attributes
    rolling = bool(rolls or rolled or first < len(body))
    trigger, before = _take_trigger(_passages(head))
    results, after = _results(body[first:], airy=any(line.gap for line in body[: first + 1]))
    advice = [*_passages(section.preamble), *before, *after]
    return Parts(rolling, rolled, approaches, trigger, results, advice)


def _take_approaches(head: list[Line]) -> tuple[dict[str, str], list[Line]]:
    """Two lines or more that each name one attribute, and say how it is used."""
    found: dict[str, tuple[int, str]] = {}
    for index, line in enumerate(head):
        several = len(line.rolled or ()) > 1
        if (index or line.bullet) and not several and (approach := attributes.approach(line.text)):
            found.setdefault(approach[0], (index, approach[1]))
    if not 1 < len(found) <= attributes.MAX_ATTRIBUTES:
        return {}, head
    taken = {index for index, _ in found.values()}
    manners = {code: manner for code, (_, manner) in found.items()}
    return manners, [line for index, line in enumerate(head) if index not in taken]


def _passages(lines: list[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for line in lines:
        if not line.bullet or (not passages and line.opens_with_trigger):
            passages.append(Passage([line.text], gap=line.gap))
        elif passages:
            passages[-1].items.append(line.text)
        else:
            passages.append(Passage([], items=[line.text]))
    return passages


def _take_trigger(passages: list[Passage]) -> tuple[list[Passage], list[Passage]]:
    """From the paragraph that says when, to the one that says what to roll."""
    keys = [phrases.key(passage.text) for passage in passages]
    said = [
        i for i, key in enumerate(keys) if not (phrases.PREREQUISITE.match(key) or phrases.RUBRIC.match(key))
    ]
    if not said:
        return [], passages
    roll = next((i for i in said if attributes.rolled(passages[i].text) is not None), None)
    start = said[0]
    if roll is not None:
        start = next((i for i in said if i <= roll and phrases.TRIGGER.match(keys[i])), start)
    end = max(start, roll or 0) + 1
    return passages[start:end], passages[:start] + passages[end:]


def _results(lines: list[Line], *, airy: bool) -> tuple[list[Passage], list[Passage]]:
    """`airy` text parts its paragraphs with blank lines, so a line that follows a result belongs to it."""
    passages: list[Passage] = []
    seen: set[str] = set()
    last_label = max((i for i, line in enumerate(lines) if line.opens_with_label), default=-1)
    together = True  # No blank line since the last result.
    for index, line in enumerate(lines):
        together = together and not (index and line.gap)
        current = passages[-1] if passages else None
        labels = line.labels if together or line.opens_with_label else []
        if labels and (labels[0].band not in seen or (together and not line.opens_with_label)):
            if current and labels[0].start:
                _extend(passages, replace(line, text=line.text[: labels[0].start].strip()), joins=False)
            ends = [*(label.start for label in labels[1:]), len(line.text)]
            passages += [
                Passage([line.text[label.end : end].strip()], label.band)
                for label, end in zip(labels, ends, strict=True)
            ]
            seen.update(label.band for label in labels)
            together = True
        elif current and current.band and not (current.lines[-1] or current.items) and not line.bullet:
            current.lines.append(line.text)
            together = True
        elif current and current.band and line.bullet and _is_shared(line, current, index > last_label):
            passages.append(Passage([], items=[line.text]))
        else:
            follows = together and (index < last_label or (airy and last_label >= 0))
            _extend(passages, line, joins=follows and (index < last_label or not line.text.endswith(":")))
    return [each for each in passages if each.band], [each for each in passages if not each.band]


def _is_shared(item: Line, result: Passage, after_all: bool) -> bool:
    """Whether a list stands apart from the result just above it."""
    if result.items and not item.gap:
        return False
    return after_all and result.lines[-1][-1:] not in ("", ":")


def _extend(passages: list[Passage], line: Line, *, joins: bool) -> None:
    current = passages[-1]
    if line.bullet:
        current.items.append(line.text)
    elif joins and current.band and not current.items and not mechanics.SPEND.match(line.key):
        current.lines.append(line.text)
    else:
        passages.append(Passage([line.text], gap=line.gap))
