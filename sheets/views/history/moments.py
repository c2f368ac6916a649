"""What a card is worth telling again, in a line."""

from dataclasses import dataclass
from enum import IntEnum

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from rules.bands import Band, band
from sheets.models import Card
from sheets.models.counters import Counter
from sheets.models.facts import Change, Event, Gift, Note, SceneChange
from sheets.models.roll_words import headline
from sheets.models.wording import questions_of


class Weight(IntEnum):
    """When a game session has too many moments, the lightest go first."""

    COLOUR = 0
    TURN = 1
    LIFE = 2


@dataclass(frozen=True)
class Moment:
    weight: Weight
    text: str


def moment_of(card: Card) -> Moment | None:
    if isinstance(card.facts, Event) and card.facts.what == "revealed":
        return Moment(Weight.COLOUR, _("Entrée en scène : %(name)s.") % {"name": card.facts.name})
    if isinstance(card.facts, SceneChange) and card.facts.name:
        return Moment(Weight.TURN, _("Nouvelle scène : %(name)s.") % {"name": card.facts.name})
    if isinstance(card.facts, Gift):
        weight = Weight.TURN if card.facts.source == "loot" else Weight.COLOUR
        # Who took what from the pool is bookkeeping.
        return None if card.facts.source == "pool" else Moment(weight, f"{card.facts.sentence(card)}.")
    if card.pj is None:
        return None
    name = {"name": card.pj.name}
    changes = card.moved
    death, wound = (changes.get(Counter.of(card.pj, field)) for field in ("dead", "pv"))
    if death and death.delta:
        line = (_("%(name)s meurt.") if death.after else _("%(name)s revient à la vie.")) % name
        return Moment(Weight.LIFE, f"{_told(card)} {line}" if card.band else line)
    if wound and wound.delta and not wound.after:
        return Moment(Weight.LIFE, _("%(name)s tombe à 0 PV.") % name)
    if card.facts == Change("xp") and card.text:
        return Moment(
            Weight.TURN, _("%(name)s progresse : %(label)s.") % {**name, "label": card.text.rstrip(".")}
        )
    return _rolled(card) if card.band else None


def arrivals(cards: list[Card]) -> list[Moment]:
    names = {card.pj.name: None for card in cards if card.pj and getattr(card.facts, "what", "") == "pj"}
    line = _("Le groupe accueille %(names)s.") % {"names": get_text_list(list(names), _("et"))}
    return [Moment(Weight.TURN, line)] if names else []


def facts_of(card: Card) -> list[str]:
    answered = [f"{question.text} {question.answer}" for question in questions_of(card) if question.answer]
    if card.answer:
        answered.append(_("%(title)s : %(answer)s") % {"title": card.title, "answer": card.answer})
    if answered or not card.pinned:
        return answered
    if isinstance(card.facts, Note):
        return [card.text]
    if isinstance(card.facts, Event):
        return [moment.text] if (moment := moment_of(card)) else []
    return [_told(card) if card.band else card.title]


def _rolled(card: Card) -> Moment | None:
    result = card.result
    rescued = band(result.roll.total - result.roll.destin) is not result.band
    if result.move.dying:
        return Moment(Weight.LIFE, _told(card))
    if rescued or result.aggravated or result.roll.fate or card.answer:
        return Moment(Weight.TURN, _told(card))
    return Moment(Weight.COLOUR, _told(card)) if result.band in (Band.MISS, Band.SMASHING) else None


def _told(card: Card) -> str:
    result = card.result
    words = {
        "title": card.title,
        "band": headline(result).lower(),
        "total": result.roll.total,
        "destin": result.roll.destin,
    }
    if result.roll.destin:
        line = _("%(title)s : %(band)s (%(total)d), grâce à %(destin)d Destin.") % words
    else:
        line = _("%(title)s : %(band)s (%(total)d).") % words
    return " ".join(filter(None, (line, result.roll.fate)))
