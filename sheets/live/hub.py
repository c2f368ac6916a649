"""The open sockets of this process, by campaign."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection

from sheets.actions import presence
from sheets.actions.journal import committed
from sheets.hosting import health, histories
from sheets.hosting.lanes import Lane, Limits
from sheets.live.feed import last_entries, missed_only_the_last, news_for, update_for
from sheets.live.outbox import Outbox
from sheets.live.peers import Peers
from sheets.models.table import Table
from sheets.screens.television import NO_SEAT

P = ParamSpec("P")
T = TypeVar("T")

PRESENCE_SECONDS = 2
SWEEP_SECONDS = 15
HANDING_SECONDS = 0.01
# Few at once, so that a table at play waits behind few newcomers for the hub's one thread.
ADMISSION = Limits(at_once=6, waiting=600, wait_seconds=8)
logger = logging.getLogger(__name__)


def begin_history() -> None:
    """For whenever the data may have been replaced while this process was not looking."""
    try:
        histories.begin_after_start()
    except Error as error:
        # A full disk must not keep the tables from being read.
        health.report(error)
        connection.close()


class Hub:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "live")
        self.admission = Lane(ADMISSION)
        self._has_listened = False
        self._outboxes: dict[int, list[Outbox]] = {}
        self._feeding: dict[int, asyncio.Task[None]] = {}
        self._background = [
            asyncio.create_task(self._record_presence()),
            asyncio.create_task(self._sweep()),
        ]
        self._peers = (
            Peers(self._wake_soon, self._on_listening) if connection.vendor == "postgresql" else None
        )
        committed.connect(self._on_commit)

    async def close(self) -> None:
        committed.disconnect(self._on_commit)
        for task in (*self._background, *self._feeding.values()):
            task.cancel()
        if self._peers:
            await asyncio.to_thread(self._peers.close)
        await self.in_thread(lambda: connection.close())
        self._thread.shutdown()

    async def in_thread(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            try:
                return work(*args, **kwargs)
            except Error:
                connection.close()
                raise

        return await self._loop.run_in_executor(self._thread, run)

    def outboxes_of(self, campaign: int, seat: int) -> list[Outbox]:
        return [outbox for outbox in self._outboxes.get(campaign, ()) if outbox.watcher.seat == seat]

    def join(self, outbox: Outbox) -> None:
        self._outboxes.setdefault(outbox.watcher.campaign, []).append(outbox)
        self._feed_soon(outbox.watcher.campaign)

    def leave(self, outbox: Outbox) -> None:
        outboxes = self._outboxes.get(outbox.watcher.campaign, [])
        if outbox in outboxes:
            outboxes.remove(outbox)
            outbox.closed = True
            outbox.notify()
            if not outboxes:
                del self._outboxes[outbox.watcher.campaign]

    def sent(self, outbox: Outbox) -> None:
        outbox.update = ""
        if outbox.behind:
            self._feed_soon(outbox.watcher.campaign)

    def wake(self, campaign: int) -> None:
        for outbox in self._outboxes.get(campaign, ()):
            outbox.behind = True
        self._feed_soon(campaign)

    def _on_commit(self, campaign_id: int, table: Table | None = None, **kwargs: Any) -> None:
        """In the writer's thread, which has read the campaign already and so draws the updates itself."""
        updates: dict[Outbox, str] = {}
        try:
            for outbox in list(self._outboxes.get(campaign_id, ())):
                if table and not outbox.update and missed_only_the_last(table, outbox.watcher):
                    updates[outbox] = update_for(table, outbox.watcher)
        except Exception:
            # The write is stored, so it must not be reported as failed. The hub's own thread tries again.
            logger.exception("Could not update the screens of a campaign")
        entry = table.campaign.last_entry if table else 0
        handing = asyncio.run_coroutine_threadsafe(self._hand_out(campaign_id, entry, updates), self._loop)
        if self._peers:
            self._peers.tell(campaign_id)
        if updates:
            # Python runs one thread at a time, so six screens would otherwise wait for one answer.
            wait([handing], HANDING_SECONDS)

    async def _hand_out(self, campaign: int, entry: int, updates: dict[Outbox, str]) -> None:
        idle = campaign not in self._feeding
        for outbox in self._outboxes.get(campaign, ()):
            if idle and outbox in updates and not outbox.update and outbox.watcher.since == entry - 1:
                outbox.watcher.since, outbox.update = entry, updates[outbox]
                if outbox.update:
                    outbox.notify()
            else:
                outbox.behind = True
                self._feed_soon(campaign)

    def _on_listening(self) -> None:
        # Whatever cut the listener has probably cut this connection too.
        self._thread.submit(lambda: connection.close())
        # The database that came back may be a replica or a dump, which lacks the last entries.
        if self._has_listened:
            self._thread.submit(begin_history)
        self._has_listened = True
        self._loop.call_soon_threadsafe(self._wake_all)

    def _wake_soon(self, campaign: int) -> None:
        self._loop.call_soon_threadsafe(self.wake, campaign)

    def _wake_all(self) -> None:
        for campaign in self._outboxes:
            self.wake(campaign)

    def _feed_soon(self, campaign: int) -> None:
        if campaign in self._outboxes and campaign not in self._feeding:
            self._feeding[campaign] = asyncio.create_task(self._feed(campaign))

    async def _feed(self, campaign: int) -> None:
        try:
            while outboxes := [
                outbox for outbox in self._outboxes.get(campaign, ()) if outbox.behind and not outbox.update
            ]:
                await self._deliver(campaign, outboxes)
        finally:
            del self._feeding[campaign]

    async def _deliver(self, campaign: int, outboxes: list[Outbox]) -> None:
        for outbox in outboxes:
            outbox.behind = False

        def draw() -> dict[Outbox, str | None]:
            # Some may have left while this waited for the thread.
            here = [outbox for outbox in outboxes if not outbox.closed]
            news = news_for(campaign, [outbox.watcher for outbox in here]) if here else []
            return dict(zip(here, news, strict=True))

        try:
            updates = await self.in_thread(draw)
        except Exception:
            # A closed socket makes its screen say that it is not live, and try again.
            logger.exception("Could not update the screens of a campaign")
            updates = dict.fromkeys(outboxes)
        for outbox, update in updates.items():
            if update is None:
                self.leave(outbox)
            elif update:
                outbox.update = update
                outbox.notify()

    async def _sweep(self) -> None:
        """Find the writes that nobody announced: a command's, or those of a process that then died."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            with suppress(Error):
                last = await self.in_thread(last_entries, list(self._outboxes))
                for campaign, outboxes in self._outboxes.items():
                    if any(outbox.watcher.since != last.get(campaign) for outbox in outboxes):
                        self.wake(campaign)

    async def _record_presence(self) -> None:
        known: set[int] = set()
        renewed = self._loop.time()
        while True:
            await asyncio.sleep(PRESENCE_SECONDS)
            here = {outbox.watcher.seat for outboxes in self._outboxes.values() for outbox in outboxes}
            here.discard(NO_SEAT)
            renew = self._loop.time() - renewed > presence.RENEWAL.total_seconds()
            # The next round tries again, and a database in trouble is reported by whatever else needs it.
            with suppress(Error):
                await self.in_thread(presence.seen, here if renew else here - known, known - here)
                known, renewed = here, self._loop.time() if renew else renewed
