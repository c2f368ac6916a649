"""What a Move is about: someone or something to learn of, and what was promised to them."""

from rules.bands import Band
from rules.moves import BLANK, Kind, Move
from rules.result import Result

_BARGAIN = "negocier"
_RECALL = "gamberger"


def has_subject(move: Move) -> bool:
    """The subject of a Move that finds an item is only that item's name."""
    if move.ends_session or move.can(Kind.ITEM):
        return False
    return bool(move.subject or move.questions) or move.id in (_BARGAIN, _RECALL)


def names_subject_in_blanks(move: Move) -> bool:
    return move.question_first and all(question.blanks for question in move.questions)


def is_about_a_person(move: Move) -> bool:
    return move.id == _BARGAIN or (bool(move.subject) and move.can(Kind.GARDE))


def takes_promise(result: Result) -> bool:
    return result.move.id == _BARGAIN and result.band not in (None, Band.MISS)


def blank_names(question: str) -> list[str]:
    """Each blank is called by the words that lead up to it, or by the whole question if it comes first."""
    parts = question.split(BLANK)
    names = ["…".join(parts[:end]).rstrip() + "…" for end in range(1, len(parts))]
    return ["…".join(parts) if name == "…" else name for name in names]
