from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

from django.db import models

from rules.roll import Asked
from sheets.models.topics import Topic
from sheets.models.wording import change_lines

if TYPE_CHECKING:
    from sheets.models.card import Card


class CardKind(models.TextChoices):
    ROLL = "roll"
    FREE_ROLL = "free-roll"
    HARM = "harm"
    CHANGE = "change"
    GIFT = "gift"
    QUESTION = "question"
    REQUEST = "request"
    SESSION_END = "session-end"
    NOTE = "note"
    POST = "post"
    SHOWN = "shown"
    SCENE = "scene"
    EVENT = "event"


class Facts:
    """A kind of card. Its words are in the active language."""

    __slots__ = ()

    kind: ClassVar[CardKind]
    # The topic that lists such cards while they are pending, and the one that lists them all.
    pending_topic: ClassVar[Topic | None] = None
    topic: ClassVar[Topic | None] = None

    def label(self, card: "Card") -> str:
        """What sort of card it is."""
        raise NotImplementedError

    def title(self, card: "Card") -> str:
        """What tells it from the others, without its PJ's name."""
        return self.label(card)

    def signed_title(self, card: "Card") -> str:
        """With its PJ's name."""
        return f"{card.pj.name} · {self.title(card)}" if card.pj else self.title(card)

    def lines(self, card: "Card") -> list[str]:
        """What it did to the counters."""
        return change_lines(card)

    def words(self, card: "Card") -> Iterator[str]:
        """What it says, for the search. The words of its Move are looked up when searching."""
        yield from (self.label(card), card.shown_text, *self.lines(card))

    def questions(self, card: "Card") -> tuple[Asked, ...]:
        """Those that are owed an answer."""
        return ()

    def state_of(self, card: "Card") -> dict[str, Any]:
        """While it stands, the columns that say what is left to do: see `Card`."""
        return {}

    def is_played(self, card: "Card") -> bool:
        """Whether it is its PJ's own doing, which their player may undo whoever tapped it."""
        return False
