"""Text edited in place. Each field saves alone, with the version that its editor started from."""

from dataclasses import replace
from typing import cast

from django.db.models import Field
from django.utils.translation import gettext as _

from rules.dice import parse_dice
from sheets import limits
from sheets.actions.changes import owner
from sheets.actions.journal import Write, action
from sheets.actions.ledger import touch_row
from sheets.actions.refusals import Conflict, NotYours, Refusal, too_long
from sheets.models import PJ, Adversary, Audience, Boon, Campaign, Card, CardKind, Clock, Item
from sheets.models.counters import MODELS, Counted
from sheets.models.facts import dump
from sheets.models.tokens import version_of

TEXT_FIELDS: dict[type[Counted], tuple[str, ...]] = {
    PJ: ("name", "role", "peuple", "description", "drawbacks", "liens", "notes"),
    Item: ("name", "marqueurs", "formula"),
    Boon: ("name",),
    Adversary: ("name", "formula", "marqueurs", "notes"),
    Clock: ("name",),
    Campaign: ("name", "lines", "veils"),
}


@action
def edit_text(write: Write, *, kind: str, ref: int, field: str, value: str, seen: str) -> None:
    model = MODELS.get(kind)
    if model is None or field not in TEXT_FIELDS[model]:
        raise NotYours
    row = write.campaign if issubclass(model, Campaign) else write.get(model, ref)
    # Lines and veils belong to the whole table, and nobody is told who wrote one.
    if field in ("lines", "veils"):
        write.anonymous = True
    else:
        owner(write, row)
    column = cast("Field[str, str]", row._meta.get_field(field))
    if column.get_internal_type() == "CharField":
        value = " ".join(value.split())
    if field == "formula" and value:
        value = str(parse_dice(value))
    if not value and not column.blank:
        raise Refusal(_("Il faut un nom."), field="value")
    if _accept(getattr(row, field), value, seen, column.max_length or limits.PROSE):
        write.set(row, **{field: value})
        touch_row(write, row, field)


@action
def edit_card(write: Write, *, card: int, field: str, value: str, seen: str) -> None:
    """`field` is `text` (a note), `fate`, `subject`, `answer-I` or `blank-I-J` (question I, blank J)."""
    edited = write.card(card)
    if field == "text" and edited.kind == CardKind.NOTE:
        if _accept(edited.text, value, seen, limits.PROSE):
            write.set(edited, text=value)
    elif field in ("fate", "subject") and edited.kind == CardKind.ROLL:
        value, before = " ".join(value.split()), edited.facts.get(field, "")
        if _accept(before, value, seen, limits.LINE if field == "fate" else limits.NAME):
            write.set(edited, facts=edited.facts | {field: value})
            if field == "subject":
                _rename_grants(write, edited, value)
    else:
        _edit_question(write, edited, field, value, seen)


def _edit_question(write: Write, card: Card, field: str, value: str, seen: str) -> None:
    asked = list(card.asked)
    for index, each in enumerate(asked):
        question = card.move.question(each.question)
        count = question.blanks if question else 0
        blanks = [*each.blanks, *[""] * count][:count]
        if field == f"answer-{index}":
            write.require_mc()
            _accept(each.answer, value, seen, limits.ANSWER)
            asked[index] = replace(each, answer=value)
            break
        names = [f"blank-{index}-{place}" for place in range(count)]
        if field in names:
            place, value = names.index(field), " ".join(value.split())
            _accept(blanks[place], value, seen, limits.NAME)
            blanks[place] = value
            asked[index] = replace(each, blanks=tuple(blanks))
            break
    else:
        raise NotYours
    write.set(card, facts=card.facts | {"asked": [dump(each) for each in asked]})


def _rename_grants(write: Write, card: Card, name: str) -> None:
    if card.audience == Audience.MC:
        return
    granted = [*write.find(Boon, granted_by=card, kind="garde"), *write.find(Item, granted_by=card)]
    for row in granted:
        if isinstance(row, Boon | Item) and (name or isinstance(row, Boon)):
            write.set(row, name=name)
            touch_row(write, row)


def _accept(current: str, value: str, seen: str, limit: int) -> bool:
    """Whether there is anything to save. Refuses a text that is too long, or that would bury another."""
    if len(value) > limit:
        raise Refusal(too_long(value, limit), field="value")
    if value != current and seen != version_of(current):
        raise Conflict(current)
    return value != current
