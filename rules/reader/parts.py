"""Sorting one Move's lines into its trigger, results, lists and advice."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.bands import Band
from rules.reader import attributes, mechanics, phrases
from rules.reader.evidence import Doubt, Why
from rules.reader.lines import Line
from rules.reader.sections import Section

_SUCCESSES = {Band.FULL.value, Band.PARTIAL.value}
_ANY_SUCCESS = re.compile(
    r"(?:dans les deux cas|either way|in (?:either|both) cases?)\b|.{0,200}\b(?:reponses|answers)\b"
)


@dataclass
class Passage:
    """A paragraph, or one result's share of a paragraph, with the list that follows it."""

    lines: list[str]
    band: str = ""
    items: list[str] = field(default_factory=list)
    gap: bool = False
    label: str = ""  # As written, such as « Sur 7–9 : ».
    unsure: bool = False  # Where its list's items start and end.

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.lines))

    @property
    def spends(self) -> bool:
        return bool(mechanics.SPEND.search(phrases.key(self.text)))

    @property
    def whole(self) -> str:
        return "\n".join(filter(None, [self.text, *(f"• {item}" for item in self.items)]))


@dataclass
class Parts:
    rolls: bool
    attributes: tuple[str, ...]
    approaches: dict[str, str]
    trigger: list[Passage]
    results: list[Passage]
    advice: list[Passage]
    doubts: list[Doubt] = field(default_factory=list)


def sort(section: Section) -> Parts:
    body = section.body
    first = next((index for index, line in enumerate(body) if line.labels), len(body))
    head = body[:first]
    if first < len(body) and (start := body[first].labels[0].start):
        head = [*head, replace(body[first], text=body[first].text[:start].strip())]
    approaches, head = _take_approaches(head)
    rolls = [line for line in head if line.rolled is not None]
    bands = {label.band for line in body for label in line.labels}
    # A roll of its own has results. Without them, it must name an attribute, and not change another Move's.
    graded = phrases.HIT in bands or len(bands) > 1
    named = any(line.rolled and not attributes.INSTEAD.search(line.key) for line in rolls)
    implied = len(bands) > 1 and bool(bands & {Band.PARTIAL.value, phrases.HIT})
    rolling = bool(
        named or approaches or section.attributes or implied or (rolls and (graded or bands & _SUCCESSES))
    )
    doubts = []
    if not rolling:
        head, first, rolls = body, len(body), []
        doubts += [Why.OTHER_ROLL.at("roll", line.text) for line in body if line.rolled is not None]
        doubts += [Why.STRAY_RESULT.at("roll", line.text) for line in body if line.labels and len(bands) > 1]
    rolled = tuple(approaches) or next((line.rolled for line in rolls if line.rolled), section.attributes)
    if set(rolled) < set(section.attributes):
        rolled = section.attributes
    airy = any(line.gap for line in body[: first + 1])
    trigger, before = _take_trigger(_passages(head, airy=airy))
    if rolling:
        others = (line for line in body if not set(line.rolled or ()) <= set(rolled))
        doubts += [Why.OTHER_ROLL.at("roll", line.text) for line in others]
        doubts += [Why.NO_ATTRIBUTE.at("roll", line.text) for line in (rolls or body)[:1] if not rolled]
    results, after = _results(body[first:], doubts, airy=airy)
    advice = [*_passages(section.preamble), *before, *after]
    parts = Parts(rolling, rolled, approaches, trigger, results, advice, doubts)
    _share_the_end(parts)
    return parts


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


def _passages(lines: list[Line], *, airy: bool = False) -> list[Passage]:
    passages: list[Passage] = []
    for before, line in pairwise([Line(""), *lines]):
        ends = before.text.endswith(".") and not (before.bullet or phrases.PREREQUISITE.match(before.key))
        if airy and ends and not (line.gap or line.bullet or line.level or line.opens_a_move):
            passages[-1].lines.append(line.text)
        elif not line.bullet or (not passages and line.opens_with_trigger):
            passages.append(Passage([line.text], gap=line.gap))
        elif passages:
            passages[-1].items.append(line.text)
            passages[-1].unsure |= line.unsure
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


def _results(lines: list[Line], doubts: list[Doubt], *, airy: bool) -> tuple[list[Passage], list[Passage]]:
    """The results come once, together and laid out alike. A band that is named after that is advice.

    `airy` text parts its paragraphs with blank lines, so a line that follows a result belongs to it.
    """
    passages: list[Passage] = []
    seen: set[str] = set()
    last_label = max((i for i, line in enumerate(lines) if line.opens_with_label), default=-1)
    together = True  # No blank line since the last result.
    for index, line in enumerate(lines):
        together = together and not (index and line.gap)
        current = passages[-1] if passages else None
        labels = line.labels if together or line.opens_with_label else []
        if labels and current:
            unlike = line.bullet != lines[0].bullet and lines[0].opens_with_label
            after_prose = not (current.band or current.items or together)
            apart = after_prose and not current.spends
            covered = labels[0].band == phrases.HIT and seen >= _SUCCESSES and (unlike or not line.bullet)
            repeated = any(label.band in seen for label in (labels[:1] if together else labels))
            if covered or repeated or (apart and unlike):
                doubts.append(Why.STRAY_RESULT.at("advice", line.text))
                passages.append(Passage([line.text], gap=line.gap))
                continue
            doubts += [Why.ODD_RESULT.at("result", line.text)] * apart
            if labels[0].start:
                _extend(passages, replace(line, text=line.text[: labels[0].start].strip()), joins=together)
        for label, end in zip(labels, [*(label.start for label in labels[1:]), len(line.text)], strict=False):
            written = line.text[label.start : label.end]
            passages.append(Passage([line.text[label.end : end].strip()], label.band, label=written))
            doubts += [Why.ODD_RESULT.at("result", line.text[label.start : end])] * (label.band in seen)
            seen.add(label.band)
        if labels:
            together = True
        elif current and current.band and not (current.lines[-1] or current.items) and not line.bullet:
            current.lines.append(line.text)
            together = True
        elif current and current.band and line.bullet and _is_shared(line, current, index > last_label):
            passages.append(Passage([], items=[line.text]))
        else:
            if {label.band for label in line.labels} - seen - {phrases.HIT}:
                doubts.append(Why.STRAY_RESULT.at("advice", line.text))
            follows = together and (index < last_label or (airy and last_label >= 0))
            _extend(passages, line, joins=follows and (index < last_label or not line.text.endswith(":")))
    return [each for each in passages if each.band], [each for each in passages if not each.band]


def _share_the_end(parts: Parts) -> None:
    """« Sur 7–9, garde 1. Dépense-la pour… » : what follows the last success may be about both."""
    successes = [each for each in parts.results if each.band in _SUCCESSES]
    if len(successes) != 2:
        return
    other, last = successes
    holds = mechanics.garde(other.text) and not other.spends
    for passage in [last] if last is parts.results[-1] else [last, parts.results[-1]]:
        said, elsewhere = phrases.sentences(passage.text), phrases.sentences(phrases.key(other.text))
        for index, sentence in enumerate(map(phrases.key, said[1:20]), 1):
            spends = mechanics.SPEND.search(sentence) and holds
            if sentence in elsewhere or not (spends or (passage is last and _ANY_SUCCESS.match(sentence))):
                continue
            end = Passage(
                [" ".join(said[index:])], "" if spends else phrases.HIT, passage.items, unsure=passage.unsure
            )
            passage.lines, passage.items = [" ".join(said[:index])], []
            (parts.advice if spends else parts.results).insert(0 if spends else len(parts.results), end)
            break
    said = phrases.sentences(last.text)
    longer = len(said) > len(phrases.sentences(other.text)) and last is parts.results[-1]
    if longer and mechanics.effects(said[-1]):
        parts.doubts.append(Why.RUNS_ON.at("result", said[-1], last.band))


def _is_shared(item: Line, result: Passage, after_all: bool) -> bool:
    """Whether a list stands apart from the result just above it."""
    if result.items and not item.gap:
        return False
    return after_all and result.lines[-1][-1:] not in ("", ":")


def _extend(passages: list[Passage], line: Line, *, joins: bool) -> None:
    current = passages[-1]
    if line.bullet:
        current.items.append(line.text)
        current.unsure |= line.unsure
    elif joins and current.band and not current.items and not mechanics.SPEND.match(line.key):
        current.lines.append(line.text)
    else:
        passages.append(Passage([line.text], gap=line.gap))
