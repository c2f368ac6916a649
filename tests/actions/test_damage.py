"""Marqueurs that act, the best or worst of two, what a Move does to its roller, and free rolls."""

import pytest

from rules import RulesError, parse_dice
from rules.move_data import load_move
from sheets.actions import dice, free_rolls, harm, library, mc, prep, steps
from sheets.actions.refusals import Refusal
from sheets.models import Campaign, Card
from sheets.models.facts import Request
from tests.actions.game import now
from tests.factories import AdversaryFactory, ItemFactory, MarqueurFactory
from tests.visitor import Visitor, text_of

BLOOD = load_move(
    {
        "id": "saignee",
        "name": "Saignée",
        "attributes": ["SOL"],
        "outcomes": {
            "10+": {"effects": [{"kind": "heal", "formula": "1d4+1"}]},
            "7-9": {"effects": [{"kind": "suffer", "formula": "2", "ignores_armour": True}]},
            "6-": {"effects": [{"kind": "suffer", "formula": "1d6"}]},
        },
    }
)


def shown(seat, card):
    return " ".join(text_of(Visitor(seat).get(f"card-{card.ref}")).split())


def test_a_weapons_marqueurs_act_are_named_and_stay_as_they_were_rolled(game):
    entry = MarqueurFactory(campaign=game.campaign, name="Dentelée", damage=2, ether=True)
    blade = ItemFactory(pj=game.maelle, kind="melee", marqueurs="dentelee, Perforant 2, légère")
    knight = AdversaryFactory(campaign=game.campaign, pv=20, pv_max=20, armour=3)
    card = game.roll(game.maelle, "damage", 4, weapon=blade)
    entry.delete()
    game.do(prep.hit, card, by=game.mc, adversaries=[knight.ref])
    # 4 + 2, less the 1 armour that is not pierced.
    assert now(knight).pv == 15
    assert "Dentelée (dommages +2, Ether) · Perforant 2" in shown(game.corvin.seat, card)


def test_an_ether_marqueur_worsens_an_echec(game):
    MarqueurFactory(campaign=game.campaign, name="Gailletin", ether=True)
    vial = ItemFactory(pj=game.maelle, marqueurs="gailletin")
    assert game.roll(game.maelle, "gamberger", 1, 1, gear=vial).result.aggravated


@pytest.mark.parametrize(
    ("usual", "fields", "pv"),
    [
        (True, {"formula": "5", "marqueurs": "contact, perforant 1"}, 9),
        (True, {"formula": "5 ignore l'armure"}, 7),
        (True, {"formula": "5 dégâts de chute"}, 10),
        (False, {"formula": "5", "marqueurs": "ignore l’armure"}, 10),
    ],
)
def test_an_adversarys_marqueurs_act_on_a_pjs_armour(game, usual, fields, pv):
    Campaign.objects.update(usual_marqueurs=usual)
    game.change(game.maelle, "armour", 3)
    Visitor(game.mc).tap("harm", pjs=game.maelle.ref, **fields)
    assert now(game.maelle).pv == pv
    assert Card.objects.last().text == fields["formula"][2:]


@pytest.mark.parametrize(("of_two", "damage"), [("best", 8), ("worst", 7)])
def test_the_whole_formula_is_thrown_twice(game, of_two, damage):
    axe = ItemFactory(pj=game.maelle, kind="melee", formula="2d6")
    card = game.roll(game.maelle, "sortir-la-lame", 4, 4, weapon=axe)
    assert game.do(steps.roll_damage, card, 6, 1, 4, 4, of_two=of_two).damage == damage
    assert game.roll(game.maelle, "damage", weapon=axe, of_two=of_two, faces=[4, 4, 6, 1]).damage == damage
    assert game.harm(game.corvin, "2d6", 6, 1, 4, 4, of_two=of_two).facts.amount == damage


def test_a_die_that_comes_later_is_added_to_both_throws(game):
    card = game.do(steps.roll_damage, game.roll(game.maelle, "sortir-la-lame", 5, 5), 5, 3, of_two="best")
    card = game.choose(card, card.result.options[0].id)
    with pytest.raises(RulesError):
        game.do(steps.roll_damage, card, of_two="worst")
    assert game.do(steps.roll_damage, card, 1, 6).damage == 3 + 6


def test_the_mcs_request_settles_it(game):
    mc.request(game.mc, None, pjs=[game.maelle.ref], move="sortir-la-lame", asks=Request(of_two="worst"))
    card = game.roll(game.maelle, "sortir-la-lame", 4, 4)
    assert game.do(steps.roll_damage, card, 6, 2).damage == 2
    waiting = game.harm(game.maelle, "1d6", by=game.mc, wait=True, of_two="best")
    game.do(harm.roll_harm, waiting, faces=[1, 5])
    assert now(game.maelle).pv == 7
    with pytest.raises(Refusal, match="dommages"):
        mc.request(game.mc, None, pjs=[game.maelle.ref], move="negocier", asks=Request(of_two="best"))


def test_a_move_hurts_or_heals_its_roller_as_its_result_changes(game):
    library.add_moves(game.mc, None, moves=[BLOOD])
    game.change(game.ysee, "armour", 1)
    game.change(game.ysee, "pv", -4)
    card = game.roll(game.ysee, "saignee", 3, 3)
    assert (card.pending, now(game.ysee).pv) == (True, 8)
    game.spend(card, 1)
    assert now(game.ysee).pv == 6
    card = game.do(steps.roll_own_harm, game.spend(card, 0), 5)
    assert (card.open, card.pending, now(game.ysee).pv) == (False, False, 4)
    assert "PV 8 → 4" in shown(game.corvin.seat, card)
    game.do(steps.roll_own_harm, game.correct(card, modifier=4), 2)
    assert now(game.ysee).pv == 11
    game.undo(card)
    assert now(game.ysee).pv == 8


def test_a_free_roll_changes_nothing_and_leaves_destin_open(game):
    missed = game.roll(game.maelle, "negocier", 1, 1)
    with dice.scripted([17, 2]):
        Visitor(game.maelle.seat).tap(f"pj-{game.maelle.ref}-free-roll", formula="1d20 − 1d4+1 pour la pêche")
    card = Card.objects.last()
    assert (card.facts.total, card.text, card.applied) == (16, "pour la pêche", {})
    assert now(missed).open
    assert "pour la pêche" in text_of(Visitor(game.corvin.seat).get("history", data={"q": "peche"}))
    with pytest.raises(Refusal):
        free_rolls.roll_freely(game.mc, None, pj=game.maelle.ref, formula=parse_dice("3"))
