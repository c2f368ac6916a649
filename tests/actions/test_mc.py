"""What the MC asks, answers and prepares."""

import pytest

from rules import RulesError
from rules.adversaries import read_adversaries
from rules.moves import GearKind
from sheets.actions import gear, harm, mc, prep, steps, texts
from sheets.actions.refusals import Conflict, NotYours, Refusal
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
    assert (game.do(mc.decline, hers).stored_facts, now(his).pending) == ({"state": "declined"}, True)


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
    assert "annoncer une menace" in card.search_fr and "ca sonne" in card.search_fr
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
    assert game.do(texts.edit_card, card, by=game.mc, **answer).established
    assert not game.undo(card, by=game.mc).established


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
    assert [card.stored_facts for card in Card.objects.visible_to(game.ysee.seat)] == [
        {"what": "revealed", "name": "Molosse", "about": hound.ref}
    ]


def test_a_new_adversary_leaves_damage_cards_as_they_are(game):
    card = game.roll(game.maelle, "damage", 5)
    entry = prep.add_adversaries(game.mc, None, lines=read_adversaries("Rat"))
    assert (entry.card, entry.audience, now(card).version) == (None, Audience.MC, card.version)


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


def answer(game, card, **given):
    card = game.do(mc.answer, card, by=game.mc, **given)
    return card.mc_move, card.answer


def test_a_move_and_a_text_are_each_changed_without_touching_the_other(game):
    card, text = game.roll(game.ysee, "negocier", 1, 1), "La porte cède.\n\nIls entrent."
    assert answer(game, card, line=text) == ("", text)
    assert answer(game, card, mc_move="threat") == ("threat", text)
    assert answer(game, card) == ("threat", text)
    assert answer(game, card, line="Autre chose") == ("threat", "Autre chose")
    assert answer(game, card, clear_move=True) == ("", "Autre chose")
    assert answer(game, card, seen=version_of("Autre chose")) == ("", "")


def test_an_answer_that_the_form_did_not_show_is_never_replaced(game):
    card, blank = game.roll(game.ysee, "negocier", 1, 1), version_of("")
    answer(game, card, line="La sienne", seen=blank)
    assert answer(game, card, mc_move="threat", seen=blank) == ("threat", "La sienne")
    with pytest.raises(Conflict) as refused:
        answer(game, card, line="La mienne", seen=blank)
    assert (refused.value.field, refused.value.theirs) == ("line", "La sienne")
    assert answer(game, card, line="La mienne", seen=version_of("La sienne")) == ("threat", "La mienne")


def test_cards_marked_as_answered_can_be_put_back_with_their_words(game):
    written, aloud = (game.roll(pj, "negocier", 1, 1) for pj in (game.ysee, game.corvin))
    answer(game, written, line="Ça sonne")
    mc.answer_all(game.mc, None)
    with pytest.raises(NotYours):
        mc.unanswer(game.ysee.seat, None, cards=[written.ref])
    mc.unanswer(game.mc, None, cards=[written.ref, aloud.ref])
    assert (now(written).awaits_mc, now(written).answer, now(aloud).awaits_mc) == (True, "Ça sonne", True)


@pytest.mark.parametrize("move", ["negocier", ""])
def test_a_declined_request_can_be_reopened_during_its_game_session(game, move):
    asked = game.do(mc.decline, ask(game, game.ysee, move))
    with pytest.raises(NotYours):
        game.do(mc.reopen_request, asked, by=game.corvin.seat)
    assert game.do(mc.reopen_request, asked).pending
    game.do(mc.decline, asked)
    game.end_session()
    with pytest.raises(Refusal, match="close"):
        game.do(mc.reopen_request, asked)


def test_a_request_that_was_rolled_is_not_reopened(game):
    asked = ask(game, game.ysee, "negocier")
    game.roll(game.ysee, "", 3, 3, request=asked)
    with pytest.raises(Refusal, match="déjà lancés"):
        game.do(mc.reopen_request, asked)


@pytest.mark.parametrize(("lost", "out", "pv"), [(0, 1, 2), (2, 0, 1), (2, 1, 1)])
def test_an_adversary_that_stands_up_is_back_in_the_fight(game, lost, out, pv):
    prep.add_adversaries(game.mc, None, lines=read_adversaries("Rat, 2 PV"))
    rat = Adversary.objects.get(name="Rat")
    for field, delta in (("pv", -lost), ("out", out)):
        if delta:
            game.change(rat, field, delta)
    card = card_of(prep.stand_up(game.mc, None, adversary=rat.ref))
    assert (now(rat).down, now(rat).pv, card.audience) == (False, pv, Audience.MC)
    assert prep.stand_up(game.mc, None, adversary=rat.ref) is None
    game.undo(card)
    assert (now(rat).pv, now(rat).out) == (2 - lost, out)
