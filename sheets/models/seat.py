from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db import models
from django.utils import timezone

from rules.text import fold
from sheets import limits
from sheets.models.campaign import Row
from sheets.models.tokens import new_slug
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.pj import PJ

DEVICE_COOKIE = "tablee_device"


def distinct_name(name: str, others: Iterable[str]) -> str:
    """The name itself, or « Bob (2) » if another is « Bob », whatever its case and accents."""
    taken = {fold(other) for other in others}
    distinct, number = name, 1
    while fold(distinct) in taken:
        number += 1
        suffix = f" ({number})"
        distinct = name[: limits.NAME - len(suffix)].rstrip() + suffix
    return distinct


def names_told_apart(seats: Iterable["Seat"]) -> dict[int, str]:
    """The standing seats' names, by id. The namesakes of an older database or archive get numbers."""
    names: dict[int, str] = {}
    for seat in seats:
        if not seat.removed:
            names[seat.pk] = distinct_name(seat.name, names.values())
    return names


class Seat(Row):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    name = models.CharField(max_length=limits.NAME)
    is_mc = models.BooleanField(default=False)
    # A removed seat is kept, so that the journal still says who did what.
    removed = models.BooleanField(default=False)
    # The entry at which its rights last changed: a page older than that starts afresh.
    rights_changed = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)
    # When it last read « Précédemment ».
    caught_up_at = models.DateTimeField(null=True)

    topic = Topic.SEATS
    feeds = {Topic.SEAT_NAMES: ["name"], Topic.CLAIMS: ["claims"]}
    section = "seats"
    unexported = ("slug", "rights_changed", "seen_at", "caught_up_at")
    limit = 1_000

    @property
    def is_player(self) -> bool:
        """Still at the table, and no MC."""
        return not (self.is_mc or self.removed)

    def plays(self, pj: "PJ") -> bool:
        return self.pk in (pj.seat_id, pj.lent_to_id)

    def controls(self, pj: "PJ") -> bool:
        return self.is_mc or self.plays(pj)


class Link(models.Model):
    """A personal link. Only its hash is kept."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)


class SignIn(models.Model):
    """A device at a seat. `device` is the hash of the browser's cookie."""

    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="sign_ins")
    device = models.CharField(max_length=64)
    link = models.ForeignKey(Link, on_delete=models.SET_NULL, null=True, related_name="sign_ins")
    label = models.CharField(max_length=limits.NAME, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "seat"], name="one_sign_in")]
