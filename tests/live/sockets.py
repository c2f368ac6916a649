"""A seat's socket, opened as the page's script opens it."""

import html
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sheets.models.seat import DEVICE_COOKIE
from tests.bench.campaigns import last_entry
from tests.bench.screens import entry_of
from tests.hosting.visitors import LIKE_A_BROWSER
from tests.visitor import sign_in

PATIENCE_SECONDS = 10


class Socket:
    """Each argument left out is what a signed-in page that is up to date would send."""

    def __init__(self, port, seat, *, cookie=None, origin="", host="127.0.0.1", query=None, **options):
        self.seat, self.cookie = seat, sign_in(seat) if cookie is None else cookie
        screen = "mc" if seat.is_mc else f"pj-{seat.pj.ref}"
        query = {"screen": screen, "since": last_entry(seat), "language": "fr"} | (query or {})
        self.connection = connect(
            f"ws://{host}:{port}/t/{seat.slug}/live?{urlencode(query)}",
            origin=f"http://{host}:{port}" if origin == "" else origin,
            additional_headers={"Cookie": f"{DEVICE_COOKIE}={self.cookie}"} if self.cookie else {},
            compression=None,
            proxy=None,
            close_timeout=0.2,
            **LIKE_A_BROWSER | options,
        ).__enter__()
        self.greeting = self.update()

    def update(self):
        """The next message that is not a heartbeat."""
        for _ in range(3):
            if message := self.connection.recv(PATIENCE_SECONDS):
                return html.unescape(message)
        raise AssertionError("nothing came but heartbeats")

    def news(self):
        """All that it gets until it is told of the campaign's last entry."""
        last, updates = last_entry(self.seat), [self.update()]
        while entry_of(updates[-1]) < last:
            updates.append(self.update())
        return "".join(updates)

    def assert_cut(self):
        with pytest.raises(ConnectionClosed):
            self.update()
