"""Each basic Move, in each band and with each option, played by a player."""

import pytest

from rules import RulesError
from rules.roll import Asked
from sheets.actions import rolls, sessions, steps, texts
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Boon, Card, Item
from sheets.models.tokens import version_of
from tests.actions.game import boons, card_of, now
from tests.factories import ItemFactory

MISS, PARTIAL, FULL, SMASHING = (2, 3), (4, 4), (5, 5), (6, 6)
BLANK = version_of("")


@pytest.mark.parametrize(
    ("move", "attributes"),
    [
        ("advienne-que-pourra", "SOL CEL TEM ESP DES"),
        ("en-imposer", "SOL CEL TEM ESP"),
        ("negocier", "TEM"),
        ("gamberger", "ESP"),
        ("attribute", "SOL CEL TEM ESP DES RIC"),
    ],
)
def test_a_move_that_is_only_told_gives_xp_on_a_miss_and_nothing_else(game, move, attributes):
    for attribute in attributes.split():
        for faces, band in zip((MISS, PARTIAL, FULL, SMASHING), ("6-", "7-9", "10+", "12+"), strict=True):
            card = game.roll(game.maelle, move, *faces, attribute=attribute)
            assert (card.band, card.open, card.pending) == (band, True, False)
            assert card.awaits_mc == (faces in (MISS, PARTIAL) or move == "gamberger")
            assert list(card.applied) == ([f"pj:{game.maelle.ref}:xp"] if faces == MISS else [])
            assert bool(card.result.risk) == ((move, attribute) == ("advienne-que-pourra", "DES"))
    assert now(game.maelle).xp == len(attributes.split())


@pytest.mark.parametrize(
    ("move", "setup"),
    [
        ("en-imposer", {}),
        ("en-imposer", {"attribute": "RIC"}),
        ("tirer", {"attribute": "SOL"}),
        ("aider-ou-interferer", {"attribute": "SOL"}),
        ("enqueter", {}),
        ("abuser-d-un-objet-nae", {}),
        ("tirer", {"declined": True}),
        ("fin-de-session", {}),
        ("unknown", {}),
    ],
)
def test_a_roll_that_lacks_what_its_move_asks_for_is_refused(game, move, setup):
    with pytest.raises((RulesError, Refusal)):
        game.roll(game.maelle, move, *FULL, **setup)
    assert not Card.objects.exists()


@pytest.mark.parametrize(
    ("faces", "riposte", "damage", "calls_mc"),
    [(PARTIAL, False, 3, True), (FULL, False, 3, False), (FULL, True, 8, True), (SMASHING, True, 8, True)],
)
def test_sortir_la_lame_deals_damage_and_never_applies_the_riposte(game, faces, riposte, damage, calls_mc):
    card = game.roll(game.maelle, "sortir-la-lame", *faces, weapon=game.rapier)
    assert [option.id for option in card.result.options] == ([] if faces == PARTIAL else ["riposte"])
    if riposte:
        game.choose(card, "riposte")
    card = game.do(steps.roll_damage, card, 3, 5)
    assert (card.damage, card.awaits_mc, card.open, card.pending) == (damage, calls_mc, False, False)
    assert now(game.maelle).pv == 12


@pytest.mark.parametrize("move", ["sortir-la-lame", "tirer"])
def test_a_missed_attack_deals_nothing_and_spends_nothing(game, move):
    card = game.roll(game.corvin, move, *MISS, weapon=game.pistol)
    with pytest.raises(RulesError, match="pas de dommages"):
        game.do(steps.roll_damage, card, 6)
    assert (now(game.corvin).xp, now(game.pistol).munitions) == (1, 2)


@pytest.mark.parametrize(
    ("faces", "option", "damage", "munitions"),
    [
        (FULL, None, 5, 2),
        (PARTIAL, "danger", 5, 2),
        (PARTIAL, "snap-shot", 3, 2),
        (PARTIAL, "several-tries", 5, 1),
    ],
)
def test_tirer_costs_what_its_option_says(game, faces, option, damage, munitions):
    game.change(game.corvin, "sol", -2)
    card = game.roll(game.corvin, "tirer", *faces, weapon=game.pistol)
    if option:
        with pytest.raises(RulesError, match="Choisis d’abord"):
            game.do(steps.roll_damage, card, 4)
        game.choose(card, option)
    assert game.do(steps.roll_damage, card, 4).damage == damage
    assert now(game.pistol).munitions == munitions


def test_picking_another_option_of_tirer_gives_the_munition_back(game):
    card = game.choose(game.roll(game.corvin, "tirer", *PARTIAL, weapon=game.pistol), "several-tries")
    card = game.choose(card, "danger")
    assert ([option.id for option in card.result.chosen], now(game.pistol).munitions) == (["danger"], 2)


def test_a_weapon_that_uses_no_munitions_has_two_options_and_hurts_by_sol(game):
    game.change(game.corvin, "sol", 2)
    card = game.roll(game.corvin, "tirer", *PARTIAL, weapon=ItemFactory(pj=game.corvin, kind="thrown"))
    with pytest.raises(RulesError):
        game.choose(card, "several-tries")
    assert game.do(steps.roll_damage, game.choose(card, "danger"), 3).damage == 5


def test_a_weapon_with_0_left_still_fires_and_an_undo_invents_no_munition(game):
    game.change(game.pistol, "munitions", -2)
    card = game.choose(game.roll(game.corvin, "tirer", *PARTIAL, weapon=game.pistol), "several-tries")
    game.undo(card)
    assert now(game.pistol).munitions == 0


def test_damage_with_no_move_takes_no_aid_or_destin_and_closes_nothing(game):
    earlier = game.roll(game.maelle, "negocier", *MISS)
    game.aid(game.ysee, game.maelle)
    card = game.roll(game.maelle, "damage", 1, weapon=game.rapier)
    assert (card.damage, card.band, card.applied, now(earlier).open) == (1, "", {}, True)
    with pytest.raises(RulesError):
        game.spend(card, 1)


@pytest.mark.parametrize("faces", [PARTIAL, FULL])
@pytest.mark.parametrize(("option", "value"), [("help", 1), ("hinder", -2)])
def test_an_aid_enters_the_next_roll_by_itself_once_and_is_named(game, faces, option, value):
    card = game.roll(game.ysee, "aider-ou-interferer", *faces, attribute="SOL", target=game.maelle)
    assert game.choose(card, option).awaits_mc == (faces == PARTIAL)
    assert boons(game.maelle) == [("aid", value, 1)]

    helped = game.roll(game.maelle, "negocier", 3, 3)
    assert [(m.label, m.value) for m in helped.result.roll.modifiers] == [("Ysée", value)]
    assert game.correct(helped, boons=[]).result.roll.total == 6 + value
    assert game.roll(game.maelle, "negocier", 3, 3).result.roll.total == 6


def test_a_missed_aid_gives_nothing_and_nobody_aids_themselves(game):
    card = game.roll(game.ysee, "aider-ou-interferer", *MISS, attribute="SOL", target=game.maelle)
    with pytest.raises(RulesError):
        game.choose(card, "help")
    with pytest.raises(Refusal):
        game.aid(game.ysee, game.ysee)


def test_only_the_mc_sets_an_aid_aside(game):
    aid = game.aid(game.ysee, game.maelle, "hinder").boons.get()
    with pytest.raises(Refusal, match="seul le MC"):
        game.change(aid, "left", -1)
    game.change(aid, "left", -1, by=game.mc)
    assert boons(game.maelle) == []


def test_several_aids_are_all_used_up_even_when_only_one_counts(game):
    game.aid(game.ysee, game.maelle)
    game.aid(game.corvin, game.maelle)
    assert game.roll(game.maelle, "negocier", 3, 3).result.roll.total == 7
    assert boons(game.maelle) == []


@pytest.mark.parametrize(("faces", "questions"), [(MISS, 0), (PARTIAL, 1), (FULL, 3), (SMASHING, 3)])
def test_reveler_gives_its_questions_and_one_bonus(game, faces, questions):
    card = game.roll(game.ysee, "reveler", *faces)
    for question in ("lately", "next", "beware")[:questions]:
        assert card.pending
        card = game.do(steps.ask, card, question=question)
    with pytest.raises(RulesError):
        game.do(steps.ask, card, question="seems")
    assert (len(card.asked), card.pending) == (questions, False)
    assert boons(game.ysee) == ([("bonus", 1, 1)] if questions else [])


def test_the_bonus_of_reveler_waits_until_it_is_ticked(game):
    bonus = game.roll(game.ysee, "reveler", *PARTIAL).boons.get()
    assert game.roll(game.ysee, "gamberger", 3, 3).band == "6-"
    with pytest.raises(NotYours):
        game.roll(game.corvin, "gamberger", 3, 3, boons=[bonus.ref])
    assert game.roll(game.ysee, "gamberger", 3, 3, boons=[bonus.ref, bonus.ref]).result.roll.total == 7
    with pytest.raises(Refusal, match="vient d’être utilisé"):
        game.roll(game.ysee, "gamberger", 3, 3, boons=[bonus.ref])


def test_a_question_tapped_by_mistake_is_taken_back_unless_it_was_answered(game):
    card = game.do(steps.ask, game.roll(game.ysee, "reveler", *PARTIAL), question="next")
    card = game.do(steps.ask, game.do(steps.unask, card, index=0), question="seems")
    card = game.do(texts.edit_card, card, by=game.mc, field="answer-0", value="Le mur est creux.", seen=BLANK)
    assert card.established
    with pytest.raises(RulesError):
        game.do(steps.unask, card, index=0)


@pytest.mark.parametrize(("faces", "owed", "left"), [(MISS, 0, 0), (PARTIAL, 1, 0), (FULL, 1, 1)])
def test_enqueter_asks_first_and_owes_answers_by_band(game, faces, owed, left):
    card = game.roll(game.ysee, "enqueter", *faces, asked=Asked("link"))
    assert (len(card.result.asked), card.result.questions_left) == (owed, left)
    card = game.do(texts.edit_card, card, field="blank-0-1", value=" le  phare ", seen=BLANK)
    assert card.asked[0].blanks == ("", "le phare")
    if left:
        assert len(game.do(steps.ask, card, question="link").result.asked) == 2


@pytest.mark.parametrize(("faces", "garde", "xp"), [(MISS, 1, 1), (PARTIAL, 1, 0), (FULL, 3, 0)])
def test_lire_l_attitude_gives_garde_in_every_band(game, faces, garde, xp):
    card = game.roll(game.maelle, "lire-l-attitude", *faces)
    game.do(texts.edit_card, card, field="subject", value="le capitaine", seen=BLANK)
    held = card.boons.get()
    assert (held.left, held.name, now(game.maelle).xp) == (garde, "le capitaine", xp)

    with pytest.raises(Refusal, match="de la liste"):
        steps.spend_garde(game.maelle.seat, None, boon=held.ref, question="lately")
    for _ in range(garde):
        assert card_of(steps.spend_garde(game.maelle.seat, None, boon=held.ref, question="truth")).awaits_mc
    with pytest.raises(Refusal, match="plus de garde"):
        steps.spend_garde(game.maelle.seat, None, boon=held.ref, question="truth")
    assert not now(card).open


def test_garde_can_be_dismissed_but_not_raised_by_hand(game):
    held = game.roll(game.maelle, "lire-l-attitude", *FULL).boons.get()
    game.change(held, "left", -3)
    with pytest.raises(NotYours):
        game.change(held, "left", 1)
    assert Boon.objects.get().left == 0


@pytest.mark.parametrize(
    ("faces", "option", "bought"),
    [
        (FULL, "buy", [""]),
        (PARTIAL, "not-quite", ["pas tout à fait ça"]),
        (PARTIAL, "damaged", ["abîmé"]),
        (PARTIAL, "doubtful", ["origine douteuse"]),
        (PARTIAL, "walk-away", []),
    ],
)
def test_acheter_adds_the_object_with_its_drawback_and_spends_no_ric(game, faces, option, bought):
    card = game.roll(game.maelle, "acheter", *faces, subject="Longue-vue")
    if faces == PARTIAL:
        game.choose(card, "damaged")
    assert not game.choose(card, option).pending
    assert [item.marqueurs for item in Item.objects.filter(name="Longue-vue", present=1)] == bought
    assert now(game.maelle).ric == 0


def test_a_missed_acheter_offers_nothing(game):
    assert game.roll(game.maelle, "acheter", *MISS).result.options == ()


@pytest.mark.parametrize(
    ("die", "option", "fiabilite", "calls_mc"),
    [(4, None, 4, False), (5, "wear", 3, False), (6, "mc-move", 4, True)],
)
def test_abuser_takes_one_bare_die_and_gives_no_xp(game, die, option, fiabilite, calls_mc):
    game.aid(game.maelle, game.ysee)
    card = game.roll(game.ysee, "abuser-d-un-objet-nae", die, gear=game.lantern, modifier=2)
    assert (card.pending, card.open, card.result.roll.modifiers) == (bool(option), False, ())
    if option:
        card = game.choose(card, option)
    assert (now(game.lantern).fiabilite, card.awaits_mc, now(game.ysee).xp) == (fiabilite, calls_mc, 0)


def test_at_fiabilite_0_only_the_mc_move_is_left(game):
    game.change(game.lantern, "fiabilite", -4)
    card = game.roll(game.ysee, "abuser-d-un-objet-nae", 1, gear=game.lantern)
    assert [option.id for option in card.result.options] == ["mc-move"]


def test_a_miss_with_a_nae_object_owes_a_test_until_it_is_rolled(game):
    card = game.do(steps.put_away, game.roll(game.ysee, "gamberger", *MISS, gear=game.lantern))
    game.roll(game.ysee, "negocier", *FULL)
    game.end_session()
    assert now(card).pending

    card = game.do(rolls.roll_owed_nae_test, card, 5)
    game.choose(card.children.get(), "wear")
    assert (card.pending, card.awaits_mc, now(game.ysee).xp, now(game.lantern).fiabilite) == (
        False,
        True,
        1,
        3,
    )
    with pytest.raises(RulesError, match="Aucun test"):
        game.do(rolls.roll_owed_nae_test, card, 5)


def test_only_the_mc_waives_an_owed_test(game):
    card = game.roll(game.ysee, "gamberger", *MISS, gear=game.lantern)
    with pytest.raises(NotYours):
        game.do(steps.waive_nae_test, card)
    assert not game.do(steps.waive_nae_test, card, by=game.mc).pending


def test_ether_on_the_roll_or_the_item_aggravates_only_a_miss(game):
    vial = ItemFactory(pj=game.ysee, ether=True)
    setups = [(MISS, {"ether": True}), (MISS, {"gear": vial}), (MISS, {}), (PARTIAL, {"ether": True})]
    rolled = [game.roll(game.ysee, "gamberger", *faces, **setup) for faces, setup in setups]
    assert [card.result.aggravated for card in rolled] == [True, True, False, False]


@pytest.mark.parametrize(
    ("faces", "option", "dies"),
    [((4, 5), None, False), ((3, 3), "accept", False), ((3, 3), "refuse", True), (MISS, None, True)],
)
def test_dernier_soupir_drops_des_once_and_kills_only_when_confirmed(game, faces, option, dies):
    game.harm(game.maelle, "20")
    card = game.roll(game.maelle, "dernier-soupir", *faces)
    if option:
        card = game.choose(card, option)
    assert (card.result.roll.attribute_value, card.pending, now(game.maelle).dead) == (1, dies, 0)
    if dies:
        game.do(steps.confirm_death, card)
    else:
        with pytest.raises(RulesError):
            game.do(steps.confirm_death, card)
    pj = now(game.maelle)
    assert (pj.dead, pj.des, pj.pv) == (dies, 0, 0)


@pytest.mark.parametrize("declined", [True, False])
def test_declining_or_having_no_des_means_death_with_no_dice(game, declined):
    if not declined:
        game.change(game.maelle, "des", -1)
    card = game.roll(game.maelle, "dernier-soupir", declined=declined)
    with pytest.raises(Refusal):
        game.do(rolls.impose_penalty, card, by=game.mc)
    game.do(steps.confirm_death, card)
    assert list(now(card).applied) == [f"pj:{game.maelle.ref}:dead"]


def test_a_dead_pj_rolls_nothing_until_restored(game):
    game.do(steps.confirm_death, game.roll(game.maelle, "dernier-soupir", declined=True))
    with pytest.raises(Refusal, match="plus de ce monde"):
        game.roll(game.maelle, "negocier", *FULL)
    game.change(game.maelle, "dead", -1)
    assert game.roll(game.maelle, "negocier", *FULL).band == "10+"


def test_a_death_can_be_confirmed_after_it_was_marked_by_hand(game):
    card = game.roll(game.maelle, "dernier-soupir", *MISS)
    game.change(game.maelle, "dead", 1, by=game.mc)
    assert not game.do(steps.confirm_death, card).pending


def test_fin_de_session_refills_destin_and_gives_xp_once_and_nothing_else(game):
    game.choose(game.spend(game.roll(game.corvin, "tirer", *MISS, weapon=game.pistol), 2), "several-tries")
    game.harm(game.corvin, "5")
    left_open = game.roll(game.ysee, "negocier", *PARTIAL)
    ending = game.end_session({game.corvin: 3})
    with pytest.raises(Refusal, match="déjà close"):
        game.do(sessions.confirm_session_end, ending, xp={game.corvin.ref: 3})

    pj = now(game.corvin)
    assert (pj.destin, pj.xp, pj.pv, now(game.pistol).munitions) == (3, 3, 7, 1)
    assert (now(game.campaign).session, ending.session, now(left_open).open) == (2, 1, False)
