"""« Montrer » and « Reprendre »."""

from collections.abc import Sequence

from sheets.actions.carnet.cards import told_text, withdraw_cards
from sheets.actions.carnet.filings import copy_to_filings
from sheets.actions.carnet.pages import own_page
from sheets.actions.journal import action
from sheets.actions.refusals import NotYours
from sheets.actions.write import Write
from sheets.models import Audience, Page, Seat
from sheets.models.facts import Shown
from sheets.models.mentions import excerpt


def make_known(write: Write, page: Page, seat: Seat | None = None) -> None:
    """To one seat or to the table, with no card."""
    if seat is None:
        write.set(page, revealed=True)
    else:
        write.set(page, readers={str(seat.ref): write.campaign.session} | page.readers)
    copy_to_filings(write, page)


def show(write: Write, page: Page, seat: Seat | None = None) -> None:
    make_known(write, page, seat)
    facts = Shown(name=page.name, picture=page.picture_ref())
    audience = Audience.SEAT if seat else Audience.TABLE
    text = excerpt(told_text(write, page))
    write.new_card(facts, page=page.ref, text=text, audience=audience, recipient=seat)


@action
def show_page(write: Write, *, page: int, seats: Sequence[int] = ()) -> None:
    """With no seats, to the whole table."""
    shown = own_page(write, page)
    readers = [write.get(Seat, ref) for ref in dict.fromkeys(seats)]
    if any(seat.removed for seat in readers):
        raise NotYours
    for seat in readers:
        show(write, shown, seat)
    if not readers:
        show(write, shown)


@action
def take_back_page(write: Write, *, page: int, seats: Sequence[int] = ()) -> None:
    """With no seats, from everyone."""
    taken = own_page(write, page)
    for ref in seats:
        withdraw_cards(write, taken, "taken", write.get(Seat, ref))
        write.set(taken, readers={key: when for key, when in taken.readers.items() if key != str(ref)})
    if not seats:
        withdraw_cards(write, taken, "taken")
        write.set(taken, revealed=False, readers={})
    copy_to_filings(write, taken)
