"""Who is connected. It is no part of the game, so it goes around the journal."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db import Error
from django.utils import timezone

from sheets.models import Campaign, Seat

RENEWAL = timedelta(seconds=20)


def seen(present: Collection[int], gone: Collection[int] = ()) -> None:
    if present:
        Seat.objects.filter(pk__in=present).update(seen_at=timezone.now())
    if gone:
        Seat.objects.filter(pk__in=gone).update(seen_at=None)


def seen_polling(seat: Seat) -> None:
    if seat.seen_at is None or timezone.now() - seat.seen_at > RENEWAL:
        # A full disk must not keep a screen from reading the table.
        with suppress(Error):
            seen([seat.pk])


def caught_up(seat: Seat) -> None:
    Seat.objects.filter(pk=seat.pk).update(caught_up_at=timezone.now())


def is_connected(seat: Seat) -> bool:
    return seat.seen_at is not None and timezone.now() - seat.seen_at < 2 * RENEWAL


def connected(campaign: Campaign) -> list[int]:
    seats = campaign.seat_set.filter(removed=False, seen_at__gt=timezone.now() - 2 * RENEWAL)
    return list(seats.values_list("ref", flat=True))
