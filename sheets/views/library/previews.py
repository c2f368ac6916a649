"""A Move as its preview shows it, with its effects in words."""

from dataclasses import dataclass

from rules.moves import OUTCOME_KEYS, Effect, Move, Outcome
from rules.text import Text
from sheets.forms.library.effects import in_words


@dataclass(frozen=True)
class Shown:
    move: Move

    @property
    def effects(self) -> list[str]:
        return _words(self.move.effects)

    @property
    def approaches(self) -> list[tuple[str, Text | None, Text | None]]:
        move = self.move
        said = [(code, move.approaches.get(code), move.risks.get(code)) for code in move.attributes]
        return [each for each in said if each[1] or each[2]]

    @property
    def outcomes(self) -> list[tuple[str, Outcome, list[str], list[tuple[Text, list[str]]]]]:
        return [
            (key, outcome, _words(outcome.effects), [(o.text, _words(o.effects)) for o in outcome.options])
            for key in OUTCOME_KEYS[self.move.dice]
            if (outcome := self.move.outcomes.get(key))
        ]


def _words(effects: tuple[Effect, ...]) -> list[str]:
    return [in_words(effect) for effect in effects]
