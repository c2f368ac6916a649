import gc
from collections import deque

import pytest
from django.utils import translation

from sheets.actions import dice as server_dice
from tests.actions.game import Game
from tests.browser.relay import Relay
from tests.demo import new_demo
from tests.discord.stand_in import StandIn
from tests.server import Server, close_after_each_request


def pytest_collection_finish():
    """What is imported by now never becomes garbage, so the collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(10_000)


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
def game(db):
    return Game()


@pytest.fixture
def demo(db):
    return new_demo()


@pytest.fixture
def discord(settings, tmp_path):
    """A stand-in on loopback, in Discord's place."""
    stand_in = StandIn()
    settings.DISCORD_URL, settings.DATA = stand_in.url, tmp_path
    yield stand_in
    stand_in.close()
    assert stand_in.pings == 0


@pytest.fixture
def live(transactional_db):
    close_after_each_request()
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def relay(live):
    relay = Relay(live.port)
    yield relay
    relay.close()
