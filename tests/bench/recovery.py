"""A visible page that keeps itself live as static/js/connection.js does, with that script's constants."""

import asyncio
import random
import re
import time
from collections import Counter
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.bench.devices import AGENT, USUAL
from tests.hosting.machines import ROOT

_SCRIPTS = "".join((ROOT / "static/js" / name).read_text() for name in ("connection.js", "dom.js"))
JS = {name: float(value) for name, value in re.findall(r"^const ([A-Z_]+) = ([\d.]+);", _SCRIPTS, re.M)}
NETWORK_ERRORS = (OSError, EOFError, WebSocketException)


def now():
    return 1000 * time.monotonic()


class Page:
    def __init__(self, device, history, seed):
        self.device, self.history, self.random = device, history, random.Random(seed)
        self.outcomes, self.greeted = Counter(), False
        self._open = self._opening = self._poll = None
        self._heard_at = self._tried_at = self._sent_at = self._answered_at = self._paused_until = 0
        self._tries = self._timeouts = self._pauses = self._interval = 0
        self._refused = self._failed = False

    async def run(self):
        await asyncio.sleep(self.random.random() * JS["TICK"] / 1000)
        try:
            while True:
                self._tick()
                await asyncio.sleep(JS["TICK"] / 1000)
        finally:
            for task in filter(None, (self._open, self._opening, self._poll)):
                task.cancel()

    @property
    def is_heard(self):
        return bool(self._open) and now() - self._heard_at <= JS["SILENCE"]

    def _tick(self):
        can_hurry = self.is_heard or (self._timeouts and not self._refused)
        if self._poll and now() - self._sent_at >= JS["SHORT_TIMEOUT" if can_hurry else "POLL_TIMEOUT"]:
            self._poll.cancel()
            self._poll, self._failed = None, True
            self._timeouts += 1
            self.outcomes["polls timed out"] += 1
        if now() < self._paused_until:
            return
        if self._should_connect():
            if self._opening:
                self._opening.cancel()
            self._tried_at = now()
            self._tries += 1
            self._opening = asyncio.create_task(self._listen())
        needs_poll = not self.is_heard or 0 < self._timeouts <= JS["IDLE_CONNECTIONS"]
        if needs_poll and not self._poll and now() - self._sent_at >= self._interval:
            self._sent_at = now()
            self._poll = asyncio.create_task(self._ask())

    def _should_connect(self):
        quick = self._tries < JS["QUICK_HANDSHAKES"]
        if self._opening:
            wait = "SHORT_TIMEOUT" if quick and self._answered_at < self._tried_at else "HANDSHAKE_TIMEOUT"
        else:
            wait = "SHORT_TIMEOUT" if quick else "SLOW_HANDSHAKE_INTERVAL"
        return not self.is_heard and now() - self._tried_at >= JS[wait]

    async def _listen(self):
        device, me, socket = self.device, asyncio.current_task(), None
        query = {"screen": device.name, "since": device.screen.entry, "history": self.history}
        try:
            socket = await connect(
                f"ws://127.0.0.1:{device.port}{device.path}live?{urlencode(query)}&language=fr",
                origin=device.origin,
                additional_headers={"Cookie": device.cookie, **USUAL},
                user_agent_header=AGENT,
                ping_interval=None,
                open_timeout=None,
                proxy=None,
            )
            if self._open:
                self._open.cancel()
            self._open, self._opening, self._heard_at = me, None, now()
            self._refused = self.greeted = False
            self.outcomes["sockets opened"] += 1
            async for message in socket:
                self._hear(message)
        except NETWORK_ERRORS:
            pass
        finally:
            if socket:
                socket.transport.abort()
        self._refused = self._opening is me
        if self._refused:
            self._opening = None
        else:
            self._open, self.greeted = None, False

    def _hear(self, message):
        if self._opening:
            self._opening.cancel()
        self._opening, self._heard_at = None, now()
        if message:
            self.greeted = True
            self._apply(message)
        if self.greeted:
            self._tries = 0
            self._pauses *= now() < self._paused_until

    async def _ask(self):
        try:
            answer = await self.device.request("updates", headers={"Tablee-History": self.history})
        except NETWORK_ERRORS:
            answer = None
            self.device.drop_connection()
        except asyncio.CancelledError:
            self.device.drop_connection()
            raise
        self._poll = None
        ok = bool(answer) and answer.status == 200
        hint = 1000 * int(answer.headers.get("retry-after", 0)) if answer else 0
        if answer:
            self._timeouts = 0
            self.outcomes[f"polls answered {answer.status}"] += 1
        if ok or hint:
            self._answered_at = now()
            self._tries *= not self._failed
        self._failed = not (ok or hint)
        self._interval = JS["POLL_INTERVAL"] if ok else self._backoff(JS["SHORTEST_RETRY"], 1)
        if ok:
            self._pauses = 0
            self._apply(answer.text)
        elif hint:
            self._pauses += 1
            self._paused_until = now() + self._backoff(hint, self._pauses)

    def _backoff(self, least, failures):
        longest = min(2 * least * JS["BACKOFF_GROWTH"] ** (failures - 1), least + JS["LONGEST_BACKOFF"])
        return self.random.uniform(least, longest)

    def _apply(self, update):
        assert "data-refresh" not in update, "a restart made a screen reload"
        self.device.screen.apply(update)
        # The first release has no histories.
        if history := re.search(r'data-history="(\w+)"', update):
            self.history = history[1]
