"""A phone at a seat: its requests and its socket, as lean as can be so that the server's time dominates."""

import asyncio
import gzip
import re
import secrets
import time
from dataclasses import dataclass
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.bench.screens import Screen

CSRF = "c" * 32
# The server may keep a socket's headers, so they weigh what a browser's do.
AGENT = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Mobile Safari"
USUAL = {"Accept-Encoding": "gzip, deflate", "Accept-Language": "fr-FR,fr;q=0.9", "Cache-Control": "no-cache"}


@dataclass
class Answer:
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Device:
    def __init__(self, port, slug, screen, cookie, entry):
        self.port, self.path, self.name = port, f"/t/{slug}/", screen
        self.origin = f"http://127.0.0.1:{port}"
        self.cookie = f"{cookie}; csrftoken={CSRF}"
        self.screen = Screen(entry)
        self.inbox = asyncio.Queue()
        self.socket = self._stream = None

    async def request(self, path="", form=None, since=None, headers=None):
        """A GET, or with a `form` a POST, on a connection that stays open as a browser's does."""
        body = urlencode(form or {})
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Cookie": self.cookie,
            **USUAL,
            "Tablee-Screen": self.name,
            "Tablee-Since": self.screen.entry if since is None else since,
            **(headers or {}),
        }
        if form is not None:
            headers |= {
                "Origin": self.origin,
                "X-CSRFToken": CSRF,
                "HX-Request": "true",
                "Tablee-Key": secrets.token_hex(12),
                "Content-Type": "application/x-www-form-urlencoded",
                "Content-Length": len(body),
            }
        lines = [f"{'GET' if form is None else 'POST'} {self.path}{path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        reader, writer = await self.reach()
        writer.write("\r\n".join([*lines, "", body]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        given = {name.lower(): value for name, value in re.findall(r"\n([\w-]+): ([^\r]*)", head)}
        return Answer(int(head[9:12]), given, await _read_body(reader, given))

    async def reach(self):
        if self._stream is None or self._stream[0].at_eof():
            self._stream = await asyncio.open_connection("127.0.0.1", self.port)
        return self._stream

    async def listen(self):
        query = urlencode({"screen": self.name, "since": self.screen.entry, "language": "fr"})
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}{self.path}live?{query}",
            origin=self.origin,
            additional_headers={"Cookie": self.cookie, **USUAL},
            user_agent_header=AGENT,
            ping_interval=None,
            open_timeout=60,
            max_size=None,
            proxy=None,
        )
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        try:
            async for message in self.socket:
                if message:
                    self.inbox.put_nowait((time.perf_counter(), message))
        except ConnectionClosed:
            pass  # Whatever it misses from now on counts as lost.

    async def hang_up(self):
        if self.socket:
            await self.socket.close()
            await self._reading
        self.socket = None
        self.apply_inbox()

    def apply_inbox(self):
        while not self.inbox.empty():
            self.screen.apply(self.inbox.get_nowait()[1])

    async def switch_off(self):
        await self.hang_up()
        self.drop_connection()

    def drop_connection(self):
        if self._stream:
            self._stream[1].close()
        self._stream = None


async def _read_body(reader, headers):
    if "content-length" in headers:
        return await reader.readexactly(int(headers["content-length"]))
    body = b""
    while True:
        size = int(await reader.readline(), 16)
        body += (await reader.readexactly(size + 2))[:-2]
        if not size:
            return body
