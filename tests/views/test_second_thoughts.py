"""Cards say what they really did, and a roll is never a dead end."""

import re

import pytest

from rules.moves import GearKind
from sheets.actions import harm, mc, rolls, steps
from sheets.actions.refusals import Refusal
from sheets.models import Card
from sheets.models.facts import Request
from tests.actions.game import Game, card_of, now
from tests.factories import ItemFactory
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


def shown(card, seat=None):
    return text_of(Visitor(seat or card.pj.seat).get(f"card-{card.ref}"))


def as_the_release_stored_them():
    for card in Card.objects.all():
        for each in card.applied.values():
            del each["at"]
        card.save()


@pytest.mark.parametrize("released", [False, True])
def test_undoing_an_early_hit_applies_the_later_one_again(game, released):
    first, second = game.harm(game.maelle, "10"), game.harm(game.maelle, "5")
    if released:
        as_the_release_stored_them()
    update = text_of(Visitor(game.maelle.seat).tap(f"card-{first.ref}-undo"))
    assert now(game.maelle).pv == 7
    assert f'id="c{second.ref}"' in update
    assert "PV 12 → 7" in update


def test_damage_that_waited_under_the_release_counts_from_when_it_was_rolled(game):
    wound, waiting = game.harm(game.maelle, "3"), game.harm(game.maelle, "10", wait=True)
    game.harm(game.maelle, "3", heals=True)
    game.do(harm.roll_harm, waiting)
    as_the_release_stored_them()
    game.undo(wound)
    assert now(game.maelle).pv == 2


def test_a_roll_restates_its_hit_when_an_earlier_one_is_undone(game):
    blows = []
    for _ in range(2):
        blows.append(game.do(steps.roll_damage, game.roll(game.maelle, "sortir-la-lame", 5, 5), 6))
        Visitor(game.mc).tap(f"card-{blows[-1].ref}-hit", adversaries=game.guard.ref)
    update = text_of(Visitor(game.mc).tap(f"card-{blows[0].children.get().ref}-undo"))
    assert now(game.guard).pv == 3
    assert f'id="c{blows[1].ref}"' in update
    assert "PV 8 → 3" in shown(blows[1], game.mc)


def test_money_that_was_spent_is_in_the_way_of_undoing_its_gain(game):
    gain = game.change(game.ysee, "money", 50)
    game.change(game.ysee, "money", -30)
    with pytest.raises(Refusal, match="Argent 50 → 20"):
        game.undo(gain)


def test_an_option_says_what_it_would_do_now_and_a_card_what_it_did(game):
    first, second = (game.roll(game.corvin, "tirer", 4, 4, weapon=game.pistol) for _ in range(2))
    update = text_of(Visitor(game.corvin.seat).tap(f"card-{first.ref}-choose", option="several-tries"))
    assert "munitions 1 → 0" in update
    game.choose(second, "several-tries")
    said = [set(re.findall(r"munitions \d → \d", shown(card))) for card in (first, second)]
    assert said == [{"munitions 2 → 1"}, {"munitions 1 → 0"}]


def test_the_last_point_of_fiabilite_is_lost_once(game):
    game.change(game.lantern, "fiabilite", -3)
    first, second = (game.roll(game.ysee, "abuser-d-un-objet-nae", 5, gear=game.lantern) for _ in range(2))
    assert "option-wear" in shown(second)
    game.choose(first, "wear")
    assert "Fiabilité 1 → 0" in shown(first)
    assert "option-wear" not in shown(second)
    with pytest.raises(Refusal, match="plus de Fiabilité"):
        game.choose(second, "wear")


def test_each_nae_object_owes_its_own_test(game):
    blade = ItemFactory(pj=game.ysee, name="Lame", kind=GearKind.MELEE.value, fiabilite=2)
    miss = game.roll(game.ysee, "sortir-la-lame", 1, 2, weapon=blade, gear=game.lantern)
    assert shown(miss).count("Lancer le dé Nae") == 2
    miss = game.do(rolls.roll_owed_nae_test, miss, 3, item=blade.ref)
    assert "Test Nae dû : Lanterne" in text_of(Visitor(game.ysee.seat).get())
    miss = game.do(rolls.roll_owed_nae_test, miss, 3)
    first, second = miss.children.all()
    assert (first.result.key, second.result.key, miss.pending) == ("fails", "holds", False)
    game.undo(first)
    assert ([gear.name for gear in now(miss).result.nae_tests_owed], now(miss).open) == (["Lame"], False)
    game.undo(second)
    assert now(miss).open


def test_undoing_a_nae_test_reopens_its_miss_unless_the_mc_had_closed_it(game):
    for closed in (False, True):
        miss = game.roll(game.ysee, "gamberger", 3, 3, gear=game.lantern)
        if closed:
            game.do(steps.keep, miss, by=game.mc)
        game.undo(game.do(rolls.roll_owed_nae_test, miss, 1).children.get())
        assert now(miss).open != closed
    assert game.do(steps.reopen, miss, by=game.mc).open


def test_a_waived_nae_test_can_be_demanded_again(game):
    miss = game.roll(game.ysee, "gamberger", 3, 3, gear=game.lantern)
    host = Visitor(game.mc)
    assert "Exiger le test Nae" in text_of(host.tap(f"card-{miss.ref}-waive"))
    host.tap(f"card-{miss.ref}-unwaive")
    assert now(miss).result.nae_owed


def test_damage_that_waits_follows_the_house_rules_of_when_it_is_rolled(game):
    waiting = game.harm(game.maelle, "1d6-3", by=game.mc, wait=True)
    game.house(least_damage=1, real_dice=False)
    assert "Mes dés" not in shown(waiting)
    game.do(harm.roll_harm, waiting, 1)
    assert now(game.maelle).pv == 11


def test_secret_damage_is_between_the_mc_and_its_victim(game):
    Visitor(game.mc).tap("harm", pjs=game.maelle.ref, formula="2", text="Ciguë", secret="on", wait="on")
    told = ["Ciguë" in text_of(Visitor(pj.seat).get()) for pj in (game.maelle, game.ysee)]
    assert told == [True, False]


def test_a_written_answer_is_a_fact_that_its_player_cannot_undo(game):
    card = game.do(mc.answer, game.roll(game.ysee, "gamberger", 5, 5), by=game.mc, line="Le phare ment.")
    assert "Le phare ment." in text_of(Visitor(game.corvin.seat).get("history?facts=on"))
    with pytest.raises(Refusal, match="lui seul peut annuler"):
        game.undo(card)


def test_a_roll_that_was_put_away_can_be_resumed(game):
    card, player = game.roll(game.ysee, "reveler", 4, 4), Visitor(game.ysee.seat)
    assert "Reprendre ce jet" in text_of(player.tap(f"card-{card.ref}-put-away"))
    assert "Encore 1 question" in text_of(player.tap(f"card-{card.ref}-resume"))
    assert (now(card).pending, now(card).open) == (True, True)


def test_destin_that_a_correction_made_needless_can_be_taken_back(game):
    card = game.do(steps.keep, game.spend(game.roll(game.ysee, "negocier", 2, 2), 3))
    game.roll(game.ysee, "negocier", 6, 6)
    assert "Reprendre 2 Destin en trop" in shown(game.correct(card, modifier=2))
    player = Visitor(game.ysee.seat)
    for destin, status in ((0, 422), (1, 200), (2, 422)):
        assert player.tap(f"card-{card.ref}-destin", step=now(card).step, destin=destin).status_code == status
    assert (now(game.ysee).destin, now(card).result.roll.total) == (2, 7)


def test_a_player_corrects_the_weapon_of_a_roll_whose_attribute_the_mc_named(game):
    asked = card_of(mc.request(game.mc, None, pjs=[game.corvin.ref], move="tirer", asks=Request("CEL")))
    card = game.roll(game.corvin, "tirer", 5, 5, request=asked)
    Visitor(game.corvin.seat).tap(f"card-{card.ref}-correct", step=card.step, weapon=game.pistol.ref)
    assert now(card).result.roll.weapon.name == "Pistolet"


def test_a_correction_takes_the_weapons_new_formula(game):
    card, player = game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol), Visitor(game.corvin.seat)
    game.change(game.pistol, "bonus", 2)
    assert "Pistolet 1d6+3" in " ".join(shown(game.correct(card)).split())
    card = game.do(steps.roll_damage, card, 4)
    game.change(game.pistol, "bonus", 1)
    assert "Avec sa formule actuelle : 1d6+4" in text_of(player.get(f"card-{card.ref}-correction"))
    player.tap(f"card-{card.ref}-correct", step=card.step, weapon=game.pistol.ref, refresh="on")
    assert now(card).damage == 8


def test_a_dead_pj_is_refused_with_the_way_to_bring_them_back(game):
    garde = game.roll(game.ysee, "lire-l-attitude", 1, 1).boons.get()
    game.harm(game.ysee, "5")
    waiting = game.harm(game.ysee, "2", heals=True, wait=True)
    game.change(game.ysee, "dead", 1)
    player, pj = Visitor(game.ysee.seat), game.ysee.ref
    taps = [
        player.tap(f"garde-{garde.ref}", question="truth"),
        player.tap("harm", pjs=pj, formula="3", heals="on"),
        player.tap(f"card-{waiting.ref}-suffer"),
        player.tap("change", counter=f"pj:{pj}:pv", delta=1),
        player.tap(f"pj-{pj}-xp", amount=1, label="Escrime"),
        player.tap(f"pj-{pj}-roll", move="negocier"),
    ]
    assert all(tap.status_code == 422 and "« Ramener à la vie »" in text_of(tap) for tap in taps)
    assert (now(game.ysee).pv, now(garde).left) == (7, 1)


def test_waiting_chips_are_told_apart(game):
    for _ in range(2):
        game.roll(game.ysee, "reveler", 4, 4)
    page = text_of(Visitor(game.ysee.seat).get())
    for label in ("À finir : Révéler (1)", "À finir : Révéler (2)", "+1 · Révéler (1)", "+1 · Révéler (2)"):
        assert label in page
