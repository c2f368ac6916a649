import socket
import threading
import time

import uvicorn
from django.db import connections


class Server:
    """The real ASGI application on loopback, in a thread, so that tests can script its dice."""

    def __init__(self):
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.listener = socket.create_server(("127.0.0.1", self.port))
        self.port = self.listener.getsockname()[1]
        config = uvicorn.Config(
            "sheets.asgi:application",
            lifespan="on",
            ws="sheets.live.protocol:WriteTimeoutProtocol",
            log_config=None,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([self.listener],), daemon=True)
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive(), "the server did not start"
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()


def close_after_each_request():
    """The server's threads outlive a test, and PostgreSQL cannot drop a database that they still hold."""
    connections.settings["default"]["CONN_MAX_AGE"] = 0
