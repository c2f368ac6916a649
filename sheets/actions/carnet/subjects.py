"""Putting a card on a page: by a name in its subject or a blank, or by the MC's hand."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.subjects import is_about_a_person
from sheets.actions.carnet.filings import (
    about,
    filing_for,
    inherited_from,
    pass_to_questions,
    store_filings,
)
from sheets.actions.carnet.pages import known_page, page_named
from sheets.actions.journal import action, mc_action
from sheets.actions.write import Write
from sheets.models import Card, Page, PageKind
from sheets.models.facts import GardeQuestion, Rolled
from sheets.models.mentions import name_key


def file_by_names(write: Write, card: Card, names: Iterable[str], new: Collection[str] = ()) -> None:
    """`names` have just been written on the card. Those in `new` get a page if the seat knows none."""
    for name in filter(None, names):
        page = _made_for(write, card, name) if name in new else _called(write, name)
        if page:
            _bind(write, card, page, name)
    if card.filings:
        store_filings(write, card, card.filings)


@contextmanager
def with_its_questions(write: Write, card: Card) -> Iterator[None]:
    """The questions that a roll's garde has bought follow what happens to its subject and its pages."""
    before, subject = inherited_from(card) if card.is_roll else [], about(card).subject
    yield
    pass_to_questions(write, card, before, subject)


@action
def make_page_for(write: Write, *, card: int, name: str) -> None:
    """For a name in the card's subject or in a blank."""
    named = write.card(card, Rolled, GardeQuestion)
    with with_its_questions(write, named):
        file_by_names(write, named, [name], new=[name])


@mc_action
def file_card(write: Write, *, card: int, page: int | None = None, name: str = "") -> None:
    """On a page, or on the one with that name, which is made if need be. No player learns of the page."""
    filed = write.card(card, Rolled, GardeQuestion)
    found = known_page(write, page) if page else page_named(write, name, kind=_kind_for(filed))
    with with_its_questions(write, filed):
        store_filings(write, filed, [*filed.filings, replace(filing_for(write, filed, found), whole=True)])


@mc_action
def unfile_card(write: Write, *, card: int, page: int) -> None:
    filed = write.card(card, Rolled, GardeQuestion)
    with with_its_questions(write, filed):
        store_filings(write, filed, [each for each in filed.filings if each.ref != page])


def _called(write: Write, name: str) -> Page | None:
    """A page that the seat knows, or else a hidden one of the MC's, of which the seat is told nothing."""
    known = Page.objects.called(name, write.seat).first()
    found = known or write.query(Page).filter(key=name_key(name), author=None, present=True).first()
    return found and write.adopt(found)


def _made_for(write: Write, card: Card, name: str) -> Page:
    """What is named before the whole table is no secret."""
    return page_named(write, name, kind=_kind_for(card), revealed=card.shown)


def _kind_for(card: Card) -> PageKind:
    return PageKind.PNJ if is_about_a_person(card.move) else PageKind.NOTE


def _bind(write: Write, card: Card, page: Page, name: str) -> None:
    """From now on, that name stands for this page alone."""
    key, own = name_key(name), filing_for(write, card, page)
    others = [replace(each, keys=tuple(k for k in each.keys if k != key)) for each in card.filings]
    named = replace(own, typed=own.typed or name, keys=tuple(dict.fromkeys([*own.keys, key])))
    store_filings(write, card, [*others, named])
