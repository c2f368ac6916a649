"""A summary that was started from the draft quotes posts, notes and narration. It must not outlive them."""

import re

from sheets import limits
from sheets.actions.write import Write
from sheets.models import Card, Chapter
from sheets.models.facts import Note, Post
from sheets.models.mentions import excerpt
from sheets.models.moments import LONGEST_QUOTE
from sheets.models.recap import as_markdown


def requote(write: Write, card: Card, before: str, after: str) -> None:
    """Only where they still stand as the draft put them: what its writer reworded is that writer's own."""
    if not card.shown:
        return
    if card.is_roll:
        start, end = r" [«“]\s?", r"\s?[»”]"
    else:
        is_post = isinstance(card.facts, Post)
        before, after = (excerpt(each, LONGEST_QUOTE, post=is_post) for each in (before, after))
        start, end = f"^- (?:{_before_its_words(card)})", r"$\n?"
    if not before:
        return
    quoted = re.compile(f"({start}){drafted(before)}({end})", re.MULTILINE)
    for chapter in write.find(Chapter, session=card.session):
        summary = _put(quoted, _within_a_line(after), chapter.summary)
        if len(summary) > limits.PROSE:
            summary = _put(quoted, "", chapter.summary)
        rewrite_summary(write, chapter, summary)


def drafted(words: str) -> str:
    """A pattern for these words in a draft, with or without backslashes."""
    line = " ".join(words.split())
    return "".join(re.escape(each) if each.isalnum() else rf"\\?{re.escape(each)}" for each in line)


def rewrite_summary(write: Write, chapter: Chapter, summary: str) -> None:
    if summary != chapter.summary:
        write.rewrite(chapter, summary=summary.strip("\n"))


def unquote(write: Write, card: Card) -> None:
    """Call it while the table can still read this note or this roll."""
    if card.is_roll:
        requote(write, card, card.narration, "")
    elif isinstance(card.facts, Note):
        requote(write, card, card.text, "")


def _before_its_words(card: Card) -> str:
    if isinstance(card.facts, Note):
        # Among the facts, a pinned one has no speaker.
        return r"MC\s?: |"
    speaker = None if card.facts_of(Post).by_mc else card.pj or card.seat
    return drafted(speaker.name if speaker else "MC") + r"\s?: "


def _put(quoted: re.Pattern[str], words: str, summary: str) -> str:
    """With no words, their quotation marks or their whole line go too."""
    return quoted.sub(lambda found: words and found[1] + words + found[2], summary)


def _within_a_line(text: str) -> str:
    """Some marks are escaped only at the start of a line."""
    return as_markdown(f"a {text}")[len("a ") :]
