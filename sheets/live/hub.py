"""The open sockets of this process, by campaign."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from django.db import Error, connection

from sheets.actions import presence
from sheets.actions.journal import committed
from sheets.hosting import health, histories
from sheets.live.feed import last_entries, news_for
from sheets.live.line import Line
from sheets.live.peers import Peers
from sheets.screens import memo

P = ParamSpec("P")
T = TypeVar("T")

PRESENCE_SECONDS = 2
ROUND_SECONDS = 15
HEAD_START_SECONDS = 0.5
logger = logging.getLogger(__name__)


def begin_history() -> None:
    """For whenever the data may have been replaced while this process was not looking."""
    memo.forget_all()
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
        self._rooms: dict[int, list[Line]] = {}
        self._feeding: dict[int, asyncio.Task[None]] = {}
        self._chores = [
            asyncio.create_task(self._take_attendance()),
            asyncio.create_task(self._make_rounds()),
        ]
        self._peers = (
            Peers(self._wake_soon, self._on_listening) if connection.vendor == "postgresql" else None
        )
        committed.connect(self._on_commit)

    async def close(self) -> None:
        committed.disconnect(self._on_commit)
        for task in (*self._chores, *self._feeding.values()):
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

    def lines_of(self, campaign: int, seat: int) -> list[Line]:
        return [line for line in self._rooms.get(campaign, ()) if line.watcher.seat == seat]

    def join(self, line: Line) -> None:
        self._rooms.setdefault(line.watcher.campaign, []).append(line)
        self._feed_soon(line.watcher.campaign)

    def leave(self, line: Line) -> None:
        room = self._rooms.get(line.watcher.campaign, [])
        if line in room:
            room.remove(line)
            line.closed = True
            line.ring()
            if not room:
                del self._rooms[line.watcher.campaign]

    def sent(self, line: Line) -> None:
        line.update = ""
        if line.behind:
            self._feed_soon(line.watcher.campaign)

    def wake(self, campaign: int) -> None:
        for line in self._rooms.get(campaign, ()):
            line.behind = True
        self._feed_soon(campaign)

    def let_sockets_go_first(self, campaign: int) -> None:
        """For a request's thread. Drawing beside the hub would slow both, and draw some fragments twice."""

        async def fed() -> None:
            if feeding := self._feeding.get(campaign):
                await asyncio.wait([feeding])

        with suppress(TimeoutError, CancelledError):
            asyncio.run_coroutine_threadsafe(fed(), self._loop).result(HEAD_START_SECONDS)

    def _on_commit(self, campaign_id: int, **kwargs: Any) -> None:
        self._wake_soon(campaign_id)
        if self._peers:
            self._peers.tell(campaign_id)

    def _on_listening(self) -> None:
        # Whatever cut the listener has probably cut this connection too.
        self._thread.submit(lambda: connection.close())
        self._loop.call_soon_threadsafe(self._wake_all)

    def _wake_soon(self, campaign: int) -> None:
        self._loop.call_soon_threadsafe(self.wake, campaign)

    def _wake_all(self) -> None:
        for campaign in self._rooms:
            self.wake(campaign)

    def _feed_soon(self, campaign: int) -> None:
        if campaign in self._rooms and campaign not in self._feeding:
            self._feeding[campaign] = asyncio.create_task(self._feed(campaign))

    async def _feed(self, campaign: int) -> None:
        try:
            while lines := [
                line for line in self._rooms.get(campaign, ()) if line.behind and not line.update
            ]:
                await self._deliver(campaign, lines)
        finally:
            del self._feeding[campaign]

    async def _deliver(self, campaign: int, lines: list[Line]) -> None:
        for line in lines:
            line.behind = False
        try:
            news = await self.in_thread(news_for, campaign, [line.watcher for line in lines])
        except Exception:
            # A closed socket makes its screen say that it is not live, and try again.
            logger.exception("Could not update the screens of a campaign")
            news = [None] * len(lines)
        for line, update in zip(lines, news, strict=True):
            if update is None:
                self.leave(line)
            elif update:
                line.update = update
                line.ring()

    async def _make_rounds(self) -> None:
        """Find the writes that nobody announced: a command's, or those of a process that then died."""
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            with suppress(Error):
                last = await self.in_thread(last_entries, list(self._rooms))
                for campaign, room in self._rooms.items():
                    if any(line.watcher.since != last.get(campaign) for line in room):
                        self.wake(campaign)

    async def _take_attendance(self) -> None:
        known: set[int] = set()
        renewed = self._loop.time()
        while True:
            await asyncio.sleep(PRESENCE_SECONDS)
            here = {line.watcher.seat for room in self._rooms.values() for line in room}
            renew = self._loop.time() - renewed > presence.RENEWAL.total_seconds()
            # The next round tries again, and a database in trouble is reported by whatever else needs it.
            with suppress(Error):
                await self.in_thread(presence.seen, here if renew else here - known, known - here)
                known, renewed = here, self._loop.time() if renew else renewed
