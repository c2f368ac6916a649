"""Between the network and Django's few threads, so that a slow or silent client holds none for long."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

# Each is above the limit that its view states, which can then give the better message.
FORM = 2_000_000
UPLOAD = 32_000_000
ARCHIVE = 506_000_000
# Bytes of uploads in progress at once. Forms never count, so uploads cannot hold up play.
ALL_UPLOADS = 1_000_000_000
BLOCK = 65_536
TIMEOUT_SECONDS = 30
DISCARD_SECONDS = 1
# Set in the scope of a request whose body found no room.
NO_ROOM = "tablee.no_room"

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_CLOSE = (b"connection", b"close")
_ARCHIVE_PATH = re.compile(r"/import|/t/[^/]+/import-(pack|carnet)")
_UPLOAD_PATH = re.compile(r"/t/[^/]+/(.*/)?(portrait|import)")


def largest_body(path: str) -> int:
    if _ARCHIVE_PATH.fullmatch(path):
        return ARCHIVE
    return UPLOAD if _UPLOAD_PATH.match(path) else FORM


def has_body(scope: Message) -> bool:
    headers = dict(scope["headers"])
    return int(headers.get(b"content-length", 0)) > 0 or b"transfer-encoding" in headers


class Intake:
    """Hands on a request only once its body is all here. `views.guards` words the refusals."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self._application = application
        self._held = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not has_body(scope):
            await self._application(scope, receive, _with_timeout(send))
            return
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        with _spool() as body:
            most = largest_body(scope["path"])
            share = (declared or most) if FORM < (declared or most) <= most else 0
            if share and self._held + share > ALL_UPLOADS:
                scope[NO_ROOM], share = True, 0
            self._held += share
            try:
                size, more = declared, True
                if declared <= most and NO_ROOM not in scope:
                    size, more = await _gather(scope, receive, body, most)
                if more:
                    await _discard_the_rest(scope, receive)
                others = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
                scope["headers"] = [*others, (b"content-length", b"%d" % size)]
                await self._application(scope, _replay(body), _with_timeout(send))
            except _Abandoned:
                await send({"type": "http.response.start", "status": 408, "headers": [_CLOSE]})
                await send({"type": "http.response.body"})
            finally:
                self._held -= share


class _Abandoned(Exception):
    """Half a form must never be acted on."""


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    body = SpooledTemporaryFile(BLOCK)  # noqa: SIM115
    try:
        yield body
    finally:
        # On a full disk, closing tries the failed write again.
        with suppress(OSError):
            body.close()


async def _gather(scope: Message, receive: Receive, body: IO[bytes], most: int) -> tuple[int, bool]:
    """The size received, and whether more is to come."""
    size, more = 0, True
    while more and size <= most:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                message = await receive()
        except TimeoutError:
            raise _Abandoned from None
        if message["type"] != "http.request":
            raise _Abandoned
        more = message.get("more_body", False)
        try:
            size += body.write(message.get("body", b""))
            body.flush()
        except OSError:
            scope[NO_ROOM] = True
            return size, more
    body.seek(0)
    return size, more


async def _discard_the_rest(scope: Message, receive: Receive) -> None:
    """A proxy that is answered while it still sends may lose the answer: nginx then shows a 502."""
    connection = dict(scope["headers"]).get(b"connection", b"")
    # Closing on unread bytes resets a connection. If it stays open, uvicorn reads on after the answer.
    closes = scope["http_version"] == "1.0" or b"close" in connection.lower()
    with suppress(TimeoutError):
        async with asyncio.timeout(TIMEOUT_SECONDS if closes else DISCARD_SECONDS):
            while (await receive()).get("more_body"):
                pass


def _replay(body: IO[bytes]) -> Receive:
    async def receive() -> Message:
        block = body.read(BLOCK)
        return {"type": "http.request", "body": block, "more_body": len(block) == BLOCK}

    return receive


def _with_timeout(send: Send) -> Send:
    """Drop the rest of an answer that nobody reads. Raising instead would leave its thread waiting."""
    given_up = False

    async def send_or_drop(message: Message) -> None:
        nonlocal given_up
        try:
            if not given_up:
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await send(message)
        except TimeoutError:
            given_up = True

    return send_or_drop
