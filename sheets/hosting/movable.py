"""uvicorn's server, able to move to another address of this machine while it runs, and safe on Windows."""

import asyncio
import socket
import sys
from typing import Any

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from sheets.hosting.listening import listen
from sheets.hosting.problem import Problem

ON_WINDOWS = sys.platform == "win32"
# On Windows, `select` takes 512 sockets, and one more would end the loop.
MOST_SELECTED = 480


class CappedProtocol(HttpToolsProtocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) > MOST_SELECTED:
            transport.abort()


def loop_options() -> dict[str, Any]:
    """Windows's default loop closes the listening socket when a client aborts while it is being accepted."""
    return {"loop": "asyncio:SelectorEventLoop", "http": CappedProtocol} if ON_WINDOWS else {}


class MovableServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self.listener = listener
        self.host, self.port = listener.getsockname()[:2]
        self._loop: asyncio.AbstractEventLoop | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        await super().startup([self.listener])

    def move_to(self, host: str) -> None:
        """Call it before the server runs, or from another thread. After a `Problem`, nothing has changed."""
        if self._loop is None:
            self._rebind(host)
        else:
            asyncio.run_coroutine_threadsafe(self._move(host), self._loop).result()

    async def _move(self, host: str) -> None:
        self.servers[0].close()
        try:
            self._rebind(host)
        finally:
            loop, backlog = asyncio.get_running_loop(), self.config.backlog
            self.servers = [await loop.create_server(self._protocol, sock=self.listener, backlog=backlog)]
        # Open connections outlive their listener, which is right only for those that could still come in.
        for connection in list(self.server_state.connections):
            reached = connection.transport.get_extra_info("sockname")
            if reached and host not in ("0.0.0.0", reached[0]):
                connection.transport.abort()

    def _rebind(self, host: str) -> None:
        # Linux lets no socket listen on every address while another holds the port on one of them.
        self.listener.close()
        try:
            self.listener, self.host = listen(host, self.port), host
        except Problem:
            self.listener = listen(self.host, self.port)
            raise

    def _protocol(self) -> asyncio.Protocol:
        state = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        return self.config.http_protocol_class(**state)
