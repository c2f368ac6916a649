"""The one door for writes: lock, check, change, append an entry, commit, wake the listeners."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import connection, transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.refusals import NotYours, Refusal
from sheets.actions.write import Write
from sheets.models import Entry, Seat
from sheets.models.queries import locked_campaign
from sheets.models.table import Table

P = ParamSpec("P")
Work = Callable[Concatenate[Write, P], None]
Action = Callable[Concatenate[Seat, str | None, P], Entry | None]

_VITAL_MARGIN = 1.05
_TURN_SECONDS = 5

# Sent once a write is safely stored, with `campaign_id` and the `table` as that write left it.
committed = Signal()
_writing = threading.Lock()


@contextmanager
def _in_turn() -> Iterator[None]:
    """SQLite has no queue: a writer sleeps ever longer between tries, and newcomers pass it."""
    # Inside a transaction, this thread already holds what the others are waiting for.
    queued = connection.vendor == "sqlite" and not connection.in_atomic_block
    held = queued and _writing.acquire(timeout=_TURN_SECONDS)
    try:
        yield
    finally:
        if held:
            _writing.release()


def action(change: Work[P], *, for_mc: bool = False) -> Action[P]:
    """Turn `change(write, …)` into `act(seat, key, …)`, which gives its entry, or None if nothing changed.

    `key` names the gesture: a second call with the same one gives the first one's entry and does nothing.
    """

    @wraps(change)
    def act(seat: Seat, key: str | None, /, *args: P.args, **kwargs: P.kwargs) -> Entry | None:
        with _in_turn(), transaction.atomic():
            locked = locked_campaign(seat.campaign_id, key)
            if locked is None:
                raise NotYours
            campaign, may_have_key = locked
            table = Table(campaign)
            # Read again under the lock: the seat may have lost its rights since the request began.
            current = table.seats.get(seat.pk)
            if current is None or current.removed or (for_mc and not current.is_mc):
                raise NotYours
            if may_have_key and (done := Entry.objects.filter(campaign=campaign, key=key).first()):
                return done if done.seat_id == seat.pk else None
            filled = max(campaign.last_entry / limits.ENTRIES, campaign.size / limits.BYTES)
            write = Write(table, current)
            change(write, *args, **kwargs)
            if filled >= (_VITAL_MARGIN if write.vital else 1):
                raise Refusal(
                    _("Le journal de cette campagne est plein. Exporte les PJ vers une nouvelle campagne.")
                )
            entry = write.finish(change.__name__.lstrip("_"), key or None)
        if entry:
            # Outside the lock, since listeners draw the screens.
            transaction.on_commit(lambda: committed.send(Write, campaign_id=campaign.pk, table=table))
        return entry

    return act


def mc_action(change: Work[P]) -> Action[P]:
    return action(change, for_mc=True)
