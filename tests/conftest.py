from collections import deque
from types import SimpleNamespace

import pytest
from django.utils import translation

from sheets.actions import dice as server_dice
from sheets.actions.demo import create_demo
from tests.server import Server, close_after_each_request


@pytest.fixture(autouse=True)
def french():
    with translation.override("fr"):
        yield


@pytest.fixture
def dice(monkeypatch):
    """`dice(3, 4)` sets the next faces that the server rolls, in any thread."""
    script, random_face = deque(), server_dice.face

    def face(sides):
        return script.popleft() if script else random_face(sides)

    monkeypatch.setattr(server_dice, "face", face)
    return lambda *faces: script.extend(faces)


@pytest.fixture
def demo(db):
    """The demo campaign. `demo.mc` and `demo.maelle`… are seats, and `demo.maelle.pj` is that seat's PJ."""
    seats = [seat for _, seat in create_demo()]
    for seat in seats:
        seat.refresh_from_db()
        seat.pj = seat.pjs.first()
    names = ("mc", "maelle", "corvin", "ysee", "odo")
    return SimpleNamespace(campaign=seats[0].campaign, **dict(zip(names, seats, strict=True)))


@pytest.fixture
def live(transactional_db):
    close_after_each_request()
    server = Server()
    server.start()
    yield server
    server.stop()
