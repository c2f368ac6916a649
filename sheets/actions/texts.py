"""Text edited in place. Each field saves alone, with the version that its editor started from."""

from dataclasses import replace
from typing import cast

from django.db.models import Field
from django.utils.translation import gettext as _

from rules.dice import parse_dice
from rules.loot import read_loot
from sheets import limits
from sheets.actions.carnet.subjects import file_by_names, with_its_questions
from sheets.actions.carnet.writing import write_text
from sheets.actions.foes import set_for_group
from sheets.actions.journal import action
from sheets.actions.refusals import Conflict, NotYours, Refusal, too_long
from sheets.actions.write import Write
from sheets.models import Adversary, Audience, Boon, BoonKind, Card, Item, Page, Row, SceneLoot, Theory
from sheets.models.counters import models_by_name
from sheets.models.facts import GardeQuestion, Note, Rolled
from sheets.models.serial import dump
from sheets.models.tokens import version_of


@action
def edit_text(write: Write, *, kind: str, ref: int, field: str, value: str, seen: str) -> None:
    model = models_by_name().get(kind)
    if model is None or field not in model.texts:
        raise NotYours
    row = write.get(model, ref) if issubclass(model, Row) else write.campaign
    # Lines and veils belong to the whole table, and nobody is told who wrote one.
    if field in ("lines", "veils"):
        write.anonymous = True
    elif isinstance(row, Page | Theory):
        if not row.writable_by(write.seat, field):
            raise NotYours
    else:
        write.require_control(row)
    column = cast("Field[str, str]", row._meta.get_field(field))
    if column.get_internal_type() == "CharField":
        value = " ".join(value.split())
    if field == "formula" and value:
        value = str(parse_dice(value))
    if isinstance(row, SceneLoot):
        read_loot(value)
    if not value and not column.blank:
        raise Refusal(_("Il faut un nom."), field="value")
    current = getattr(row, field)
    if isinstance(row, Page) and field == "text" and seen != version_of(current):
        current = row.source_for(write.seat)
    if not _accept(current, value, seen, column.max_length or limits.PROSE):
        return
    if isinstance(row, Page | Theory):
        write_text(write, row, field, value, create=False)
    elif isinstance(row, Adversary):
        set_for_group(write, row, **{field: value})
    else:
        write.set(row, **{field: value})
    if isinstance(row, Boon) and row.kind == BoonKind.GARDE and row.granted_by.audience != Audience.MC:
        _set_subject(write, write.adopt(row.granted_by), value)


@action
def edit_card(write: Write, *, card: int, field: str, value: str, seen: str) -> None:
    """`field` is `text` (a note), `fate`, `promise`, `subject`, or `line` (the MC's answer to the card).

    For question I, it is `answer-I`, or `blank-I-J` for its blank J.
    """
    edited = write.card(card)
    if field == "text" and isinstance(edited.facts, Note) and edited.page:
        if _accept(edited.text, value, seen, limits.PROSE):
            write_text(write, write.get(Page, edited.page), "text", value, create=False)
    elif field in ("fate", "promise") and edited.is_roll:
        value = " ".join(value.split())
        if _accept(getattr(edited.roll, field), value, seen, limits.LINE):
            write.set(edited, stored_facts=edited.stored_facts | {field: value})
    elif field == "subject" and edited.is_roll:
        value = " ".join(value.split())
        if _accept(edited.roll.subject, value, seen, limits.NAME):
            _set_subject(write, edited, value)
            _rename_grants(write, edited, value)
    elif field == "line" and isinstance(edited.facts, Rolled | GardeQuestion):
        write.require_mc()
        if _accept(edited.answer, value, seen, limits.ANSWER):
            write.set(edited, answer=value, answered=True)
    else:
        _edit_question(write, edited, field, value, seen)


def _edit_question(write: Write, card: Card, field: str, value: str, seen: str) -> None:
    asked, named = list(card.asked), []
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
            named.append(value)
            asked[index] = replace(each, blanks=tuple(blanks))
            break
    else:
        raise NotYours
    write.set(card, stored_facts=card.stored_facts | {"asked": [dump(each) for each in asked]})
    file_by_names(write, card, named)


def _set_subject(write: Write, card: Card, subject: str) -> None:
    with with_its_questions(write, card):
        write.set(card, facts=replace(card.roll, subject=subject))
        file_by_names(write, card, [subject])


def _rename_grants(write: Write, card: Card, name: str) -> None:
    if card.audience == Audience.MC:
        return
    items = write.find(Item, granted_by=card, pj=card.pj) if name else []
    for row in (*write.find(Boon, granted_by=card, kind="garde"), *items):
        write.set(row, name=name)


def _accept(current: str, value: str, seen: str, limit: int) -> bool:
    """Whether there is anything to save. Refuses a text that is too long, or that would bury another."""
    if len(value) > limit:
        raise Refusal(too_long(value, limit), field="value")
    if value != current and seen != version_of(current):
        raise Conflict(current)
    return value != current
