import socket

import pytest

from tests.bench.campaigns import new_table
from tests.live.sockets import Socket


@pytest.fixture
def table(transactional_db):
    """The MC's seat, then two players'."""
    return new_table(2)


@pytest.fixture
def open_socket():
    opened = []

    def open_one(port, seat, *, buffer=None, **options):
        # Always to loopback, whatever host the test claims to have asked for.
        line = socket.socket()
        opened.append(line)
        if buffer:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        line.connect(("127.0.0.1", port))
        made = Socket(port, seat, sock=line, **options)
        opened.append(made.connection)
        return made

    yield open_one
    for each in reversed(opened):
        each.close()


@pytest.fixture
def listen(live, open_socket):
    return lambda seat, **options: open_socket(live.port, seat, **options)
