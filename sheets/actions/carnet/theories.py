from typing import Any

from sheets.actions.carnet.pages import known_page
from sheets.actions.carnet.writing import write_text
from sheets.actions.journal import action
from sheets.actions.refusals import NotYours
from sheets.actions.write import Write
from sheets.models import Audience, Page, Seat, Theory
from sheets.models.facts import Event


def new_theory(write: Write, page: Page, seat: Seat, **columns: Any) -> Theory:
    """Signed by the PJ whom that seat plays."""
    own = (pj for pj in write.table.played_by(seat) if pj.seat_id == seat.pk)
    pj = None if seat.is_mc else next(own, None)
    theory = Theory(page=page, seat=seat, pj=pj, session=write.campaign.session, **columns)
    vars(theory).update(theory.derived())
    write.grow(theory.size)
    return write.add(theory)


@action
def add_theory(write: Write, *, page: int, text: str) -> None:
    """A player's leaves a line in the MC's journal."""
    about = known_page(write, page)
    write_text(write, new_theory(write, about, write.seat), "text", text)
    if not write.seat.is_mc:
        write.new_card(Event("theory", about.name), page=page, audience=Audience.MC)


@action
def keep_theory(write: Write, *, theory: int, present: bool) -> None:
    """Remove one, or bring it back."""
    row = write.get(Theory, theory)
    if not (write.seat.is_mc or row.writable_by(write.seat)):
        raise NotYours
    write.set(row, present=present)
