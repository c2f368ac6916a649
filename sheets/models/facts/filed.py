"""How a roll or a garde's question stands on pages of the Carnet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sheets.models.mentions import name_key
from sheets.models.seat import Seat


@dataclass(frozen=True, slots=True)
class Filing:
    """One page that a card stands on. It has a copy of what the card shows, so the journal reads no page."""

    ref: int
    name: str
    # What the card called it at first, and the folded names that stand for it in its subject and blanks.
    typed: str = ""
    keys: tuple[str, ...] = ()
    # It was put there whole, by the MC or with the garde that paid for it.
    whole: bool = False
    # Who knows the page: the table, or these seats. Nobody does while it is removed.
    revealed: bool = False
    readers: tuple[int, ...] = ()
    removed: bool = False

    def visible_to(self, seat: Seat) -> bool:
        return not self.removed and (seat.is_mc or self.revealed or seat.ref in self.readers)

    def named_in(self, words: Iterable[str]) -> bool:
        return any(name_key(each) in self.keys for each in words if each)

    def place_in(self, words: Sequence[str]) -> int:
        return next((place for place, each in enumerate(words) if self.named_in([each])), len(words))

    def covers(self, subject: str) -> bool:
        """Whether the whole of a card with that subject is about the page, and not just one question."""
        return self.whole or self.named_in([subject])
