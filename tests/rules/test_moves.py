"""The basic Moves as data, and every one of them over every throw."""

import re
from dataclasses import replace
from itertools import product

import pytest

from rules import ATTRIBUTES, RulesError, basic_moves, mc_moves, play
from rules.book import plain_rolls
from rules.house import HouseRules
from rules.move_data import dump_move, load_move
from rules.moves import BLANK, Dice, Kind
from rules.result import derive
from rules.roll import Modifier, Roll, Source

MOVES = {move.id: move for move in (*basic_moves(), *plain_rolls())}
ZEROS = dict.fromkeys(ATTRIBUTES, 0)
THROWS = list(product(range(1, 7), repeat=2))


def test_the_14_moves_take_the_game_s_attributes():
    assert [(move.name, " ".join(move.attributes)) for move in basic_moves()] == [
        ("Sortir la lame", "SOL"),
        ("Tirer", "CEL"),
        ("Advienne que pourra", "SOL CEL TEM ESP DES"),
        ("Aider ou interférer", "SOL CEL TEM ESP"),
        ("Négocier", "TEM"),
        ("Gamberger", "ESP"),
        ("En imposer", "SOL CEL TEM ESP"),
        ("Révéler", "ESP"),
        ("Enquêter", "ESP"),
        ("Lire l'attitude", "TEM"),
        ("Acheter", "RIC"),
        ("Abuser d'un Objet Nae", ""),
        ("Dernier soupir", "DES"),
        ("Fin de session", ""),
    ]
    assert len({move.id for move in mc_moves()}) == 13


def test_questions_have_the_same_blanks_in_both_languages():
    blanks = {move.id: [each.blanks for each in move.questions] for move in basic_moves() if move.questions}
    assert blanks == {
        "reveler": [0] * 6,
        "enqueter": [1, 1, 2, 1, 1],
        "lire-l-attitude": [0, 0, 0, 0, 1],
        "fin-de-session": [0] * 4,
    }
    assert all(q.text.en.count(BLANK) == q.blanks for move in basic_moves() for q in move.questions)


def texts(data):
    if isinstance(data, dict) and data.keys() & {"fr", "en"}:
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from texts(each)


@pytest.mark.parametrize("move", basic_moves(), ids=lambda move: move.id)
def test_a_basic_move_is_written_in_both_languages_and_reads_back(move):
    assert move.gloss and move.trigger and move.advice
    assert all(text.keys() == {"fr", "en"} for text in texts(dump_move(move)))
    assert load_move(dump_move(move)) == move


@pytest.mark.parametrize("move", MOVES.values(), ids=lambda move: move.id)
def test_a_trigger_speaks_to_the_player(move):
    assert (move.trigger.fr[:9], move.trigger.en[:9]) == ("Quand tu ", "When you ")


@pytest.mark.parametrize(
    ("move", "french", "english"),
    [
        ("sortir-la-lame", "même à mains nues", "bare fists"),
        ("en-imposer", "captes leur attention", "hold their attention"),
        ("reveler", "prêter attention", "pay attention to"),
        ("enqueter", "du même genre", "anything of the kind"),
        ("negocier", "en général", "usually"),
        (
            "abuser-d-un-objet-nae",
            "ne veut pas dire que l’objet tombe",
            "doesn’t mean that the object breaks",
        ),
        ("dernier-soupir", "Le Destin te propose", "Destin itself offers"),
    ],
)
def test_a_moves_words_are_as_wide_as_its_rule(move, french, english):
    assert french in repr(MOVES[move]) and english in repr(MOVES[move])


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_moves_own_words_give_what_its_options_cost_and_leave_rulings_out(language):
    advice = {move.id: move.advice.get(language) for move in basic_moves()}
    assert "1 munition" in advice["tirer"]
    assert "+1" in advice["aider-ou-interferer"] and "−2" in advice["aider-ou-interferer"]
    # The game knows no sheet, no tick box and no confirmation: these words betray a ruling.
    assert not re.search(r"Tablée|fiche|sheet|coche|tick|confirm|\bPV\b", " ".join(advice.values()))


@pytest.mark.parametrize(
    "move", [m for m in MOVES.values() if m.dice is Dice.TWO_D6], ids=lambda move: move.id
)
def test_the_final_total_decides_everything_on_every_throw(move):
    attribute = move.attributes[-1]
    for dice, value, destin in product(THROWS, range(-2, 4), range(4)):
        facts = Roll(ZEROS | {attribute: value}, dice=dice, attribute=attribute, destin=destin)
        result, total = derive(move, facts), sum(dice) + value + destin

        key = "6-" if total <= 6 else "7-9" if total <= 9 else "10+"
        assert facts.total == total
        assert result.band.value == ("12+" if total >= 12 else key)
        assert result.outcome == move.outcomes.get(key, MOVES["attribute"].outcomes[key])
        assert result.outcome.text
        assert result.amount(Kind.XP) == (total <= 6)


def test_each_offer_is_the_least_destin_that_buys_a_better_band():
    for dice, spent, pool in product(THROWS, range(2), range(9)):
        facts = Roll(ZEROS, dice=dice, attribute="SOL", destin=spent)
        offers = derive(MOVES["attribute"], facts).offers(pool)

        assert [offer.total for offer in offers] == [
            n for n in (7, 10) if facts.total < n <= facts.total + pool
        ]
        for offer in offers:
            assert offer.destin == spent + offer.price
            assert replace(facts, destin=offer.destin).total == offer.total


def test_a_move_that_defines_12_offers_and_uses_it():
    move = load_move({"id": "x", "name": "X", "outcomes": {"12+": {"text": {"fr": "Triomphe"}}}})
    (offer,) = derive(move, Roll(ZEROS, dice=(5, 5))).offers(3)
    assert (offer.price, offer.band.value) == (2, "12+")
    assert derive(move, Roll(ZEROS, dice=(5, 5), destin=2)).outcome.text.fr == "Triomphe"


@pytest.mark.parametrize(
    ("aids", "capped", "added"), [([1, 1], 1, 2), ([-2, -2], -2, -4), ([1, -2, 1, -2], -1, -2), ([], 0, 0)]
)
def test_one_aid_of_each_sign_counts_unless_the_house_adds_them_all(aids, capped, added):
    modifiers = (Modifier(Source.BONUS, 1), *(Modifier(Source.AID, value) for value in aids))
    assert Roll(ZEROS, modifiers=modifiers).total == 1 + capped
    assert Roll(ZEROS, HouseRules(aids_add_up=True), modifiers=modifiers).total == 1 + added


def test_a_move_that_picks_two_refuses_a_third():
    options = [{"id": name, "text": {"fr": name}} for name in "abc"]
    move = load_move({"id": "x", "name": "X", "outcomes": {"10+": {"options": options, "pick": 2}}})
    result = derive(move, Roll(ZEROS, dice=(5, 5)))
    for option in "ca":
        assert result.must_choose
        result = derive(move, play.choose(result, option))
    assert not result.must_choose
    with pytest.raises(RulesError, match="2 options au plus"):
        play.choose(result, "b")


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"name": " "}, "move.name"),
        ({"id": "A b"}, "move.id"),
        ({"attributes": ["FOR"]}, "move.attributes.1"),
        ({"attributes": ["SOL", "SOL"]}, "move.attributes"),
        ({"dice": "nae", "dying": True}, "move.dying"),
        ({"colour": "red"}, "move.colour"),
        ({"outcomes": {"holds": {}}}, "move.outcomes"),
        ({"effects": [{"kind": "eval"}]}, "move.effects.1.kind"),
        ({"effects": [{"kind": "garde"}]}, "move.effects.1.amount"),
        ({"effects": [{"kind": "extra-damage", "formula": "1d"}]}, "move.effects.1.formula"),
        ({"effects": [{"kind": "questions", "amount": 1}]}, "move.questions"),
        ({"outcomes": {"7-9": {"options": [{"id": "a"}]}}}, "move.outcomes.7-9.options.1.text"),
    ],
)
def test_a_malformed_move_is_refused_with_the_place_of_the_fault(fields, place):
    with pytest.raises(RulesError) as caught:
        load_move({"id": "x", "name": "X"} | fields)
    assert caught.value.text.en.startswith(f"{place}:")
