"""A summary that was started from the draft quotes posts, notes and narration. It must not outlive them."""

import re

from sheets import limits
from sheets.actions.write import Write
from sheets.models import Card, Chapter
from sheets.models.facts import Note, Post
from sheets.models.mentions import excerpt
from sheets.models.moments import LONGEST_QUOTE
from sheets.models.recap import as_markdown

_GONE = "…"


def requote(write: Write, card: Card, before: str, after: str) -> None:
    """Only where they still stand as the draft put them: what its writer reworded is that writer's own."""
    if not card.shown:
        return
    if card.is_roll:
        start, end = r"[«“]\s?", r"\s?[»”]"
    else:
        before, after = (excerpt(each, LONGEST_QUOTE) for each in (before, after))
        start, end = _before_its_words(card), "$"
    if not before:
        return
    quoted = re.compile(f"({start}){re.escape(_within_a_line(before))}(?={end})", re.MULTILINE)
    for chapter in write.find(Chapter, session=card.session):
        size, words = chapter.size, _within_a_line(after) or _GONE
        summary = _put(quoted, words, chapter.summary)
        if len(summary) > limits.PROSE:
            summary = _put(quoted, _GONE, chapter.summary)
        write.set(chapter, summary=summary)
        write.set(chapter, **chapter.derived())
        write.grow(chapter.size - size)


def unquote(write: Write, card: Card) -> None:
    """Call it while the table can still read this note or this roll."""
    if card.is_roll:
        requote(write, card, card.narration, "")
    elif isinstance(card.facts, Note):
        requote(write, card, card.text, "")


def _before_its_words(card: Card) -> str:
    if isinstance(card.facts, Note):
        # Among the facts, a pinned one has no speaker.
        return r"MC\s?: |^- "
    speaker = None if card.facts_of(Post).by_mc else card.pj or card.seat
    return re.escape(as_markdown(speaker.name) if speaker else "MC") + r"\s?: "


def _put(quoted: re.Pattern[str], words: str, summary: str) -> str:
    return quoted.sub(lambda found: found[1] + words, summary)


def _within_a_line(text: str) -> str:
    """Some marks are escaped only at the start of a line."""
    return as_markdown(f"_ {text}")[len(r"\_ ") :]
