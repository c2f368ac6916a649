"""A player who names a page that is hidden from them makes a second one. Only the MC is told."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from sheets.models import Page, Seat
from sheets.models.table import Table

_MOST_TWINS = 10


@dataclass(frozen=True)
class Twins:
    theirs: Page
    mine: Page
    author: Seat
    # If they are merged: the players who come to know the MC's page, and those who come to read the other.
    learn_mine: list[str]
    learn_theirs: list[str]


def twins_of(table: Table, page: Page) -> list[Twins]:
    namesakes = table.query(Page).filter(key=page.key, present=True).order_by("ref")
    if page.author_id:
        pairs = [(page, mine) for mine in namesakes.filter(author=None)[:_MOST_TWINS]]
    else:
        pairs = [(theirs, page) for theirs in namesakes.exclude(author=None)[:_MOST_TWINS]]
    players = [seat for seat in table.all(Seat) if seat.is_player]

    def knowing_only(known: Page, other: Page) -> list[str]:
        return [seat.name for seat in players if known.visible_to(seat) and not other.visible_to(seat)]

    return [
        Twins(
            theirs,
            mine,
            table.seats[theirs.author_id],
            knowing_only(theirs, mine),
            knowing_only(mine, theirs),
        )
        for theirs, mine in pairs
        if theirs.author_id
    ]


def has_twin() -> Q:
    """The same question, for each page of a list."""
    namesakes = Page.objects.filter(campaign=OuterRef("campaign"), key=OuterRef("key"), present=True)
    theirs, mine = Exists(namesakes.exclude(author=None)), Exists(namesakes.filter(author=None))
    return Q(theirs, author=None) | Q(mine, author__isnull=False)
