from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from rules.roll import Asked, Roll
from rules.subjects import takes_promise
from sheets.models import roll_words
from sheets.models.facts.base import CardKind, Facts
from sheets.models.facts.filed import Filing
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.card import Card


def _known_pages(card: "Card") -> list[str]:
    """Whoever sees a card searches the same words, so these name no page that is hidden from anyone."""
    return [each.name for each in card.filings if each.revealed and not each.removed]


@dataclass(frozen=True, slots=True)
class Rolled(Roll, Facts):
    promise: str = ""
    # What its player tells of it, in plain text.
    narration: str = ""
    # By the ref of their page.
    filed: dict[str, Filing] = field(default_factory=dict)

    kind = CardKind.ROLL
    pending_topic = Topic.UNFINISHED

    def label(self, card: "Card") -> str:
        return card.move.name

    def words(self, card: "Card") -> Iterator[str]:
        result = card.result
        yield from (roll_words.headline(result), self.subject, self.fate, card.narration)
        yield self.promise if takes_promise(result) else ""
        yield from _known_pages(card)
        yield from (each.name for each in (self.weapon, self.gear, self.target) if each)
        yield from (term.label for term in roll_words.terms(self))
        yield from (each.name for each in (self.weapon.marqueurs if self.weapon else ()))
        yield from roll_words.effect_hints(card, result.effects)
        yield from (option.text.get(get_language()) for option in result.chosen)
        yield from (state for _name, state in roll_words.nae_tests(result))
        yield str(self.total) if result.band else result.outcome.text.get(get_language())
        if result.damage:
            total = result.damage.total
            yield ngettext("%(counter)s dommage", "%(counter)s dommages", 2) % {"counter": total}

    def questions(self, card: "Card") -> tuple[Asked, ...]:
        return card.result.asked

    def state_of(self, card: "Card") -> dict[str, Any]:
        result = card.result
        return {
            "damage": result.damage.total if result.damage else None,
            "open": result.open,
            "pending": result.pending,
            "owed": result.nae_owed or result.death_due,
            "awaits_mc": result.calls_mc and not card.answered,
        }

    def is_played(self, card: "Card") -> bool:
        return True


@dataclass(frozen=True, slots=True)
class GardeQuestion(Facts):
    asked: tuple[Asked, ...]
    subject: str = ""
    filed: dict[str, Filing] = field(default_factory=dict)

    kind = CardKind.QUESTION

    def label(self, card: "Card") -> str:
        return _("Garde : %(move)s") % {"move": card.move.name}

    def title(self, card: "Card") -> str:
        return _("question de garde")

    def words(self, card: "Card") -> Iterator[str]:
        yield from (_("1 garde dépensée"), self.subject, *_known_pages(card))

    def questions(self, card: "Card") -> tuple[Asked, ...]:
        return self.asked

    def state_of(self, card: "Card") -> dict[str, Any]:
        return {"awaits_mc": not (card.answered or self.asked[0].answer)}

    def is_played(self, card: "Card") -> bool:
        return True
