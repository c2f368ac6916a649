"""A Move as the fields of its editor."""

from collections.abc import Sequence
from functools import cache

from django.http import QueryDict

from rules.book import basic_moves
from rules.effects import EFFECTS
from rules.moves import FAILS, HOLDS, NO_ROLL, Effect, Move
from rules.text import Text, signed
from sheets.forms.library.rows import put

# Each result, and the prefix of its fields.
BANDS = {
    "10+": "full",
    "7-9": "partial",
    "6-": "miss",
    "12+": "smashing",
    HOLDS: "holds",
    FAILS: "fails",
    NO_ROLL: "unrolled",
}
_SEVERAL_LINES = {"trigger", "advice", *(f"{prefix}-text" for prefix in BANDS.values())}


def values_of(move: Move) -> dict[str, object]:
    """By the name of each field. A text is still in both its languages."""
    plain = ("name", "gloss", "icon", "dice", "attributes", "weapons", "question_first", "ether", "dying")
    values = {name: getattr(move, name) for name in (*plain, "trigger", "advice", "subject")}
    for kind, texts in (("approach", move.approaches), ("risk", move.risks)):
        values |= {f"{kind}_{code}": text for code, text in texts.items()}
    values |= _effects("effects", move.effects)
    values["questions"] = [question.id for question in move.questions]
    values |= {f"questions_{question.id}-text": question.text for question in move.questions}
    for key, outcome in move.outcomes.items():
        prefix = BANDS[key]
        values |= {
            f"{prefix}-{name}": getattr(outcome, name) for name in ("text", "pick", "optional", "calls_mc")
        }
        values |= _effects(f"{prefix}_effects", outcome.effects)
        values[f"{prefix}_options"] = [option.id for option in outcome.options]
        for option in outcome.options:
            row = f"{prefix}_options_{option.id}"
            values |= {f"{row}-text": option.text, f"{row}-calls_mc": option.calls_mc}
            values |= _effects(f"{row}_effects", option.effects)
    return values


def data_of(move: Move, language: str) -> QueryDict:
    data = QueryDict(mutable=True)
    for name, value in values_of(move).items():
        shown = value.get(language) if isinstance(value, Text) else value
        # A browser drops the line ends of a one-line field, which would run two words together.
        if isinstance(shown, str) and name not in _SEVERAL_LINES:
            shown = " ".join(shown.split())
        put(data, {name: shown})
    return data


def _effects(name: str, effects: Sequence[Effect]) -> dict[str, object]:
    rows = {f"e{number}": effect for number, effect in enumerate(effects, 1)}
    values: dict[str, object] = {name: list(rows)}
    for key, effect in rows.items():
        amount = effect.amount if EFFECTS[effect.kind].counts else signed(effect.amount)
        values[f"{name}_{key}-amount"] = amount if effect.amount else None
        for field in ("kind", "attribute", "formula", "marqueur", "etat", "ignores_armour"):
            values[f"{name}_{key}-{field}"] = getattr(effect, field)
    return values


@cache
def game_wordings() -> frozenset[str]:
    """The basic Moves' texts, in both languages."""
    values = (value for move in basic_moves() for value in values_of(move).values())
    return frozenset(words for text in values if isinstance(text, Text) for words in (text.fr, text.en))
