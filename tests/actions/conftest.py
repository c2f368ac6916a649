import pytest

from tests.actions.game import Game


@pytest.fixture
def game(db):
    return Game()
