"""The network between a phone and the test's server, on loopback, with the faults that real ones have."""

import asyncio
import re
import threading
from contextlib import suppress


def canned(status, body="", kind="text/html", retry_after=None):
    head = f"HTTP/1.1 {status} X\r\nContent-Type: {kind}\r\nContent-Length: {len(body.encode())}\r\n"
    if retry_after:
        head += f"Retry-After: {retry_after}\r\n"
    return f"{head}Connection: close\r\n\r\n{body}".encode()


class Relay:
    """Set `sockets` to False for a proxy that refuses them, and `delay` to the seconds of a round trip.

    `posts` is what befalls a POST: "unanswered" loses its answer, "held" keeps it until `deliver()`,
    and bytes are an answer given in the server's place. `everything` is such an answer to any request.
    """

    def __init__(self, port):
        self.sockets, self.delay, self.posts, self.everything = True, 0, None, None
        # Each request as "GET /path", and the bytes that came back for it, headers included.
        self.log = []
        self._port, self._state, self._era, self._open, self._held = port, "up", 0, set(), []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def requests(self, pattern=""):
        return [request for request, _ in self.log if re.search(pattern, request)]

    @property
    def holds(self):
        return len(self._held)

    def cut(self):
        """Every connection breaks, and so does each new one."""
        self._state = "cut"
        self._run(self._break())

    def go_silent(self):
        """Nothing gets through and nothing says so. The connections made until `restore()` stay dead."""
        self._state, self._era = "silent", self._era + 1

    def restore(self):
        self._era += self._state == "silent"
        self._state, self.posts, self.everything = "up", None, None

    def deliver(self):
        """The held requests reach the server at last. Gives the status of each answer."""
        held, self._held = self._held, []
        return [self._run(self._send(bytes(request))) for request in held]

    def close(self):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _break(self):
        for writer in list(self._open):
            writer.transport.abort()

    async def _stop(self):
        self._server.close()
        self._state = "cut"
        await self._break()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _send(self, request):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(request)
        status = int((await reader.readline()).split()[1])
        writer.close()
        return status

    async def _connect(self, reader, phone):
        self._open.add(phone)
        with suppress(OSError):
            if self._state != "cut":
                await self._carry(reader, phone)
        phone.close()
        self._open.discard(phone)

    async def _carry(self, reader, phone):
        era, entry, fate, held = self._era, None, None, None
        answers, server = await asyncio.open_connection("127.0.0.1", self._port)

        def alive():
            return self._state == "up" and era == self._era

        async def carry_back():
            with suppress(OSError):
                while (data := await answers.read(1 << 20)) and fate != "unanswered":
                    entry[1] += len(data)
                    if alive() and not phone.is_closing():
                        phone.write(data)
            if alive():
                phone.close()

        back = asyncio.create_task(carry_back())
        try:
            while data := await reader.read(1 << 20):
                if line := re.match(rb"(GET|HEAD|POST) \S+", data):
                    self.log.append(entry := [line[0].decode(), 0])
                    fate = self.everything or (self.posts if line[1] == b"POST" else None)
                    if b"Upgrade: websocket" in data and not self.sockets:
                        fate = canned(400)
                    if fate == "held":
                        self._held.append(held := bytearray())
                    await asyncio.sleep(self.delay)
                if not alive():
                    continue
                if isinstance(fate, bytes):
                    phone.write(fate if line else b"")
                elif fate == "held":
                    held += data
                else:
                    server.write(data)
        finally:
            back.cancel()
            server.close()
