"""The card that brings a scene on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from sheets.models.facts.base import CardKind, Facts

if TYPE_CHECKING:
    from sheets.models.card import Card


@dataclass(frozen=True, slots=True)
class SceneChange(Facts):
    """Scenes are named by ref, with 0 for none. The last three are what an undo takes back."""

    scene: int = 0
    name: str = ""
    previous: int = 0
    first_time: bool = False
    # The adversaries and clocks that it revealed, and the page that it made known.
    entered: tuple[int, ...] = ()
    told_place: int = 0

    kind = CardKind.SCENE

    def label(self, card: "Card") -> str:
        return _("Nouvelle scène") if self.scene else _("Fin de la scène")

    def title(self, card: "Card") -> str:
        return self.name or self.label(card)

    def words(self, card: "Card") -> Iterator[str]:
        yield from (self.label(card), self.name)
