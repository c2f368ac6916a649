"""What the tests of the Chronique share."""

from datetime import timedelta

from django.utils import timezone

from sheets.models.tokens import version_of


def in_days(days):
    return (timezone.now() + timedelta(days=days)).date()


def write(visitor, session, field, value, over=""):
    return visitor.tap("text", text=f"session-{session}-{field}", value=value, seen=version_of(over))
