import asyncio
from dataclasses import dataclass

from sheets.live.feed import Watcher


@dataclass(eq=False, slots=True)
class Outbox:
    """A socket's side of the hub. It holds one update at most, so a slow reader makes nothing grow.

    An `asyncio.Queue` would do, at three more kilobytes a socket.
    """

    watcher: Watcher
    # Drawn, and not yet taken by the network.
    update: str = ""
    behind: bool = True
    closed: bool = False
    _waiter: asyncio.Future[None] | None = None

    def notify(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def wait(self, seconds: float) -> None:
        """Until there is an update, the outbox is closed, or that time has passed."""
        if self.update or self.closed:
            return
        loop = asyncio.get_running_loop()
        self._waiter, timer = loop.create_future(), loop.call_later(seconds, self.notify)
        try:
            await self._waiter
        finally:
            timer.cancel()
