import threading

import pytest
from django.utils import timezone

from sheets.discord.client import Client
from sheets.discord.relay import serve_each
from sheets.models.discord import Webhook
from tests.actions.game import Game
from tests.discord.stand_in import URL
from tests.visitor import Visitor


@pytest.fixture
def relay(discord):
    """Runs the relay's rounds in this thread until it must wait. With `later`, any wait is over first."""
    client = Client()

    def run(*, later=False):
        if later:
            Webhook.objects.update(retry_at=timezone.now())
        while serve_each(client, threading.Event()):
            pass

    yield run
    client.close()


@pytest.fixture
def unlinked(db, discord):
    game = Game()
    game.visitor = Visitor(game.mc)
    return game


@pytest.fixture
def game(unlinked, discord, relay):
    """A table whose webhook is checked."""
    assert unlinked.visitor.post("discord", {"url": URL}).status_code == 302
    relay()
    discord.requests.clear()
    return unlinked
