"""uvicorn's WebSocket, which also lets go of a reader that has stopped reading."""

from asyncio import TimerHandle

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

TIMEOUT_SECONDS = 30


class WriteTimeoutProtocol(WebSocketsSansIOProtocol):
    """Closing waits for the last bytes to leave, so such a reader would keep its buffers for ever."""

    _deadline: TimerHandle | None = None

    def start_keepalive(self) -> None:
        super().start_keepalive()
        # The handshake is over, and its headers are a fifth of what a socket weighs.
        self.request.headers.clear()
        self.response.headers.clear()

    def pause_writing(self) -> None:
        super().pause_writing()
        # Each ping read would add its answer to the buffer.
        self.transport.pause_reading()
        self._deadline = self.loop.call_later(TIMEOUT_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._deadline:
            self._deadline.cancel()
        if not self.read_paused:
            self.transport.resume_reading()
