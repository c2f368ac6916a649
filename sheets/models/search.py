"""Finding cards by what they say, in the reader's language."""

import re
from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import get_language

from rules.bands import Band
from rules.moves import Move
from rules.result import outcome_of
from rules.text import fold
from sheets.models.campaign import row_models
from sheets.models.counters import counter_names
from sheets.models.library import MoveRevision
from sheets.models.pj import PJ
from sheets.models.table import Table

MOST_WORDS = 12
# A word, without the punctuation around it.
_WORD = re.compile(r"\w(?:\S*\w)?")
# SQLite refuses a condition of more than 1,000 terms.
_MOST_COUNTERS = 60


def search_words(text: str) -> list[str]:
    return (_WORD.findall(fold(text)) or fold(text).split())[:MOST_WORDS]


def saying(table: Table, played: Sequence[MoveRevision], text: str) -> Q:
    """The cards that hold every word. Moves and names are looked up now, since no card stores a copy."""
    words = search_words(text)
    if not words:
        return Q()
    column = "search_en" if get_language() == "en" else "search_fr"
    moves = {revision.pk: _move_words(revision.move) for revision in played}
    rows = [
        (row, fold(" ".join(getattr(row, field) for field in model.searched)))
        for model in row_models()
        if model.searched
        for row in table.all(model)
    ]
    every = Q()
    for word in words:
        found = Q(**{f"{column}__contains": word})
        found |= Q(revision__in=[pk for pk, said in moves.items() if word in said[""]])
        for band in Band:
            found |= Q(
                band=band.value, revision__in=[pk for pk, said in moves.items() if word in said[band.value]]
            )
        named = [row for row, name in rows if word in name]
        found |= Q(pj__in=[row for row in named if isinstance(row, PJ)])
        if counters := [name for row in named if not isinstance(row, PJ) for name in counter_names(row)]:
            found |= Q(applied__has_any_keys=counters[:_MOST_COUNTERS])
        every &= found
    return every


def _move_words(move: Move) -> dict[str, str]:
    """What its cards say in each band and, under "", whatever the dice."""
    said = {band.value: outcome_of(move, band.value).text.get(get_language()) for band in Band}
    return {key: fold(text) for key, text in {"": f"{move.name} {move.gloss}", **said}.items()}
