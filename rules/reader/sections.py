"""Telling where each Move starts.

A title that a trigger or a roll follows is sure. Any other counts only if it is laid out like the sure
ones, which is what tells a Move with no roll from a chapter's heading or a subtitle in the advice.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.move_data import MAX_NAME
from rules.reader import phrases
from rules.reader.evidence import Doubt, Why
from rules.reader.lines import Line
from rules.reader.titles import Title, candidates, name_in
from rules.text import fold

LOOK_AHEAD = 30


@dataclass
class Section:
    name: str
    attributes: tuple[str, ...] = ()
    body: list[Line] = field(default_factory=list)
    preamble: list[Line] = field(default_factory=list)
    titled: bool = True
    row: int = 0
    doubts: list[Doubt] = field(default_factory=list)


def split(lines: list[Line]) -> tuple[list[Section], list[str]]:
    """The Moves, and the lines set aside: headings and a table of contents."""
    possible = {
        index: title for index, title in candidates(lines).items() if lines[index].starts is not False
    }
    titles, unsure = _confirmed(lines, possible)
    names = {fold(title.name) for title in titles.values()}
    sections = [Section("", titled=False)]
    aside: list[str] = []
    for index, line in enumerate(lines):
        if line.starts:
            sections.append(_opened(line, possible.get(index)))
        elif title := titles.get(index):
            sections.append(_opened(line, title))
            sections[-1].doubts += [Why.MAYBE_NO_TITLE.at("name", line.text)] * (index in unsure)
        elif titles and _is_signpost(
            line, names, at_top=len(sections) == 1, before_title=index + 1 in titles
        ):
            aside.append(line.text)
        else:
            sections[-1].body.append(line)
            item = line.unsure and line.bullet and line.text[-1] != "." and line.starts is None
            sections[-1].doubts += [Why.MAYBE_A_TITLE.at("name", line.text)] * bool(index in unsure or item)
    top, *found = (part for section in sections for part in _split_untitled(section, alone=not titles))
    if found:
        found[0].preamble = top.body
        found[0].doubts += top.doubts
    return found, aside


def _opened(line: Line, title: Title | None) -> Section:
    if title:
        return Section(title.name, title.attributes, [title.rest] if title.rest else [], row=line.row)
    name, codes = name_in(line.text)
    one_sentence = len(phrases.sentences(name)) == 1 and not (line.opens_with_trigger or line.labels)
    if 0 < len(name.split()) <= 10 and len(name) <= MAX_NAME and one_sentence:
        return Section(name, codes, row=line.row)
    return _untitled([replace(line, bullet="")])


def _confirmed(lines: list[Line], titles: dict[int, Title]) -> tuple[dict[int, Title], set[int]]:
    """The titles of Moves, and the lines for which that was a close call, either way."""
    bodies = {index: _opening(index, lines, titles) for index in titles}
    rolling = {index for index, body in bodies.items() if _rolls(body) and _may_be_sure(titles[index])}
    spoken = {index for index, body in bodies.items() if _speaks_to_a_player(body)}
    sure = _without_asides(rolling | {i for i in spoken if not titles[i].names_a_chapter}, rolling, titles)
    styles = {titles[i].style for i in sure if not titles[i].level or i in rolling or not rolling}
    if not styles:
        possible = [title for i, title in titles.items() if bodies[i] and not title.names_a_chapter]
        usual = Counter(title.style for title in [each for each in possible if not each.rest] or possible)
        # With nothing to go by, a paste most likely opens with a title.
        opening = possible and possible[0] is titles.get(0) and not possible[0].level
        styles = {titles[0].style} if opening else {style for style, _ in usual.most_common(1)}
    spaced = len(sure) > 1 and all(lines[index].gap or lines[index - 1].bullet for index in sure)
    last = {fold(title.name): index for index, title in titles.items() if bodies[index]}
    following = dict(zip(titles, list(titles.values())[1:], strict=False))
    confirmed, unsure, after_a_roll = {}, set(), False
    for index, title in titles.items():
        line, body, plain = lines[index], bodies[index], title.style.startswith(("plain", "run-in"))
        stacked = index - 1 in titles and not bodies[index - 1]
        if index in sure:
            after_a_roll = index in rolling
            below = following.get(index)
            accepted = title.style in styles or not (below and below.level > title.level)
            close = not accepted or (index not in rolling and (line.unsure or title.style not in styles))
        elif body:
            # The last entry of a table of contents has the introduction under it.
            listed = stacked and last[fold(title.name)] > index
            placed = line.gap or not spaced or bool(title.level or line.bullet or lines[index - 1].bullet)
            accepted = title.style in styles and placed and not (title.names_a_chapter or listed)
            addressed = body[0].opens_a_move or phrases.YOU.search(body[0].key)
            if accepted:
                # With no markup, a subtitle in a roll's advice looks just like a Move with no trigger.
                subtitle = after_a_roll and not (title.rest or title.level or body[0].opens_a_move)
                close = line.unsure or not addressed or (plain and stacked) or subtitle
            else:
                shares = title.rest and (line.bullet or not addressed or len(title.name.split()) > 3)
                close = index in spoken or not (shares or title.names_a_chapter or listed or title.level)
        else:
            continue
        if accepted:
            confirmed[index] = title
        if close:
            unsure.add(index)
    return confirmed, unsure


def _opening(index: int, lines: list[Line], titles: dict[int, Title]) -> list[Line]:
    """The first lines under a title, as far as the next one that could rival it."""
    title = titles[index]
    body = [title.rest] if title.rest else []
    for place in range(index + 1, min(index + LOOK_AHEAD, len(lines))):
        if other := titles.get(place):
            opens = other.rest or (lines[place + 1] if place + 1 < len(lines) else None)
            weightier = bool(other.level) or not (other.rest or title.level or title.style == "bold")
            if other.style == title.style or weightier or (opens and opens.opens_with_trigger):
                break
        body.append(lines[place])
    return body


def _may_be_sure(title: Title) -> bool:
    """« En force : lance SOL » has results below it too, so a title that shares its line needs more."""
    return title.rest is None or title.rest.opens_with_trigger or bool(title.attributes)


def _without_asides(sure: set[int], rolling: set[int], titles: dict[int, Title]) -> set[int]:
    """Where titles have their own line, « Cas particulier : quand tu… » is part of a Move, not another."""
    counts = Counter(titles[index].style for index in sure)
    own_line = sum(1 for index in sure if not titles[index].rest)
    kept = set()
    for index in sure:
        title, above = titles[index], titles.get(index - 1)
        if title.rest and counts[title.style] == 1 and above and not (above.rest or above.names_a_chapter):
            kept.add(index - 1)
        elif not title.rest or index in rolling or counts[title.style] > own_line:
            kept.add(index)
    return kept


def _speaks_to_a_player(body: list[Line]) -> bool:
    said = (
        line for line in body if not (phrases.PREREQUISITE.match(line.key) or phrases.RUBRIC.match(line.key))
    )
    first = next(said, None)
    return first is not None and first.opens_with_trigger and bool(phrases.YOU.search(first.key))


def _rolls(body: list[Line]) -> bool:
    """Whether these lines open a Move, then give results."""
    first = next((index for index, line in enumerate(body) if line.labels), None)
    if first is None:
        return False
    opening = body[: first + 1]
    several = sum(len(line.labels) for line in body) > 1
    return any(line.rolled is not None for line in opening) or (several and _speaks_to_a_player(opening))


def _is_signpost(line: Line, names: set[str], *, at_top: bool, before_title: bool) -> bool:
    """A heading with nothing under it, or an entry in a table of contents."""
    if len(line.text) > MAX_NAME or line.opens_with_label or line.opens_with_trigger:
        return False
    bare = line.text[-1] not in ".!?…,;" and len(line.text.split()) <= 10
    if at_top:
        named = fold(name_in(line.text.rstrip("0123456789 "))[0]) in names
        return named or (bare and line.rolled is None and not line.bullet)
    heading = line.level or (line.gap and not line.bullet and phrases.CHAPTER.search(line.key))
    return bool(bare and before_title and heading)


def _split_untitled(section: Section, *, alone: bool) -> list[Section]:
    """A Move may have no title: a new trigger with its own roll and results starts one all the same."""
    body = section.body
    triggers = [i for i, line in enumerate(body) if line.opens_with_trigger and not line.opens_with_label]
    ends = [*triggers[1:], len(body)]
    starts = [start for start, end in zip(triggers, ends, strict=False) if _rolls(body[start:end])]
    if section.titled:
        first_result = next((index for index, line in enumerate(body) if line.labels), len(body))
        starts = [start for start in starts if start > first_result and body[start].rolled is not None]
    elif not starts and alone and (_speaks_to_a_player(body) or _rolls(body)):
        starts = [0]
    starts = [start for start in starts if body[start].starts is not False]
    parts = [replace(section, body=body[: starts[0]] if starts else body)]
    return parts + [_untitled(body[start:end]) for start, end in pairwise([*starts, len(body)])]


def _untitled(body: list[Line]) -> Section:
    line = body[0]
    stressed = line.bold if line.bold and not phrases.opens_with_label(phrases.key(line.bold)) else ""
    clause = stressed or re.split(r"[,.:;]", line.text[:MAX_NAME])[0]
    words = re.sub(r"(?i)^(?:quand|lorsque|when(?:ever)?) (?:(?:tu|vous|you) )?", "", clause).split()
    name = " ".join(words[:8]) or line.text
    name = (name[0].upper() + name[1:])[:MAX_NAME]
    return Section(name, body=body, titled=False, row=line.row, doubts=[Why.UNTITLED.at("name", line.text)])
