"""Moves from the text of a book or a wiki.

The steps, a module each: `lines` takes the markup off, `cards`, `wrapping` and `lists` rebuild paragraphs,
`titles` and `sections` find where Moves start, `parts` sorts each one's lines, `results` reads them with
`mechanics` and `clauses`, and `drafts` makes the Move, with the `evidence` for it.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.errors import RulesError
from rules.moves import Move
from rules.reader.adapting import absorb, map_attributes, reword, suggest_attribute
from rules.reader.cards import without_cards
from rules.reader.drafts import Draft, draft
from rules.reader.evidence import Doubt, Finding, Place, Whom, accept
from rules.reader.lines import read_lines
from rules.reader.lists import with_bullets
from rules.reader.phrases import englishness
from rules.reader.sections import split
from rules.reader.wrapping import unwrap
from rules.text import fold

__all__ = [
    "MAX_BYTES",
    "Doubt",
    "Draft",
    "Finding",
    "Place",
    "Reading",
    "Whom",
    "absorb",
    "accept",
    "map_attributes",
    "read",
    "read_moves",
    "reword",
    "slug",
    "suggest_attribute",
]

MAX_BYTES = 500_000


@dataclass(frozen=True, slots=True)
class Reading:
    drafts: tuple[Draft, ...]
    # Not sentences, and in no Move: a table of contents, headings with nothing under them, page numbers.
    set_aside: tuple[str, ...]

    @property
    def unknown_attributes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(code for each in self.drafts for code in each.unknown_attributes))


def read_moves(text: str) -> list[Move]:
    """The Moves of a pasted text.

    Another game's attribute stays in `attributes`, in capitals. `load_move` refuses such a Move, so it
    cannot be stored or played until `map_attributes` has replaced it.
    """
    return [each.move for each in read(text).drafts]


def read(text: str, *, cuts: Collection[int] = (), joins: Collection[int] = ()) -> Reading:
    """A Move starts at each line of `cuts`, and at none of `joins`. Lines count from 0."""
    if not isinstance(text, str):
        raise RulesError("Colle du texte.", "Paste some text.")
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise RulesError(
            "Ce texte dépasse 500 ko. Colle-le en plusieurs fois.",
            "This text is over 500 kB. Paste it in parts.",
        )
    lines, furniture = read_lines(text)
    said = dict.fromkeys(joins, False) | dict.fromkeys(cuts, True)
    lines = [replace(line, starts=said.pop(line.row)) if line.row in said else line for line in lines]
    sections, headings = split(with_bullets(unwrap(without_cards(lines))))
    if not sections:
        raise RulesError(
            "Je ne trouve aucun Move. Mets son nom seul sur une ligne, puis son texte en dessous.",
            "I cannot find a Move. Put its name on a line of its own, and its text below.",
        )
    leanings = [sum(englishness(line.key) for line in section.body) for section in sections]
    overall = sum(leanings)
    taken: Counter[str] = Counter()
    drafts = []
    for section, leaning in zip(sections, leanings, strict=True):
        stem = slug(section.name)
        taken[stem] += 1
        # A slug never holds two dashes in a row, so this cannot be another name's.
        move_id = stem if taken[stem] == 1 else f"{stem}--{taken[stem]}"
        drafts.append(draft(section, move_id, english=(leaning or overall) > 0))
    return Reading(tuple(drafts), (*furniture, *headings))


def slug(name: str) -> str:
    """An id for a Move of that name, with room left for a number."""
    return "-".join(re.findall(r"[a-z0-9]+", fold(name)))[:50].rstrip("-") or "move"
