"""Corrections and undos: everything goes back, or else nothing changes and the message says why."""

import pytest

from rules.moves import GearKind
from sheets.actions import changes, gear, mc, prep, rolls, sessions, steps, texts
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Boon, Card, Entry, Item
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from sheets.models.wording import change_lines
from tests.actions.game import boons, card_of, now


def refused(because, gesture, *arguments, **given):
    before = Entry.objects.count(), list(Card.objects.values())
    with pytest.raises(Refusal, match=because):
        gesture(*arguments, **given)
    assert (Entry.objects.count(), list(Card.objects.values())) == before


def test_undoing_damage_gives_back_only_what_it_took(game):
    game.change(game.maelle, "pv", -10)
    card = game.harm(game.maelle, "5")
    assert now(game.maelle).pv == 0
    game.undo(card)
    assert now(game.maelle).pv == 2


def test_an_undo_takes_back_every_effect_and_leaves_later_changes_and_the_card(game):
    game.aid(game.ysee, game.corvin)
    card = game.choose(
        game.spend(game.roll(game.corvin, "tirer", 2, 3, weapon=game.pistol), 1), "several-tries"
    )
    game.change(game.pistol, "munitions", 5)
    card = game.undo(card)
    assert (now(game.corvin).destin, now(game.pistol).munitions) == (3, 7)
    assert boons(game.corvin) == [("aid", 1, 1)]
    assert (card.undone_by, card.pending, card.awaits_mc) == (game.corvin.seat, False, False)
    refused("annulée", game.undo, card)
    refused("annulée", game.choose, card, "danger")


def test_a_player_undoes_their_own_and_the_mc_any(game):
    rolled, docked = game.roll(game.corvin, "negocier", 1, 1), game.change(game.corvin, "pv", -1, by=game.mc)
    for card, seat in ((rolled, game.ysee.seat), (docked, game.corvin.seat)):
        with pytest.raises(NotYours):
            game.undo(card, by=seat)
        assert game.undo(card, by=game.mc).undone


def test_a_correction_keeps_the_dice_and_uses_the_numbers_of_the_day(game):
    game.change(game.corvin, "cel", 2)
    card = game.roll(game.corvin, "en-imposer", 2, 3, attribute="TEM")
    game.change(game.corvin, "cel", -4)
    card = game.correct(card, attribute="CEL")
    assert (card.result.roll.dice, card.band, card.corrected, now(game.corvin).xp) == ((2, 3), "7-9", True, 0)


def test_a_roll_freezes_its_weapon_and_fiabilite_and_a_wound_its_armour(game):
    shot = game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol)
    test = game.roll(game.ysee, "abuser-d-un-objet-nae", 4, gear=game.lantern)
    game.change(game.maelle, "armour", 2)
    wound = game.harm(game.maelle, "1d6+1", 4)
    game.change(game.pistol, "bonus", 5)
    game.change(game.lantern, "fiabilite", -3)
    game.change(game.maelle, "armour", -2)
    game.do(steps.roll_damage, shot, 3)
    assert game.correct(shot, modifier=1).damage == 4
    assert game.correct(test, ether=True).result.key == "holds"
    assert (now(wound).stored_facts["armour"], now(game.maelle).pv) == (2, 9)


def test_a_void_choice_goes_dormant_and_damage_dice_are_kept(game):
    card = game.choose(game.roll(game.corvin, "tirer", 4, 5, weapon=game.pistol), "several-tries")
    game.do(steps.roll_damage, card, 4)
    for modifier, damage, munitions in ((1, 5, 2), (-3, None, 2), (0, 5, 1)):
        card = game.correct(card, modifier=modifier)
        assert (card.damage, now(game.pistol).munitions) == (damage, munitions)


def test_correcting_the_weapon_moves_the_munition(game):
    card = game.choose(game.roll(game.corvin, "tirer", 4, 4, weapon=game.pistol), "several-tries")
    assert game.correct(card, weapon=None).result.must_choose
    assert now(game.pistol).munitions == 2


def test_an_aid_that_was_used_cannot_be_corrected_away_until_its_user_is_undone(game):
    aid = game.aid(game.ysee, game.maelle)
    helped = game.roll(game.maelle, "negocier", 3, 3)
    refused("Maëlle · Négocier", game.correct, aid, modifier=-4)
    refused("Maëlle · Négocier", game.correct, aid, target=game.corvin)
    refused("Maëlle · Négocier", game.choose, aid, "hinder")
    refused("Maëlle · Négocier", game.undo, aid)
    game.undo(helped)
    game.correct(aid, modifier=-4)
    assert (boons(game.maelle), now(game.ysee).xp) == ([], 1)


def test_an_aid_can_be_corrected_after_its_target_died(game):
    aid = game.aid(game.ysee, game.maelle)
    game.change(game.maelle, "dead", 1)
    assert game.correct(aid, attribute="ESP").corrected


def test_the_mc_adds_the_penalty_or_an_aid_to_a_roll_already_made(game):
    card = game.do(steps.keep, game.roll(game.maelle, "negocier", 3, 4))
    for _ in range(2):
        card = game.do(rolls.impose_penalty, card, by=game.mc)
    assert (card.result.roll.total, card.open, now(game.maelle).xp) == (6, True, 1)

    aid = game.aid(game.ysee, game.maelle).boons.get()
    with pytest.raises(NotYours):
        game.correct(card, penalty=True, boons=[aid.ref])
    card = game.correct(card, by=game.mc, penalty=True, boons=[aid.ref])
    assert (card.result.roll.total, now(game.maelle).xp, boons(game.maelle)) == (7, 0, [])


def test_a_roll_cannot_use_the_bonus_that_it_grants(game):
    card = game.roll(game.ysee, "reveler", 4, 5)
    refused("ne profite pas", game.correct, card, boons=[Boon.objects.get().ref])


def test_destin_is_not_refunded_after_a_refill(game):
    card = game.spend(game.roll(game.ysee, "negocier", 3, 3), 1)
    ending = game.end_session()
    game.spend(game.roll(game.ysee, "negocier", 3, 3), 2)
    game.undo(card)
    assert now(game.ysee).destin == 1
    assert now(ending).applied[f"pj:{game.ysee.ref}:destin"]["delta"] == 0


def test_a_refill_makes_up_for_a_gift_of_destin_that_is_undone(game):
    game.spend(game.roll(game.ysee, "negocier", 3, 3), 1)
    gift = game.change(game.ysee, "destin", 1)
    game.end_session()
    game.undo(gift)
    assert now(game.ysee).destin == 3


def test_a_roll_that_spent_destin_given_after_it_can_still_be_undone(game):
    card = game.spend(game.roll(game.ysee, "gamberger", 1, 1), 3)
    gift = game.change(game.ysee, "destin", 1)
    game.spend(card, 4)
    refused("Ysée · Gamberger", game.undo, gift)
    game.undo(card)
    game.undo(gift)
    assert now(game.ysee).destin == 3


def test_destin_taken_back_a_point_at_a_time_stops_at_its_maximum(game):
    card = game.spend(game.roll(game.ysee, "gamberger", 1, 1), 2)
    gift = game.change(game.ysee, "destin", 1)
    game.spend(card, 1)
    game.spend(card, 0)
    assert (now(game.ysee).destin, change_lines(now(gift))) == (3, ["Destin 3 → 3"])


def test_an_earlier_refill_is_in_nobody_s_way_even_once_pinned(game):
    game.change(game.ysee, "destin", -1)
    first, second = game.end_session(), game.end_session()
    card = game.spend(game.roll(game.ysee, "negocier", 3, 3), 1)
    game.do(mc.pin, first, pinned=True)
    game.undo(card)
    game.undo(second)
    assert (now(game.ysee).destin, now(game.campaign).session) == (3, 2)


def test_undoing_fin_de_session_reopens_the_session_with_the_cards_played_since(game):
    game.change(game.ysee, "destin", -2)
    first = game.end_session({game.ysee: 2})
    second = game.end_session()
    later = game.roll(game.maelle, "negocier", 5, 5)
    refused("Fin de session", game.undo, first)
    game.undo(second)
    game.undo(first)
    assert (now(game.ysee).destin, now(game.ysee).xp) == (1, 0)
    assert (now(game.campaign).session, now(later).session) == (1, 1)


def test_opening_fin_de_session_twice_makes_one_card(game):
    assert sessions.open_session_end(game.mc, None)
    assert sessions.open_session_end(game.mc, None) is None


def test_xp_that_was_spent_is_in_the_way_of_a_rescue(game):
    card = game.roll(game.ysee, "negocier", 3, 3)
    bought = changes.spend_xp(
        game.ysee.seat, None, pj=game.ysee.ref, amount=1, label="Études", field="esp", delta=1
    )
    refused("XP 1 → 0", game.spend, card, 1)
    game.undo(card_of(bought))
    game.spend(card, 1)
    assert (now(game.ysee).xp, now(game.ysee).esp) == (0, 0)


@pytest.mark.parametrize(
    ("given", "because"),
    [
        ({"amount": 3}, "que 2 XP"),
        ({"amount": -1}, "négative"),
        ({"amount": 1, "field": "xp", "delta": 9}, "n’achète pas"),
        ({"amount": 1, "field": "name", "delta": 1}, "n’achète pas"),
        ({"amount": 1, "field": "sol", "delta": 10}, "maximum est 9"),
    ],
)
def test_xp_buys_only_what_it_can(game, given, because):
    game.change(game.ysee, "xp", 2)
    refused(because, changes.spend_xp, game.ysee.seat, None, pj=game.ysee.ref, label="x", **given)


def test_spent_garde_is_in_the_way_of_a_lower_band(game):
    card = game.roll(game.ysee, "lire-l-attitude", 5, 5)
    for _ in range(2):
        question = steps.spend_garde(game.ysee.seat, None, boon=card.boons.get().ref, question="truth")
    refused("question de garde", game.correct, card, modifier=-1)
    game.undo(card_of(question))
    game.correct(card, modifier=-1)
    assert boons(game.ysee) == []


def test_a_nae_test_knows_its_miss(game):
    card = game.do(rolls.roll_owed_nae_test, game.roll(game.ysee, "gamberger", 3, 3, gear=game.lantern), 6)
    test = game.choose(card.children.get(), "wear")
    refused("Objet Nae", game.correct, card, modifier=1)
    refused("Objet Nae", game.correct, card, gear=None)
    refused("Objet Nae", game.undo, card)
    game.undo(test)
    assert (now(card).result.nae_owed, now(game.lantern).fiabilite) == (True, 4)


def test_applied_damage_knows_its_roll_and_the_refusal_tells_a_player_nothing_hidden(game):
    card = game.do(steps.roll_damage, game.roll(game.maelle, "sortir-la-lame", 5, 5), 4)
    for _ in range(2):
        game.do(prep.hit, card, by=game.mc, adversaries=[game.guard.ref])
    assert now(game.guard).pv == 5
    refused("cachée en dépend. Demande au MC d’annuler.$", game.undo, card)
    refused("cachée en dépend. Demande au MC d’annuler.$", game.choose, card, "riposte")
    refused("Garde · PV 8 → 5", game.correct, card, by=game.mc, modifier=-4)
    game.undo(card.children.get())
    assert (game.undo(card).damage, now(game.guard).pv) == (None, 8)


def test_a_blow_that_armour_stopped_is_named_in_a_refusal(game):
    card = game.do(steps.roll_damage, game.roll(game.maelle, "sortir-la-lame", 5, 5), 1)
    game.do(prep.hit, card, by=game.mc, adversaries=[game.guard.ref])
    refused("Garde encaisse 0", game.undo, card, by=game.mc)


def test_healing_stops_at_the_maximum_even_once_the_wound_is_undone(game):
    wound = game.harm(game.maelle, "3")
    healing = game.harm(game.maelle, "10", heals=True)
    assert now(game.maelle).pv == 12
    game.undo(wound)
    assert (now(game.maelle).pv, change_lines(now(healing))) == (12, ["PV 12 → 12"])


def test_pv_never_ends_above_its_maximum(game):
    wound = game.harm(game.maelle, "5")
    lowered = game.change(game.maelle, "pv_max", -6)
    assert now(game.maelle).pv == 6
    game.undo(lowered)
    game.change(game.maelle, "pv_max", -4)
    raised = game.change(game.maelle, "pv_max", 4)
    game.undo(wound)
    assert (now(game.maelle).pv, now(game.maelle).pv_max) == (8, 12)
    game.harm(game.maelle, "3", heals=True)
    game.undo(raised)
    assert (now(game.maelle).pv, now(game.maelle).pv_max) == (8, 8)


def test_an_item_that_a_roll_used_stays_until_that_roll_is_undone(game):
    added = card_of(gear.add_item(game.ysee.seat, None, pj=game.ysee.ref, item=gear.NewItem(name="Loupe")))
    lens = Item.objects.get(name="Loupe")
    used = game.roll(game.ysee, "gamberger", 5, 5, gear=lens)
    refused("Gamberger", game.undo, added)
    game.undo(used)
    game.undo(added)
    refused("plus sur la fiche", game.roll, game.ysee, "gamberger", 5, 5, gear=lens)


def test_a_correction_lifts_a_death_which_must_then_be_confirmed_anew(game):
    card = game.do(steps.confirm_death, game.roll(game.maelle, "dernier-soupir", 2, 3))
    game.correct(card, modifier=1)
    assert game.correct(card, modifier=0).result.death_due
    assert (now(game.maelle).dead, now(game.maelle).des) == (0, 0)


def test_undoing_a_requested_roll_brings_the_request_back(game):
    asked = card_of(mc.request(game.mc, None, pjs=[game.ysee.ref], move="negocier", asks=Request()))
    card = game.roll(game.ysee, "negocier", 5, 5, request=asked)
    refused("Négocier", game.undo, asked, by=game.mc)
    game.undo(card)
    assert now(asked).pending


def test_undoing_a_stray_roll_or_a_fin_de_session_reopens_the_roll_that_it_closed(game):
    miss = game.roll(game.ysee, "gamberger", 2, 3)
    for close in (lambda: game.roll(game.ysee, "acheter", 6, 6), game.end_session):
        closer = close()
        assert not now(miss).open
        game.undo(closer)
        assert now(miss).open
    game.spend(miss, 2)
    assert now(game.ysee).xp == 0


def test_an_undo_does_not_reopen_a_roll_that_was_kept_or_acted_on(game):
    kept = game.do(steps.keep, game.roll(game.ysee, "gamberger", 2, 3))
    game.undo(game.roll(game.ysee, "acheter", 6, 6))
    shot = game.roll(game.corvin, "tirer", 3, 4, weapon=game.pistol)
    stray = game.roll(game.corvin, "acheter", 6, 6)
    game.choose(shot, "snap-shot")
    game.undo(stray)
    assert not now(kept).open
    assert not now(shot).open


def test_a_written_answer_outlasts_a_correction_and_the_players_undo(game):
    card = game.do(steps.ask, game.roll(game.ysee, "reveler", 3, 4), question="control")
    texts.edit_card(game.mc, None, card=card.ref, field="answer-0", value="Le second.", seen=version_of(""))
    refused("le MC a répondu", game.do, rolls.impose_penalty, card, by=game.mc)
    refused("lui seul peut annuler", game.undo, card)
    assert game.undo(card, by=game.mc).undone


def test_an_undone_change_still_says_what_it_was(game):
    assert change_lines(game.undo(game.change(game.ysee, "pv", -3))) == ["PV 12 → 9"]
    assert now(game.ysee).pv == 12


def test_a_player_corrects_away_their_own_penalty_but_not_the_mcs(game):
    own = game.roll(game.ysee, "gamberger", 3, 4, penalty=True)
    assert game.correct(own).result.roll.total == 7
    game.do(rolls.impose_penalty, own, by=game.mc)
    assert game.correct(own).result.roll.total == 6
    assert game.correct(own, by=game.mc).result.roll.total == 7

    asks = Request("SOL", penalty=True)
    asked = card_of(mc.request(game.mc, None, pjs=[game.ysee.ref], move="advienne-que-pourra", asks=asks))
    rolled = game.roll(game.ysee, "", 3, 4, request=asked)
    assert game.correct(rolled, ether=True).result.roll.total == 6
    refused("a choisi l’attribut", game.correct, rolled, attribute="DES")


def test_dropping_a_weapons_munitions_can_be_undone(game):
    settings = {"kind": GearKind.FIREARM, "ether": False, "uses_munitions": False, "nae": False}
    game.undo(card_of(gear.retype_item(game.corvin.seat, None, item=game.pistol.ref, **settings)))
    assert now(game.pistol).munitions == 2
