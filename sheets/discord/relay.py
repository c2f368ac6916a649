"""The thread that talks to Discord, so that no request ever does."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connection
from django.db.models import F, Min, Q, QuerySet
from django.utils import timezone

from sheets.actions.journal import committed
from sheets.discord import switch
from sheets.discord.client import Client
from sheets.discord.delivery import RETRY_SECONDS, Delivery
from sheets.discord.lock import RelayLock
from sheets.models.discord import Webhook
from sheets.models.table import Table
from sheets.models.topics import Topic

# For the writes of other processes, which do not wake it. Less often while no table uses Discord.
LOOK_SECONDS, IDLE_SECONDS = 1, 5
# A write's answer and its screens go first.
SETTLE_SECONDS = 0.2
# To let a request end, so that its message is not sent again after a restart.
STOP_SECONDS = 3

logger = logging.getLogger(__name__)


def _running() -> QuerySet[Webhook]:
    return Webhook.objects.filter(state__in=Webhook.RUNNING)


def _behind() -> QuerySet[Webhook]:
    asked = Q(state=Webhook.State.UNCHECKED) | Q(trial=Webhook.Trial.ASKED) | Q(gap=True)
    return _running().filter(asked | ~Q(cursor=F("campaign__last_entry")))


def serve_each(client: Client, stopped: threading.Event) -> bool:
    """Give each webhook a turn, and say whether any made a request. One that must wait holds up no other."""
    busy = False
    for pk in list(_behind().order_by("pk").values_list("pk", flat=True)):
        # Read anew, since the turns before it took time.
        webhook = _running().filter(pk=pk, retry_at__lte=timezone.now()).select_related("campaign").first()
        if webhook is None or stopped.is_set() or not switch.is_on():
            continue
        try:
            busy |= Delivery(client, webhook).take_turn()
        except Error:
            raise
        except Exception:
            logger.exception("Could not relay a campaign to Discord")
            webhook.update(retry_at=timezone.now() + timedelta(seconds=RETRY_SECONDS[-1]))
    return busy


class Relay:
    def __init__(self) -> None:
        self._woken, self._stopped = threading.Event(), threading.Event()
        self._client, self._lock = Client(), RelayLock()
        self._thread = threading.Thread(target=self._run, name="discord", daemon=True)

    def start(self) -> None:
        committed.connect(self._on_write)
        self._thread.start()

    def stop(self) -> None:
        committed.disconnect(self._on_write)
        self._stopped.set()
        self._woken.set()
        self._thread.join(STOP_SECONDS)

    def _on_write(self, table: Table | None = None, **signal: Any) -> None:
        if table and Topic.DISCORD in table.campaign.touched:
            self._woken.set()

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            try:
                pause = self._round()
            except (Error, OSError):
                # Requests report an outage of the database, and the next round may find it over.
                self._lock.release()
                pause = LOOK_SECONDS
            if self._woken.wait(pause) and pause:
                self._stopped.wait(SETTLE_SECONDS)
        self._lock.release()
        self._client.close()

    def _round(self) -> float:
        """Gives the seconds until the next one."""
        if not (switch.is_on() and _running().exists()):
            self._lock.release()
            return IDLE_SECONDS
        if not self._lock.acquire():
            return LOOK_SECONDS
        began = timezone.now()
        if serve_each(self._client, self._stopped):
            return 0
        soonest = _behind().filter(retry_at__gt=began).aggregate(at=Min("retry_at"))["at"]
        if connection.vendor == "sqlite":
            # `tablee restore` may put another file in the place of a deleted one.
            connection.close()
        left: float = (soonest - timezone.now()).total_seconds() if soonest else LOOK_SECONDS
        return min(max(left, 0.01), LOOK_SECONDS)


@contextmanager
def relaying() -> Iterator[None]:
    if not settings.DISCORD:
        yield
        return
    relay = Relay()
    relay.start()
    try:
        yield
    finally:
        relay.stop()
