"""The search finds a card by what it says to its reader."""

import re
from types import SimpleNamespace

import pytest

from sheets.actions import safety, steps
from sheets.models import Campaign, Card, card_index
from tests.actions.game import Game
from tests.visitor import Visitor, text_of


@pytest.fixture
def played(db):
    game = Game()
    shot = game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol)
    cards = {
        "shot": game.do(steps.roll_damage, shot, 3),
        "miss": game.roll(game.ysee, "negocier", 1, 1),
        "wound": game.harm(game.maelle, "2"),
        "ending": game.end_session(),
    }
    return SimpleNamespace(seat=game.maelle.seat, names={card.ref: name for name, card in cards.items()})


def found(played, words, language="fr"):
    page = text_of(Visitor(played.seat, language).get("history", data={"q": words}))
    return {played.names[int(ref)] for ref in re.findall(r'<article id="c(\d+)"', page)}


def test_cards_are_found_in_french(played):
    for words, cards in {
        "échec": {"miss"},
        "ECHEC": {"miss"},
        "échec.": {"miss"},
        "Fin de session": {"ending"},
        "Fin de session.": {"ending"},
        "dommages": {"shot", "wound"},
        "dommages subis": {"wound"},
        "Corvin dommages.": {"shot"},
        "damage": set(),
    }.items():
        assert found(played, words) == cards, words


def test_cards_are_found_in_english(played):
    for words, cards in {
        "miss": {"miss"},
        "Miss.": {"miss"},
        "Fin de session": {"ending"},
        "damage": {"shot", "wound"},
        "damage taken": {"wound"},
        "échec": set(),
        "dommages": set(),
    }.items():
        assert found(played, words, "en") == cards, words


def test_an_event_is_told_and_found_in_english(db):
    game = Game()
    safety.pause(game.mc, None, paused=True)
    safety.pause(game.mc, None, paused=False)
    page = text_of(Visitor(game.mc, "en").get("history", data={"q": "resumes"}))
    assert page.count("<article") == 1
    assert "Play resumes." in page


def test_a_campaign_with_an_older_index_is_indexed_again(played):
    Card.objects.update(search_fr="", search_en="")
    Campaign.objects.update(indexed=card_index.VERSION - 1)
    assert found(played, "échec") == set()
    card_index.index_outdated_campaigns()
    assert found(played, "échec") == found(played, "miss", "en") == {"miss"}
