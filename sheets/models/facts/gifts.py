"""Items and money that change hands."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.roll import Target
from sheets.models.facts.base import CardKind, Facts

if TYPE_CHECKING:
    from sheets.models.card import Card


def coins(count: int) -> str:
    return ngettext("%(count)s écu", "%(count)s écus", count) % {"count": count}


@dataclass(frozen=True, slots=True)
class Lot:
    """So many of one item. `into` is the row that got them, and `out_of` the one that had them, if any."""

    name: str
    quantity: int
    into: int
    out_of: int = 0
    # The giver's `Item.used`, which an undo gives back.
    used: int = 0
    # Whether the giver kept some. The name is then often a plural, so even one is counted.
    part: bool = False

    def __str__(self) -> str:
        if self.quantity > 1:
            return f"{self.name} ×{self.quantity}"
        return _("%(name)s (un exemplaire)") % {"name": self.name} if self.part else self.name

    @property
    def moved(self) -> bool:
        """Whether the row itself changed hands. No counter then says so."""
        return self.into == self.out_of


@dataclass(frozen=True, slots=True)
class Gift(Facts):
    """Its card's PJ is the giver or, for loot and for what comes from the pool, the receiver."""

    source: Literal["pj", "pool", "loot"]
    # None for the pool.
    to: Target | None = None
    lots: tuple[Lot, ...] = ()
    money: int = 0

    kind = CardKind.GIFT

    def label(self, card: "Card") -> str:
        return _("Butin") if self.source == "loot" else _("Don")

    def title(self, card: "Card") -> str:
        if self.source == "pool":
            wording = _("prend dans le pot commun : %(things)s")
        elif self.source == "loot":
            wording = _("reçoit : %(things)s") if self.to else _("Butin pour le pot commun : %(things)s")
        else:
            wording = _("donne à %(name)s : %(things)s") if self.to else _("met au pot commun : %(things)s")
        things = [*map(str, self.lots), *([coins(self.money)] if self.money else [])]
        return wording % {"name": self.to and self.to.name, "things": ", ".join(things)}

    def sentence(self, card: "Card") -> str:
        return f"{card.pj.name} {self.title(card)}" if card.pj else self.title(card)

    def signed_title(self, card: "Card") -> str:
        return self.sentence(card)

    def lines(self, card: "Card") -> list[str]:
        return [self.sentence(card)]

    def words(self, card: "Card") -> Iterator[str]:
        yield from (self.label(card), self.title(card))
