"""A Move as the fields of its editor."""

from collections.abc import Iterator, Sequence

from django.http import QueryDict
from django.utils.translation import get_language

from rules.moves import FAILS, HOLDS, NO_ROLL, Effect, Move
from rules.text import Text, signed
from sheets.forms.library.effects import COUNTS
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


def data_of(move: Move) -> QueryDict:
    language = get_language() or "fr"
    data = QueryDict(mutable=True)
    plain = ("name", "gloss", "icon", "dice", "attributes", "weapons", "question_first", "ether", "dying")
    put(data, "", {name: getattr(move, name) for name in plain})
    put(data, "", {name: getattr(move, name).get(language) for name in ("trigger", "advice", "subject")})
    for kind, texts in (("approach", move.approaches), ("risk", move.risks)):
        put(data, "", {f"{kind}_{code}": text.get(language) for code, text in texts.items()})
    _put_effects(data, "effects", move.effects)
    for question in move.questions:
        data.appendlist("questions", question.id)
        put(data, f"questions_{question.id}", {"text": question.text.get(language)})
    for key, outcome in move.outcomes.items():
        prefix = BANDS[key]
        put(data, prefix, {name: getattr(outcome, name) for name in ("pick", "optional", "calls_mc")})
        put(data, prefix, {"text": outcome.text.get(language)})
        _put_effects(data, f"{prefix}_effects", outcome.effects)
        for option in outcome.options:
            data.appendlist(f"{prefix}_options", option.id)
            row = f"{prefix}_options_{option.id}"
            put(data, row, {"text": option.text.get(language), "calls_mc": option.calls_mc})
            _put_effects(data, f"{row}_effects", option.effects)
    return data


def _put_effects(data: QueryDict, name: str, effects: Sequence[Effect]) -> None:
    for number, effect in enumerate(effects, 1):
        data.appendlist(name, f"e{number}")
        amount = effect.amount if effect.kind in COUNTS else signed(effect.amount)
        values = {
            "kind": effect.kind,
            "amount": amount if effect.amount else None,
            "attribute": effect.attribute,
            "formula": effect.formula,
            "marqueur": effect.marqueur.get(get_language() or "fr"),
        }
        put(data, f"{name}_e{number}", values)


def texts_of(move: Move) -> Iterator[Text]:
    yield from (move.trigger, move.advice, move.subject, *move.approaches.values(), *move.risks.values())
    yield from (question.text for question in move.questions)
    yield from (effect.marqueur for effect in move.all_effects())
    for outcome in move.outcomes.values():
        yield from (outcome.text, *(option.text for option in outcome.options))
