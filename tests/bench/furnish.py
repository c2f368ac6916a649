"""A script that fills a server's database, and prints as JSON how to sit at its tables.

It runs in the environment of the version being measured, whose own `campaigns` and `Visitor` it imports.
So it may use only what every version has.
"""

import json
import sys

import django
from django.db import transaction

if __name__ == "__main__":
    django.setup()

from sheets.models import Seat
from tests.bench import campaigns
from tests.visitor import Visitor


@transaction.atomic
def describe(seats):
    """Sign a device in at each seat."""
    devices = []
    for visitor in map(Visitor, seats):
        cookie = "; ".join(f"{name}={each.value}" for name, each in visitor.client.cookies.items())
        devices.append({"slug": visitor.seat.slug, "screen": visitor.screen, "cookie": cookie})
    weapons = [list(seat.pj.items.values_list("ref", flat=True)) for seat in seats[1:]]
    return {"devices": devices, "weapons": weapons, "entry": campaigns.last_entry(seats[0])}


def tables(count):
    return [describe(seats) for seats in campaigns.new_tables(int(count))]


def histories(short, long):
    both = [campaigns.new_table(), campaigns.new_table()]
    for seats in both:
        campaigns.play_until(seats, int(short))
    campaigns.repeat_history(both[1][0], int(long))
    return [describe(seats) for seats in both]


def carnets(*counts):
    # Not every version has a Carnet.
    from tests.bench.carnets import table_with_pages

    return [describe(table_with_pages(int(count))) for count in counts]


def rolls(*slugs):
    """Roll at each of these seats, and give the cards' refs."""
    cards = []
    for slug in slugs:
        seat = Seat.objects.get(slug=slug)
        seat.pj = seat.pjs.get()
        cards.append(campaigns.roll(seat, 3, 4).ref)
    return cards


if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    work = {"tables": tables, "histories": histories, "carnets": carnets, "rolls": rolls}[name]
    with transaction.atomic():
        print(json.dumps(work(*arguments)))
