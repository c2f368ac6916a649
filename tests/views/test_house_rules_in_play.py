"""What a player's screen says once the table has changed a house rule."""

import re

import pytest
from django.utils.html import strip_tags

from sheets.models import PJ
from tests.actions.game import Game, now
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


def page_of(pj):
    return text_of(Visitor(pj.seat).get(follow=True))


def words_on(card):
    article = re.search(rf'<article id="c{card.ref}".*?</article>', page_of(card.pj), re.DOTALL)[0]
    return " ".join(strip_tags(article).split())


def test_least_damage_lifts_new_dice_but_no_past_roll_or_plain_number(game):
    PJ.objects.filter(pk=game.maelle.pk).update(sol=-2)
    past = game.roll(game.maelle, "damage", 1)
    game.house(least_damage=1)
    assert "−3 → 1 au minimum 1 dommage" in words_on(game.roll(game.maelle, "damage", 1))
    assert "−3 → 0 au minimum 0 dommage" in words_on(past)
    assert "PV inchangés" in words_on(game.harm(game.maelle, "0"))


def test_a_past_roll_keeps_its_rules_on_aids_and_xp_when_destin_is_spent_later(game):
    game.aid(game.corvin, game.maelle)
    game.aid(game.ysee, game.maelle)
    past = game.roll(game.maelle, "negocier", 2, 2)
    game.house(aids_add_up=True, xp_when_rescued=True)
    assert "2 Destin → 7" in words_on(past)
    assert "+1 XP" not in words_on(game.spend(past, 2))

    game.aid(game.corvin, game.maelle)
    game.aid(game.ysee, game.maelle)
    later = game.roll(game.maelle, "negocier", 2, 2)
    assert "1 Destin → 7" in words_on(later)
    assert "Réussite partielle · +1 XP" in words_on(game.spend(later, 1))


def test_refused_real_dice_are_offered_nowhere(game):
    offer = re.compile("Mes dés|vrais dés")
    assert offer.search(page_of(game.maelle))
    game.house(real_dice=False)
    game.roll(game.maelle, "sortir-la-lame", 5, 5)
    assert not offer.search(page_of(game.maelle))


def test_a_maximum_equal_to_des_is_what_fin_de_session_refills(game):
    game.house(destin_follows_des=True)
    game.change(game.maelle, "destin", -3)
    game.end_session()
    assert (now(game.maelle).destin, now(game.corvin).destin) == (1, 3)
    assert "1 sur 1" in page_of(game.maelle)
