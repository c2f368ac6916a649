"""What the tests of the Chronique share."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from sheets.models import Card, Entry, Seat
from sheets.models.tokens import version_of


def in_days(days):
    return (timezone.now() + timedelta(days=days)).date()


def days_go_by(days):
    for model in (Card, Entry):
        model.objects.update(created_at=F("created_at") - timedelta(days=days))
    Seat.objects.update(caught_up_at=F("caught_up_at") - timedelta(days=days))


def write(visitor, session, field, value, over=""):
    return visitor.tap("text", text=f"session-{session}-{field}", value=value, seen=version_of(over))
