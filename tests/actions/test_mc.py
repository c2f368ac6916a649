"""What the MC asks, answers and prepares."""

import pytest

from rules import RulesError
from rules.adversaries import read_adversaries
from rules.moves import GearKind
from sheets.actions import gear, harm, mc, prep, steps, texts
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Adversary, Audience, Card, Clock
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from tests.actions.game import card_of, now


def ask(game, pj, move="", **asks):
    return card_of(mc.request(game.mc, None, pjs=[pj.ref], move=move, asks=Request(**asks)))


def test_a_requested_penalty_applies_when_the_attribute_is_picked_at_roll_time(game):
    asked = ask(game, game.ysee, "advienne-que-pourra", penalty=True)
    card = game.roll(game.ysee, "", 3, 3, attribute="DES", request=asked)
    assert (card.move.id, card.result.roll.total, now(asked).pending) == ("advienne-que-pourra", 6, False)
    with pytest.raises(Refusal, match="déjà reçu"):
        game.roll(game.ysee, "", 3, 3, attribute="DES", request=asked)


def test_a_request_names_only_an_attribute_of_its_move(game):
    with pytest.raises(Refusal, match="ne se lance pas avec SOL"):
        ask(game, game.ysee, "negocier", attribute="SOL")


def test_a_secret_request_makes_a_secret_roll(game):
    game.roll(game.ysee, "", 3, 3, request=ask(game, game.ysee, "reveler", secret=True))
    assert [Card.objects.visible_to(pj.seat).count() for pj in (game.ysee, game.corvin)] == [2, 0]


def test_each_pj_declines_their_own_request(game):
    mc.request(game.mc, None, pjs=[game.ysee.ref, game.corvin.ref], move="negocier", asks=Request())
    hers, his = Card.objects.all()
    with pytest.raises(NotYours):
        game.do(mc.decline, his, by=game.ysee.seat)
    assert (game.do(mc.decline, hers).facts, now(his).pending) == ({"state": "declined"}, True)


def test_any_roll_answers_que_fais_tu(game):
    prompt, asked = ask(game, game.ysee), ask(game, game.ysee, "tirer")
    game.roll(game.ysee, "negocier", 5, 5)
    assert (now(prompt).pending, now(asked).pending) == (False, True)


@pytest.mark.parametrize(("ignores_armour", "pv"), [(False, 9), (True, 7)])
def test_requested_damage_waits_for_the_victim_and_lands_once(game, ignores_armour, pv):
    card = game.harm(game.maelle, "1d6+1", by=game.mc, wait=True, ignores_armour=ignores_armour)
    game.change(game.maelle, "armour", 2)
    assert now(game.maelle).pv == 12
    game.do(harm.roll_harm, card, 4)
    with pytest.raises(Refusal, match="déjà lancés"):
        game.do(harm.roll_harm, card, 4)
    assert now(game.maelle).pv == pv


def test_an_answered_card_comes_back_when_its_result_changes(game):
    card = game.do(
        mc.answer, game.roll(game.ysee, "negocier", 3, 3), by=game.mc, mc_move="threat", line="Ça sonne"
    )
    assert (card.awaits_mc, card.open) == (False, True)
    assert "annoncer une menace" in card.search and "ca sonne" in card.search
    assert game.spend(card, 1).awaits_mc


def test_an_answered_card_comes_back_with_each_new_question(game):
    card = game.do(steps.ask, game.roll(game.ysee, "reveler", 5, 5), question="next")
    mc.answer_all(game.mc, None)
    assert not now(card).awaits_mc
    assert game.do(steps.ask, card, question="seems").awaits_mc


def test_only_the_mc_writes_an_answer_and_an_undo_takes_the_fact_away(game):
    card = game.do(steps.ask, game.roll(game.ysee, "reveler", 4, 4), question="next")
    answer = {"field": "answer-0", "value": "La marée monte.", "seen": version_of("")}
    with pytest.raises(NotYours):
        game.do(texts.edit_card, card, **answer)
    assert game.do(texts.edit_card, card, by=game.mc, **answer).fact
    assert not game.undo(card, by=game.mc).fact


def test_a_note_reaches_only_its_audience(game):
    for audience in Audience:
        mc.note(game.mc, None, text=audience.value, audience=audience, recipient=game.ysee.seat.ref)
    read = [[card.text for card in Card.objects.visible_to(pj.seat)] for pj in (game.ysee, game.corvin)]
    assert read == [["table", "seat"], ["table"]]


def test_preparation_stays_hidden_until_revealed_and_pv_stays_hidden_after(game):
    prep.add_adversaries(game.mc, None, lines=read_adversaries("Molosse, 6 PV, rapide\nLe capitaine"))
    prep.add_clock(game.mc, None, name="La marée", size=4)
    hound, clock = Adversary.objects.get(name="Molosse"), Clock.objects.get()
    game.change(clock, "filled", 4)
    with pytest.raises(Refusal, match="maximum est 4"):
        game.change(clock, "filled", 1)
    prep.reveal(game.mc, None, model=Adversary, ref=hound.ref, revealed=True)
    game.change(hound, "pv", -2)
    assert [card.facts for card in Card.objects.visible_to(game.ysee.seat)] == [
        {"what": "revealed", "name": "Molosse"}
    ]


def test_a_new_adversary_redraws_damage_cards_but_its_entry_is_not_about_them(game):
    card = game.roll(game.maelle, "damage", 5)
    entry = prep.add_adversaries(game.mc, None, lines=read_adversaries("Rat"))
    assert (entry.card, entry.audience, now(card).version) == (None, Audience.MC, entry.number)


def test_one_blow_lands_on_several_adversaries_each_with_its_own_armour(game):
    prep.add_adversaries(game.mc, None, lines=read_adversaries("Rat, 2 PV\nLe capitaine"))
    card = game.roll(game.maelle, "damage", 5)
    game.do(prep.hit, card, by=game.mc, adversaries=[row.ref for row in Adversary.objects.all()])
    assert [(row.pv, row.down) for row in Adversary.objects.all()] == [(4, False), (0, True), (None, False)]


def test_an_item_s_formula_is_read_before_it_is_stored(game):
    edit = {"kind": "item", "ref": game.rapier.ref, "field": "formula", "seen": version_of("")}
    with pytest.raises(RulesError):
        texts.edit_text(game.maelle.seat, None, value="beaucoup", **edit)
    texts.edit_text(game.maelle.seat, None, value="B[2D8] + 1", **edit)
    assert game.roll(game.maelle, "damage", 2, 7, weapon=game.rapier).damage == 8


def test_munitions_that_an_item_stops_using_are_journalled_as_lost(game):
    retyped = {"kind": GearKind.NAE, "ether": False, "uses_munitions": False, "nae": False}
    entry = gear.retype_item(game.corvin.seat, None, item=game.pistol.ref, **retyped)
    assert list(entry.changes.values()) == [-2]
    assert (now(game.pistol).munitions, now(game.pistol).fiabilite) == (None, 0)
