"""Moves to and from plain data. The basic Moves and a campaign's own go through the same checks."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from typing import Any, TypeVar

from rules.character import ATTRIBUTES
from rules.dice import parse_dice
from rules.effects import EFFECTS
from rules.errors import RulesError
from rules.etats import MAX_LINE, read_etat
from rules.moves import OUTCOME_KEYS, WEAPON_KINDS, Dice, Effect, Kind, Move, Option, Outcome, Question
from rules.text import Text, clean

MAX_NAME = 120
MAX_TEXT = 20_000
MAX_LIST = 40
MAX_AMOUNT = 20

T = TypeVar("T")
Reader = Callable[[Any, str], T]

_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")


def load_move(data: object) -> Move:
    """Check and read a Move. A refusal names the place, as in `outcomes.7-9.options.2.text`."""
    move = _record(Move, _MOVE)(data, "move")
    if not move.name.strip():
        raise _wrong("move.name", "il manque le nom", "the name is missing")
    for key in move.outcomes:
        _one_of(OUTCOME_KEYS[move.dice])(key, "move.outcomes")
    if move.attributes and move.dice is not Dice.TWO_D6:
        raise _wrong("move.attributes", "seul un jet de 2d6 en prend", "only a 2d6 roll takes one")
    if move.dying and move.dice is not Dice.TWO_D6:
        raise _wrong("move.dying", "réservé à un jet de 2d6", "only for a 2d6 roll")
    if len(set(move.attributes)) < len(move.attributes):
        raise _wrong("move.attributes", "un attribut est répété", "an attribute is repeated")
    if not move.questions and (move.question_first or move.can(Kind.QUESTIONS)):
        raise _wrong("move.questions", "il manque la liste des questions", "the list of questions is missing")
    return move


def dump_move(move: Move) -> dict[str, Any]:
    """The data that `load_move` reads back, without the values that are defaults."""
    data: dict[str, Any] = _dump(move)
    return data


def _dump(value: Any) -> Any:
    if is_dataclass(value):
        defaults = {
            f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(value)
        }
        return {
            name: _dump(own) for name, usual in defaults.items() if (own := getattr(value, name)) != usual
        }
    if isinstance(value, Mapping):
        return {key: _dump(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_dump(each) for each in value]
    return value.value if isinstance(value, Enum) else value


def _wrong(place: str, fr: str, en: str) -> RulesError:
    return RulesError(f"{place} : {fr}.", f"{place}: {en}.")


def _string(limit: int) -> Reader[str]:
    def read(value: Any, place: str) -> str:
        if not isinstance(value, str):
            raise _wrong(place, "un texte est attendu", "text is expected")
        if len(value) > limit:
            raise _wrong(place, f"{limit} caractères au plus", f"{limit} characters at most")
        return clean(value)

    return read


def _identifier(value: Any, place: str) -> str:
    if not isinstance(value, str) or not _ID.fullmatch(value):
        raise _wrong(place, "minuscules, chiffres et tirets seulement", "lower case, digits and dashes only")
    return value


def _flag(value: Any, place: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong(place, "true ou false est attendu", "true or false is expected")
    return value


def _number(least: int, most: int) -> Reader[int]:
    def read(value: Any, place: str) -> int:
        if type(value) is not int or not least <= value <= most:
            raise _wrong(place, f"un entier de {least} à {most}", f"a whole number from {least} to {most}")
        return value

    return read


def _explained(read: Callable[[Any], T], value: Any, place: str) -> T:
    try:
        return read(value)
    except RulesError as error:
        raise _wrong(place, error.text.fr.rstrip("."), error.text.en.rstrip(".")) from None


def _formula(value: Any, place: str) -> str:
    return str(_explained(parse_dice, value, place)) if value != "" else ""


def _one_of(choices: Collection[T]) -> Reader[T]:
    def read(value: Any, place: str) -> T:
        for choice in choices:
            if choice == value:
                return choice
        listed = ", ".join(map(str, choices))
        raise _wrong(place, f"au choix parmi {listed}", f"one of {listed}")

    return read


def _list(item: Reader[T]) -> Reader[tuple[T, ...]]:
    def read(value: Any, place: str) -> tuple[T, ...]:
        if not isinstance(value, list) or len(value) > MAX_LIST:
            raise _wrong(place, f"une liste de {MAX_LIST} au plus", f"a list of {MAX_LIST} at most")
        items = tuple(item(each, f"{place}.{index}") for index, each in enumerate(value, 1))
        ids = [each.id for each in items if isinstance(each, Option | Question)]
        if len(set(ids)) < len(ids):
            raise _wrong(place, "un id est répété", "an id is repeated")
        return items

    return read


def _table(keys: Collection[str], item: Callable[[str], Reader[T]]) -> Reader[dict[str, T]]:
    def read(value: Any, place: str) -> dict[str, T]:
        if not isinstance(value, dict):
            raise _wrong(place, "un objet est attendu", "an object is expected")
        for key in value:
            if key not in keys:
                raise _wrong(f"{place}.{str(key)[:40]}", "champ inconnu", "unknown field")
        return {key: item(key)(value[key], f"{place}.{key}") for key in keys if key in value}

    return read


def _record(kind: type[T], readers: Mapping[str, Reader[Any]]) -> Reader[T]:
    def read(value: Any, place: str) -> T:
        values = _table(readers, readers.__getitem__)(value, place)
        for each in fields(kind):  # type: ignore[arg-type]
            if each.name not in values and each.default is MISSING and each.default_factory is MISSING:
                raise _wrong(f"{place}.{each.name}", "champ manquant", "missing field")
        return kind(**values)

    return read


def _effect(value: Any, place: str) -> Effect:
    effect = _record(Effect, _EFFECT)(value, place)
    needs = EFFECTS[effect.kind]
    if needs.counts:
        _number(1, MAX_AMOUNT)(effect.amount, f"{place}.amount")
    if "amount" in needs.fields and not effect.amount:
        raise _wrong(f"{place}.amount", "il faut un nombre autre que 0", "a number other than 0 is needed")
    if "attribute" in needs.fields:
        _one_of(ATTRIBUTES)(effect.attribute, f"{place}.attribute")
    if effect.kind in (Kind.SUFFER, Kind.HEAL) and not effect.formula:
        raise _wrong(f"{place}.formula", "il manque la formule", "the formula is missing")
    if "etat" in needs.fields:
        _explained(read_etat, effect.etat, f"{place}.etat")
    return effect


_text = _record(Text, {"fr": _string(MAX_TEXT), "en": _string(MAX_TEXT)})
_by_attribute = _table(ATTRIBUTES, lambda _: _text)
_EFFECT: dict[str, Reader[Any]] = {
    "kind": _one_of(list(Kind)),
    "amount": _number(-MAX_AMOUNT, MAX_AMOUNT),
    "attribute": _one_of((*ATTRIBUTES, "")),
    "formula": _formula,
    "marqueur": _record(Text, {"fr": _string(MAX_NAME), "en": _string(MAX_NAME)}),
    "etat": _string(MAX_LINE),
    "ignores_armour": _flag,
}
_option = _record(Option, {"id": _identifier, "text": _text, "effects": _list(_effect), "calls_mc": _flag})
_outcome = _record(
    Outcome,
    {
        "text": _text,
        "effects": _list(_effect),
        "options": _list(_option),
        "pick": _number(1, MAX_LIST),
        "optional": _flag,
        "calls_mc": _flag,
    },
)
_MOVE: dict[str, Reader[Any]] = {
    "id": _identifier,
    "name": _string(MAX_NAME),
    "gloss": _string(MAX_NAME),
    "icon": _identifier,
    "trigger": _text,
    "advice": _text,
    "dice": _one_of(list(Dice)),
    "attributes": _list(_one_of(ATTRIBUTES)),
    "approaches": _by_attribute,
    "risks": _by_attribute,
    "weapons": _list(_one_of(WEAPON_KINDS)),
    "subject": _text,
    "questions": _list(_record(Question, {"id": _identifier, "text": _text})),
    "question_first": _flag,
    "ether": _flag,
    "dying": _flag,
    "effects": _list(_effect),
    "outcomes": _table(
        list(dict.fromkeys(k for keys in OUTCOME_KEYS.values() for k in keys)), lambda _: _outcome
    ),
}
