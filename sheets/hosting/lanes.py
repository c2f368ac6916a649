"""Bounded queues. Each kind of work waits in its own, so that a crowd of one kind holds up no other."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NamedTuple

RETRY_AFTER_SECONDS = 2

Departure = Callable[[], Awaitable[object]]


class Limits(NamedTuple):
    at_once: int
    waiting: int
    wait_seconds: float


class Busy(Exception):
    """The queue is full, or has not moved in time. Nothing was done."""


class ClientLeft(Exception):
    pass


class Lane:
    """A semaphore that refuses rather than let its queue grow. Use it from the event loop only."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._running = 0
        self._waiting: deque[asyncio.Future[object]] = deque()

    async def acquire(self, departure: Departure | None = None) -> None:
        """`departure` returns once the client has left, which then loses its turn."""
        if self._running < self._limits.at_once:
            self._running += 1
            return
        if len(self._waiting) >= self._limits.waiting:
            raise Busy
        turn: asyncio.Future[object] = asyncio.Future()
        left = asyncio.ensure_future(departure()) if departure else asyncio.Future()
        self._waiting.append(turn)
        try:
            await asyncio.wait(
                [turn, left], timeout=self._limits.wait_seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if left.done():
                raise ClientLeft
            if not turn.done():
                raise Busy
        except BaseException:
            if turn.done():
                self.release()
            else:
                self._waiting.remove(turn)
            raise
        finally:
            left.cancel()

    def release(self) -> None:
        if self._waiting:
            self._waiting.popleft().set_result(None)
        else:
            self._running -= 1
