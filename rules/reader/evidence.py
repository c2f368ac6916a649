"""What a reading rests on, for the MC to check: its sentences, its effects and its doubts."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.moves import Effect, Move, Outcome
from rules.text import Text


@dataclass(frozen=True, slots=True)
class Place:
    part: str  # "name", "roll", "result" or "advice".
    band: str = ""  # A key of `Move.outcomes`.
    option: str = ""  # The id of one of that result's options.


class Whom(StrEnum):
    ROLLER = "roller"
    OTHER = "other"
    UNSURE = "unsure"


@dataclass(frozen=True, slots=True)
class Finding:
    """An effect that a sentence speaks of. With a `reason`, it is only offered, and is not in the Move."""

    place: Place
    effect: Effect
    sentence: str
    whom: Whom = Whom.ROLLER
    reason: Text | None = None


@dataclass(frozen=True, slots=True)
class Doubt:
    place: Place
    reason: Text
    sentence: str = ""


def accept(move: Move, offer: Finding) -> Move:
    """The Move with an offered effect in its place. Accepting it twice counts once."""

    def with_it(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return effects if offer.effect in effects else (*effects, offer.effect)

    outcome = move.outcomes.get(offer.place.band, Outcome())
    options = tuple(
        replace(each, effects=with_it(each.effects)) if each.id == offer.place.option else each
        for each in outcome.options
    )
    effects = outcome.effects if offer.place.option else with_it(outcome.effects)
    outcome = replace(outcome, effects=effects, options=options)
    return replace(move, outcomes=move.outcomes | {offer.place.band: outcome})
