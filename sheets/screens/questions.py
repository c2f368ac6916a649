from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.moves import BLANK
from sheets.models import Card, CardKind


@dataclass(frozen=True)
class ShownQuestion:
    index: int
    text: str
    blanks: tuple[str, ...]
    answer: str
    # A question asked before an échec stays on the card, though no answer is owed.
    owed: bool
    removable: bool


def questions_of(card: Card) -> list[ShownQuestion]:
    """A card's questions in the reader's language, with their blanks filled in."""
    if card.kind not in (CardKind.ROLL, CardKind.QUESTION) or not card.asked:
        return []
    move, rolled = card.move, card.kind == CardKind.ROLL
    owed = len(card.result.asked if rolled else card.asked)
    shown = []
    for index, asked in enumerate(card.asked[: max(owed, move.question_first)]):
        question = move.question(asked.question)
        first, *rest = (question.text.get(get_language()) if question else _("Garde dépensée")).split(BLANK)
        blanks = (*asked.blanks, *[""] * len(rest))[: len(rest)]
        text = first + "".join((blank or "…") + after for blank, after in zip(blanks, rest, strict=True))
        removable = rolled and index >= move.question_first and not asked.answer
        shown.append(ShownQuestion(index, text, blanks, asked.answer, index < owed, removable))
    return shown
