"""The basic Moves have been reworded since the samples of format 1 were made."""

from sheets.actions import dice, rolls, steps
from sheets.models.wording import questions_of
from tests.visitor import Visitor, text_of


def asked(card):
    return [question.text for question in questions_of(card)]


def test_a_past_roll_keeps_its_words_and_the_next_one_has_todays(table):
    odo = table.pj("Odo")
    past = table.card(move_id="reveler")
    with dice.scripted([3, 4]):
        entry = rolls.roll(odo.seat, None, pj=odo.ref, move="reveler", setup=rolls.Setup())
    assert "prêter attention" not in past.move.question("beware").text.fr
    assert "À quoi devrais-je prêter attention" in text_of(Visitor(odo.seat).get(f"card-{entry.card.ref}"))


def test_questions_already_asked_and_garde_still_waiting_keep_their_words(table):
    odo = table.pj("Odo")
    assert asked(table.card(kind="question")) == ["Me dit-on la vérité ?"]
    assert "Comment l’amener à" in text_of(Visitor(odo.seat).get())
    entry = steps.spend_garde(odo.seat, None, boon=odo.boons.get(kind="garde").ref, question="lead")
    assert asked(table.card(pk=entry.card_id)) == ["Comment l’amener à … ?"]
