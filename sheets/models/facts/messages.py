"""The cards that only say something."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.damage import OfTwo
from sheets.models.facts.base import CardKind, Facts
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.card import Card

# Each event's label, and its sentence.
_EVENTS = {
    "created": (gettext_lazy("Campagne créée"), gettext_lazy("La campagne « %(name)s » commence.")),
    "joined": (gettext_lazy("Arrivée à la table"), gettext_lazy("%(name)s prend place à la table.")),
    "pj": (gettext_lazy("Nouveau PJ"), gettext_lazy("%(name)s entre dans l’histoire.")),
    "revealed": (gettext_lazy("Montré à la table"), gettext_lazy("Le MC montre : %(name)s.")),
    "paused": (gettext_lazy("Pause"), gettext_lazy("Carte X : la table est en pause.")),
    "resumed": (gettext_lazy("Reprise"), gettext_lazy("La partie reprend.")),
    "house-rules": (gettext_lazy("Règles maison"), gettext_lazy("Les règles maison ont changé.")),
    "seat": (gettext_lazy("Changement de mains"), gettext_lazy("Un PJ change de mains : %(name)s.")),
    "still-named": (
        gettext_lazy("Nom resté dans un résumé"),
        gettext_lazy(
            "Un résumé nomme encore %(name)s, et toute la table le lit. Retouche-le dans la Chronique."
        ),
    ),
    "theory": (gettext_lazy("Théorie"), gettext_lazy("Nouvelle théorie sur « %(name)s ».")),
    "scribe": (gettext_lazy("Résumé confié"), gettext_lazy("Le MC confie la plume pour la séance %(name)s.")),
    "discord": ("Discord", gettext_lazy("Discord n’accepte plus les messages de la table.")),
}


@dataclass(frozen=True, slots=True)
class Request(Facts):
    """The MC asks for a roll or, with no Move, « Que fais-tu ? »."""

    attribute: str = ""
    penalty: bool = False
    secret: bool = False
    state: Literal["waiting", "done", "declined"] = "waiting"
    of_two: OfTwo = ""

    kind = CardKind.REQUEST
    pending_topic = Topic.REQUESTS

    def label(self, card: "Card") -> str:
        return _("Demande : %(move)s") % {"move": card.move.name} if card.revision else _("Que fais-tu ?")

    def title(self, card: "Card") -> str:
        return card.move.name if card.revision else card.text[:40] or self.label(card)

    def words(self, card: "Card") -> Iterator[str]:
        yield from (self.label(card), card.text, self.attribute)
        yield _("déclinée") if self.state == "declined" else ""

    def state_of(self, card: "Card") -> dict[str, Any]:
        return {"pending": self.state == "waiting"}


@dataclass(frozen=True, slots=True)
class Event(Facts):
    what: Literal[
        "created",
        "joined",
        "pj",
        "revealed",
        "paused",
        "resumed",
        "house-rules",
        "seat",
        "discord",
        "still-named",
        "theory",
        "scribe",
    ]
    name: str = ""
    # The numbers that a PJ started with.
    start: dict[str, int] = field(default_factory=dict)
    # The adversary or clock that was revealed, and the cards that lost its name when it was hidden again.
    about: int = 0
    withdrawn: tuple[int, ...] = ()

    kind = CardKind.EVENT

    def label(self, card: "Card") -> str:
        return str(_EVENTS[self.what][0])

    def title(self, card: "Card") -> str:
        if self.what == "revealed" and not card.shown:
            return _("Le MC ne montre plus : %(name)s.") % {"name": self.name}
        return str(_EVENTS[self.what][1]) % {"name": self.name}

    def words(self, card: "Card") -> Iterator[str]:
        yield self.title(card)
