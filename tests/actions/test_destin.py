"""Destin, real dice and the house rules."""

import pytest

from rules import ATTRIBUTES, RulesError
from rules.house import HouseRules
from sheets.actions import dice, harm, house, pjs, rolls, steps
from sheets.actions.refusals import NotYours, Refusal, Stale
from tests.actions.game import boons, card_of, now


def test_a_rescued_miss_gives_no_xp_owes_no_test_and_keeps_its_dice(game):
    card = game.roll(game.ysee, "attribute", 2, 3, attribute="ESP", gear=game.lantern)
    assert (now(game.ysee).xp, card.pending) == (1, True)
    card = game.spend(card, 2)
    assert (card.band, card.result.roll.dice, card.pending) == ("7-9", (2, 3), False)
    assert (now(game.ysee).xp, now(game.ysee).destin) == (0, 1)


def test_destin_can_be_taken_back_while_the_roll_is_open(game):
    game.spend(game.spend(game.roll(game.ysee, "negocier", 2, 3), 2), 0)
    assert (now(game.ysee).xp, now(game.ysee).destin) == (1, 3)


def test_reveler_raised_from_9_to_10_gives_three_questions_and_still_one_bonus(game):
    card = game.spend(game.roll(game.ysee, "reveler", 4, 5), 1)
    assert (card.result.questions_left, boons(game.ysee)) == (3, [("bonus", 1, 1)])


def test_garde_follows_the_final_total(game):
    game.spend(game.roll(game.ysee, "lire-l-attitude", 4, 5), 1)
    assert boons(game.ysee) == [("garde", 0, 3)]


def test_destin_saves_the_dying_and_des_drops_once(game):
    card = game.spend(game.roll(game.maelle, "dernier-soupir", 2, 3), 1)
    assert (card.band, card.result.death_due, now(game.maelle).des) == ("7-9", False, 0)


@pytest.mark.parametrize("destin", [4, -1, 10**20])
def test_an_impossible_spend_changes_nothing(game, destin):
    card = game.roll(game.ysee, "negocier", 1, 1)
    with pytest.raises((Refusal, RulesError)):
        game.spend(card, destin)
    assert (now(game.ysee).destin, now(card).facts) == (3, card.facts)


def test_a_second_device_that_taps_the_same_button_spends_nothing_more(game):
    card = game.roll(game.ysee, "negocier", 3, 3)
    game.do(steps.spend_destin, card, step=card.step, destin=1)
    with pytest.raises(Stale):
        game.do(steps.spend_destin, card, step=card.step, destin=1)
    assert now(game.ysee).destin == 2


CLOSERS = {
    "keeping it": lambda game, card: game.do(steps.keep, card),
    "the MC": lambda game, card: game.do(steps.keep, card, by=game.mc),
    "an option": lambda game, card: game.choose(card, "riposte"),
    "damage": lambda game, card: game.do(steps.roll_damage, card, 3),
    "another Move": lambda game, card: game.roll(game.maelle, "negocier", 1, 1),
    "Fin de session": lambda game, card: game.end_session(),
}


@pytest.mark.parametrize("closer", CLOSERS)
def test_spending_stays_open_until_something_closes_it(game, closer):
    card = game.roll(game.maelle, "sortir-la-lame", 5, 5)
    game.roll(game.corvin, "negocier", 1, 1)
    game.harm(game.maelle, "2")
    card = game.spend(card, 1)
    CLOSERS[closer](game, card)
    with pytest.raises(RulesError, match="ne peut plus"):
        game.spend(card, 2)


def test_real_dice_are_marked_and_otherwise_the_same(game):
    card = game.roll(game.ysee, "gamberger", faces=[2, 3], gear=game.lantern)
    test = game.do(rolls.roll_owed_nae_test, card, faces=[6]).children.get()
    blow = game.do(steps.roll_damage, game.roll(game.maelle, "tirer", 5, 5), faces=[4])
    wound = game.do(harm.roll_harm, game.harm(game.maelle, "2d4", by=game.mc, wait=True), faces=[1, 4])

    assert (card.result.roll.real, now(game.ysee).xp, test.result.roll.real) == (True, 1, True)
    assert (blow.result.roll.real, blow.result.roll.damage_real, blow.damage) == (False, True, 4)
    assert (wound.stored_facts["real"], now(game.maelle).pv) == (True, 7)


@pytest.mark.parametrize("faces", [[], [3], [3, 7], [0, 3], [1, 2, 3]])
def test_real_dice_must_be_two_faces_of_a_d6(game, faces):
    with pytest.raises(RulesError):
        game.roll(game.ysee, "gamberger", faces=faces)


def test_live_dice_show_every_face_and_no_other():
    assert {dice.face(6) for _ in range(600)} == {1, 2, 3, 4, 5, 6}


def test_only_the_mc_sets_the_house_rules(game):
    with pytest.raises(NotYours):
        house.set_house_rules(game.ysee.seat, None, house=HouseRules(xp_when_rescued=True))


def test_a_house_can_refuse_real_dice_and_destin_on_dernier_soupir(game):
    game.house(real_dice=False, destin_when_dying=False)
    with pytest.raises(Refusal, match="vrais dés"):
        game.roll(game.ysee, "gamberger", faces=[6, 6])
    with pytest.raises(RulesError):
        game.spend(game.roll(game.ysee, "dernier-soupir", 2, 3), 1)


def test_a_roll_keeps_the_house_rules_that_it_was_made_under(game):
    game.house(xp_when_rescued=True, riposte_damage="2")
    rescued = game.roll(game.ysee, "negocier", 3, 3)
    blow = game.roll(game.maelle, "sortir-la-lame", 5, 5)
    game.house()
    game.spend(rescued, 1)
    assert now(game.ysee).xp == 1
    assert game.do(steps.roll_damage, game.choose(blow, "riposte"), 3).damage == 5


@pytest.mark.parametrize(
    ("rules", "des", "pv", "destin"),
    [
        ({}, 1, 12, 3),
        ({"pv_at_creation": 20, "destin_at_creation": 5}, 1, 20, 5),
        ({"destin_follows_des": True}, 2, 12, 2),
        ({"destin_follows_des": True}, -1, 12, 0),
    ],
)
def test_a_new_pj_starts_as_the_house_says(game, rules, des, pv, destin):
    game.house(**rules)
    numbers = dict.fromkeys(ATTRIBUTES, 0) | {"DES": des}
    pj = card_of(pjs.create_pj(game.ysee.seat, None, name="Odo", attributes=numbers)).pj
    assert (pj.pv, pj.pv_max, pj.destin, pj.seat) == (pv, pv, destin, game.ysee.seat)


def test_points_in_hand_above_a_lowered_maximum_are_never_taken_away(game):
    game.house(destin_follows_des=True)
    game.end_session()
    game.undo(game.spend(game.roll(game.ysee, "negocier", 3, 3), 1))
    assert now(game.ysee).destin == 3
    game.spend(game.roll(game.ysee, "negocier", 3, 3), 3)
    game.end_session()
    assert now(game.ysee).destin == 1
