"""The cards that tell of a page of the Carnet."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from django.utils.translation import gettext as _

from sheets.models.facts.base import CardKind, Facts
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sheets.models.card import Card


@dataclass(frozen=True, slots=True)
class PageCard(Facts):
    """It holds a copy of what it shows of its page, so that the journal never reads the Carnet."""

    # Why players no longer see it: the page was taken back, or removed.
    withdrawn: Literal["", "taken", "removed"] = ""
    # The ref of the one seat that it was withdrawn from. Without one, it was the table's.
    reader: int = 0

    def was_withdrawn_from(self, seat_ref: int) -> bool:
        return bool(self.withdrawn) and self.reader in (0, seat_ref)


@dataclass(frozen=True, slots=True)
class Note(PageCard):
    """A page that was written in the journal. The card's text is the whole of it."""

    kind = CardKind.NOTE

    def label(self, card: "Card") -> str:
        return _("Note")

    def title(self, card: "Card") -> str:
        return card.shown_text[:40] or self.label(card)


@dataclass(frozen=True, slots=True)
class Shown(PageCard):
    """The card's text is the page's first words."""

    name: str = ""
    picture: int = 0

    kind = CardKind.SHOWN
    topic = Topic.SHOWN

    def label(self, card: "Card") -> str:
        return _("Page reprise") if self.withdrawn else _("Page montrée")

    def title(self, card: "Card") -> str:
        return self.name

    def words(self, card: "Card") -> "Iterator[str]":
        yield from (self.label(card), self.name, card.text)
