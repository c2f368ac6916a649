from sheets.actions.carnet.pages import known_page
from sheets.actions.carnet.writing import write_text
from sheets.actions.journal import action
from sheets.actions.refusals import NotYours
from sheets.actions.write import Write
from sheets.models import Theory


@action
def add_theory(write: Write, *, page: int, text: str) -> None:
    about = known_page(write, page)
    own = (pj for pj in write.table.played_by(write.seat) if pj.seat_id == write.seat.pk)
    pj = None if write.seat.is_mc else next(own, None)
    theory = write.add(Theory(page=about, seat=write.seat, pj=pj, session=write.campaign.session))
    write.grow(theory.size)
    write_text(write, theory, "text", text)


@action
def keep_theory(write: Write, *, theory: int, present: bool) -> None:
    """Remove one, or bring it back."""
    row = write.get(Theory, theory)
    if not (write.seat.is_mc or row.writable_by(write.seat)):
        raise NotYours
    write.set(row, present=present)
