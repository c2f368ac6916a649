"""What someone writes in the journal, of their own accord or in reply to a card."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext as _

from sheets.models.facts.base import CardKind, Facts
from sheets.models.facts.filed import Filing

if TYPE_CHECKING:
    from sheets.models.card import Card

# A prompt is « Que fais-tu ? ». The last two are posts.
Replies = Literal["", "note", "prompt", "request", "roll", "mc", "player"]


@dataclass(frozen=True, slots=True)
class Post(Facts):
    """The card's text is its Markdown, as a reader who knows no page has it. Withdrawing it erases it."""

    by_mc: bool = False
    # The ref of the card that it replies to, and what that is. It quotes nothing, which might be withdrawn.
    reply_to: int = 0
    replies: Replies = ""
    # Who had signed it, if it is a player's post.
    replies_to_name: str = ""
    # The text as it was typed, if it has mentions, and by ref the pages that they stand for.
    typed: str = ""
    mentioned: dict[str, Filing] = field(default_factory=dict)
    # Who last changed its words.
    edited: Literal["", "author", "mc"] = ""

    kind = CardKind.POST

    @property
    def in_reply(self) -> str:
        if self.replies_to_name:
            return _("en réponse à %(name)s") % {"name": self.replies_to_name}
        return {
            "note": _("en réponse à une note"),
            "prompt": _("en réponse à « Que fais-tu ? »"),
            "request": _("en réponse à une demande"),
            "roll": _("en réponse au MC, sur un jet"),
            "mc": _("en réponse au MC"),
            "player": _("en réponse à un message"),
        }[self.replies or "player"]

    def label(self, card: "Card") -> str:
        if card.undone:
            return _("Message retiré")
        return _("Message du MC") if self.by_mc else _("Message")

    def words(self, card: "Card") -> Iterator[str]:
        yield from (self.label(card), card.text)

    def state_of(self, card: "Card") -> dict[str, Any]:
        return {"awaits_mc": not (self.by_mc or card.answered)}
