"""The texts of pages and theories, with the pages that they mention."""

import re
from functools import cache

from django.utils.translation import gettext as _

from sheets.actions.carnet.cards import cards_of, copy_to_cards
from sheets.actions.carnet.filings import copy_to_filings
from sheets.actions.carnet.pages import known_page, new_page
from sheets.actions.journal import action
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.write import Write
from sheets.models import Page, Theory
from sheets.models.carnet import MENTIONS_OF
from sheets.models.facts import Note
from sheets.models.mentions import Mentions, mentions_in, name_key, note_name, refs_by_name
from sheets.models.tokens import version_of

MOST_CREATED = 50
_BOX = re.compile(r"\[[ xX]\]")


def bind(write: Write, text: str, before: Mentions, *, create: bool, shared: bool = False) -> Mentions:
    """The pages that a text names, among those that its writer knows. A name keeps the page that it had."""
    found, key_of = list(mentions_in(text)), cache(name_key)
    if not found:
        return {}
    known = Page.objects.refs_by_key(write.seat)
    kept = refs_by_name(before)
    removed = set(
        write.query(Page).filter(ref__in=kept.values(), present=False).values_list("ref", flat=True)
    )
    known |= {key: ref for key, ref in kept.items() if ref not in removed or key not in known}
    bound: Mentions = {}
    room = MOST_CREATED if create else 0
    for mention in found:
        key = next((key_of(name) for name in mention.names if key_of(name) in known), None)
        if key is None and room:
            room -= 1
            key = key_of(mention.new_name)
            known[key] = new_page(write, mention.new_name, revealed=shared).ref
        if key is not None and key not in bound.setdefault(str(known[key]), []):
            bound[str(known[key])].append(key)
    return bound


def write_text(write: Write, row: Page | Theory, field: str, value: str, *, create: bool = True) -> None:
    """A text that is still being typed does not `create` the pages that it names, whose names may be cut."""
    page = row if isinstance(row, Page) else row.page
    name = page.name
    values: dict[str, object] = {field: value}
    if column := MENTIONS_OF.get(field):
        # What a player names before the whole table is no secret.
        shared = page.revealed and not write.seat.is_mc
        values[column] = bind(write, value, getattr(row, column), create=create, shared=shared)
    if row is page and field == "text" and _is_named_by_its_text(write, page):
        values["name"] = note_name(value)
    write.rewrite(row, **values)
    if row is page and field != "secret":
        copy_to_cards(write, page)
    if page.name != name:
        copy_to_filings(write, page)


def _is_named_by_its_text(write: Write, page: Page) -> bool:
    """A note's name follows its first words, until someone gives it another."""
    named = page.name == note_name(page.text)
    return named and any(isinstance(card.facts, Note) for card in cards_of(write, page))


@action
def create_mentioned(write: Write, *, page: int) -> None:
    """Once the typing is over, make the pages that this seat's texts name and that do not exist yet."""
    written = known_page(write, page)
    for field in MENTIONS_OF:
        if written.writable_by(write.seat, field):
            write_text(write, written, field, getattr(written, field))
    for theory in write.find(Theory, page=written, seat=write.seat, present=True):
        write_text(write, theory, "text", theory.text)


@action
def tick(write: Write, *, page: int, field: str, line: int, seen: str, on: bool) -> None:
    """Tick a box. `seen` is the version of its line with the box empty, so other lines may have changed."""
    ticked = known_page(write, page)
    if not ticked.writable_by(write.seat, field):
        raise NotYours
    lines = getattr(ticked, field).split("\n")
    alike = [place for place, each in enumerate(lines) if version_of(_BOX.sub("[ ]", each, 1)) == seen]
    if not alike:
        raise Refusal(_("Cette ligne vient de changer. La voici à jour."))
    place = min(alike, key=lambda each: abs(each - line))
    lines[place] = _BOX.sub("[x]" if on else "[ ]", lines[place], 1)
    write_text(write, ticked, field, "\n".join(lines), create=False)
