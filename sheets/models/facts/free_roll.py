from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from rules.dice import Die, parse_dice
from sheets.models.facts.base import CardKind, Facts

if TYPE_CHECKING:
    from sheets.models.card import Card


@dataclass(frozen=True, slots=True)
class FreeRoll(Facts):
    """Any formula, rolled for no effect. The card's text says what for."""

    formula: str
    faces: tuple[int, ...]

    kind = CardKind.FREE_ROLL

    @property
    def dice(self) -> tuple[Die, ...]:
        return parse_dice(self.formula).read(self.faces)

    @property
    def total(self) -> int:
        return parse_dice(self.formula).total(self.faces)

    def label(self, card: "Card") -> str:
        return _("Jet libre")

    def words(self, card: "Card") -> Iterator[str]:
        yield from (self.label(card), card.text, self.formula, str(self.total))

    def is_played(self, card: "Card") -> bool:
        return True
