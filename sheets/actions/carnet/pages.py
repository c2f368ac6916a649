"""Making, sorting and removing pages."""

from typing import Any

from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.carnet.cards import give_back_cards, withdraw_cards
from sheets.actions.carnet.filings import copy_to_filings
from sheets.actions.journal import action
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.write import Write
from sheets.models import Page, PageKind


def known_page(write: Write, ref: int) -> Page:
    page = write.get(Page, ref)
    if not page.visible_to(write.seat):
        raise NotYours
    return page


def own_page(write: Write, ref: int) -> Page:
    page = known_page(write, ref)
    if not page.owned_by(write.seat):
        raise NotYours
    return page


def _refuse_if_full(write: Write) -> None:
    if write.query(Page).filter(present=True).count() >= limits.PAGES:
        message = _("Le Carnet a déjà %(most)d pages. Supprimes-en une pour faire de la place.")
        raise Refusal(message % {"most": limits.PAGES})


def new_page(write: Write, name: str, **columns: Any) -> Page:
    """Hidden at first, or private if a player makes it. `writing.write_text` also binds a text's mentions."""
    _refuse_if_full(write)
    page = Page(name=name, author=None if write.seat.is_mc else write.seat, **columns)
    vars(page).update(page.derived())
    write.grow(page.size)
    return write.add(page)


def page_named(write: Write, name: str, **columns: Any) -> Page:
    """The page that this seat knows by that name, or else a new one: a hidden namesake changes nothing."""
    found = Page.objects.called(name, write.seat).first()
    return write.adopt(found) if found else new_page(write, name, **columns)


@action
def add_page(write: Write, *, name: str, kind: str = PageKind.NOTE) -> None:
    page_named(write, name, kind=kind)


@action
def sort_page(write: Write, *, page: int, kind: str) -> None:
    write.set(own_page(write, page), kind=kind)


@action
def remove_page(write: Write, *, page: int) -> None:
    put_away(write, own_page(write, page))


def put_away(write: Write, page: Page) -> None:
    withdraw_cards(write, page, "removed")
    write.set(page, present=False)
    copy_to_filings(write, page)


@action
def restore_page(write: Write, *, page: int) -> None:
    """It comes back whole, to those who knew it."""
    removed = write.get(Page, page)
    if not removed.owned_by(write.seat):
        raise NotYours
    if not removed.present:
        _refuse_if_full(write)
        give_back_cards(write, removed)
        write.set(removed, present=True)
        copy_to_filings(write, removed)
