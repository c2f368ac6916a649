from dataclasses import dataclass

from sheets.models import Card, CardKind
from sheets.models.wording import fill_question


@dataclass(frozen=True)
class ShownQuestion:
    index: int
    text: str
    blanks: tuple[str, ...]
    answer: str
    # A question asked before an échec stays on the card, though no answer is owed.
    owed: bool
    removable: bool
    # Asked in one tap, so its blanks are offered beneath it until the MC answers.
    fresh: bool


def questions_of(card: Card) -> list[ShownQuestion]:
    """A card's questions in the reader's language, with their blanks filled in."""
    if card.kind not in (CardKind.ROLL, CardKind.QUESTION) or not card.asked:
        return []
    move, rolled = card.move, card.kind == CardKind.ROLL
    owed = len(card.result.asked if rolled else card.asked)
    shown = []
    for index, asked in enumerate(card.asked[: max(owed, move.question_first)]):
        text, blanks = fill_question(card, asked)
        removable = rolled and index >= move.question_first and not asked.answer
        fresh = bool(blanks) and (removable or not rolled) and not (asked.answer or card.answered)
        shown.append(ShownQuestion(index, text, blanks, asked.answer, index < owed, removable, fresh))
    return shown
