from types import SimpleNamespace

from sheets.actions.demo import create_demo


def new_demo():
    """The demo campaign. `mc`, `maelle`… are seats, and `maelle.pj` is that seat's PJ."""
    seats = [seat for _, seat in create_demo()]
    for seat in seats:
        seat.refresh_from_db()
        seat.pj = seat.pjs.first()
    names = ("mc", "maelle", "corvin", "ysee", "odo")
    return SimpleNamespace(campaign=seats[0].campaign, **dict(zip(names, seats, strict=True)))
