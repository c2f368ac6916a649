"""Entry numbers are used again after a restore, so a number means something only within its history.

`tablee restore` begins a history with no past. Older data can also be put back by hand, which leaves no
trace in it. So each start of the server begins a history too, and notes at which entry the last one ended:
a screen that went further than that has seen entries that are gone.
"""

from django.db.models import TextField, Value
from django.db.models.functions import Cast, Concat, Left

from sheets.models import Campaign
from sheets.models.tokens import new_slug

# About twenty starts. A screen that slept through more of them gets a fresh page.
PAST_CHARACTERS = 400


def begin_after_restore(database: str) -> None:
    Campaign.objects.using(database).update(history=new_slug(), past_histories="")


def begin_after_start() -> None:
    ended = "history", Value(":"), Cast("last_entry", TextField()), Value(" ")
    past = Concat(*ended, "past_histories", output_field=TextField())
    Campaign.objects.update(history=new_slug(), past_histories=Left(past, PAST_CHARACTERS))
