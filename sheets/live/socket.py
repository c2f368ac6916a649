"""`/t/<seat>/live?screen=…&since=…&history=…&language=…&hidden=1`, as an ASGI application.

The table's screen has the same at `/tv/<campaign>/live`.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import Error
from django.http import parse_cookie

from sheets.hosting.addresses import origin_allowed
from sheets.hosting.lanes import RETRY_AFTER_SECONDS, Busy, ClientLeft
from sheets.live.feed import Watcher
from sheets.live.hub import Hub, begin_history
from sheets.live.outbox import Outbox
from sheets.models.queries import signed_in_seat
from sheets.models.seat import DEVICE_COOKIE
from sheets.models.television import TELEVISION_COOKIE, television_at
from sheets.models.tokens import digest
from sheets.screens.television import NO_SEAT

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Phones kill sockets in silence. A screen that misses one of these reconnects, and is current within 2 s.
HEARTBEAT_SECONDS = 1
# For a page that nobody is looking at. Proxies close a connection that is silent for a minute.
HIDDEN_HEARTBEAT_SECONDS = 25
SOCKETS_PER_SEAT = 12


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "lifespan":
        await receive()
        hub = scope["state"]["hub"] = Hub()
        await hub.in_thread(begin_history)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await hub.close()
        await send({"type": "lifespan.shutdown.complete"})
        return
    hub = scope["state"]["hub"]
    await receive()
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    try:
        # Before the handshake is answered, the only message that can come is that the client has left.
        await hub.admission.acquire(receive)
    except ClientLeft:
        return
    except Busy:
        headers = [(b"retry-after", b"%d" % RETRY_AFTER_SECONDS)]
        await send({"type": "websocket.http.response.start", "status": 503, "headers": headers})
        await send({"type": "websocket.http.response.body", "body": b""})
        return
    try:
        watcher = await _identify(hub, scope, query)
    finally:
        hub.admission.release()
    if watcher is None:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    # The oldest sockets are the likeliest to be dead. One that is not falls back on polling.
    for old in hub.outboxes_of(watcher.campaign, watcher.seat)[: 1 - SOCKETS_PER_SEAT]:
        hub.leave(old)
    outbox = Outbox(watcher)
    hub.join(outbox)
    heartbeat = HIDDEN_HEARTBEAT_SECONDS if query.get("hidden") == "1" else HEARTBEAT_SECONDS
    writer = asyncio.create_task(_write(hub, outbox, send, heartbeat))
    try:
        # The browser has nothing to say here: whatever it sends ends the connection.
        await receive()
    finally:
        hub.leave(outbox)
        writer.cancel()


async def _identify(hub: Hub, scope: Message, query: dict[str, str]) -> Watcher | None:
    # Taken out of the scope, which lasts as long as the socket.
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope.pop("headers")}
    path = re.fullmatch(r"/(tv?)/([0-9a-f]+)/live", scope["path"])
    since = re.fullmatch(r"[0-9]{1,9}", query.get("since", ""))
    if not (path and since and origin_allowed(headers.get("origin", ""), headers.get("host", ""))):
        return None
    try:
        who = await hub.in_thread(_who, path[1], path[2], parse_cookie(headers.get("cookie", "")))
    except Error:
        return None
    if who is None:
        return None
    language = query.get("language", "")
    language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    screen, history = query.get("screen", "")[:20], query.get("history", "")[:20]
    return Watcher(*who, screen, language, int(since[0]), history)


def _who(prefix: str, slug: str, cookies: dict[str, str]) -> tuple[int, int, str] | None:
    """A watcher's campaign, seat and device."""
    if prefix == "tv":
        television = television_at(slug, cookies.get(TELEVISION_COOKIE, ""))
        return (television.campaign_id, NO_SEAT, television.token) if television else None
    device = digest(cookies.get(DEVICE_COOKIE, ""))
    seat = signed_in_seat(slug, device)
    return (seat.campaign_id, seat.pk, device) if seat else None


async def _write(hub: Hub, outbox: Outbox, send: Send, heartbeat: float) -> None:
    # The other end may have gone at any point, which the reader learns by itself.
    with suppress(OSError, RuntimeError):
        while True:
            await outbox.wait(heartbeat)
            if outbox.closed:
                await send({"type": "websocket.close"})
                return
            if outbox.update:
                await send({"type": "websocket.send", "text": outbox.update})
                hub.sent(outbox)
            else:
                await send({"type": "websocket.send", "text": ""})
