"""The demo campaign, played through the same actions as any other, in the active language.

Four PJs look into a ship with no flag. They are left in the middle of a chase, with the next scene ready.
"""

from django.db import transaction
from django.utils.translation import get_language

from sheets.actions import seats, television
from sheets.actions.demo import play, preparation
from sheets.actions.demo.carnet import fill_the_carnet
from sheets.actions.demo.cast import seat_the_cast
from sheets.actions.demo.chronique import write_the_chronique
from sheets.models import Seat


@transaction.atomic
def create_demo() -> list[tuple[str, Seat]]:
    """The MC's seat, then one per PJ. No device is signed in to any of them."""
    host = seats.create_campaign(name="Les Brumes du port", device=None, demo=True)
    cast = seat_the_cast(host)
    preparation.prepare_the_quay(host)
    preparation.fill_the_library(host)
    preparation.add_the_dive(host, cast[0].pj, cast[1].pj)
    fill_the_carnet(host, cast[1].seat)
    play.first_session(host, *cast)
    write_the_chronique(host, cast[3].seat)
    play.second_session(host, *cast)
    preparation.prepare_the_warehouse(host)
    television.open_television(host, None, language=get_language() or "fr")
    names = ["MC", *(player.pj.name for player in cast)]
    fresh = Seat.objects.filter(campaign=host.campaign_id).select_related("campaign")
    return list(zip(names, fresh, strict=True))
