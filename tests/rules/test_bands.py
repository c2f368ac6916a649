from fractions import Fraction
from itertools import product

import pytest

import rules
from rules.bands import band_odds
from rules.character import attribute_warnings, has_lien
from rules.numbers import parse_number
from rules.text import Text, fold

THROWS = list(product(range(1, 7), repeat=2))


def test_every_total_falls_in_its_band():
    expected = ["6-"] * 27 + ["7-9"] * 3 + ["10+"] * 2 + ["12+"] * 19
    assert [rules.band(total).value for total in range(-20, 31)] == expected


@pytest.mark.parametrize(
    ("bonus", "per_cent"), [(-2, [28, 3, 0]), (0, [58, 17, 3]), (3, [92, 58, 28]), (6, [100, 92, 72])]
)
def test_odds_match_the_game_s_figures(bonus, per_cent):
    assert [round(100 * rules.odds(bonus, least)) for least in (7, 10, 12)] == per_cent


def test_odds_are_exact_for_any_bonus():
    for bonus in range(-15, 16):
        bands = [rules.band(a + b + bonus).value for a, b in THROWS]
        counts = bands.count("6-"), bands.count("7-9"), bands.count("10+") + bands.count("12+")
        assert band_odds(bonus) == tuple(Fraction(count, 36) for count in counts)


@pytest.mark.parametrize(
    ("fiabilite", "failing"),
    [(0, "123456"), (1, "23456"), (2, "3456"), (3, "456"), (4, "56"), (5, "6"), (6, "6"), (9, "6")],
)
def test_a_nae_test_fails_above_the_fiabilite_and_always_on_a_6(fiabilite, failing):
    assert "".join(str(die) for die in range(1, 7) if rules.nae_fails(die, fiabilite)) == failing


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (rules.band, ["7"]),
        (rules.band, [7.5]),
        (rules.odds, [None, 7]),
        (rules.nae_fails, [0, 3]),
        (rules.nae_fails, [7, 3]),
        (rules.nae_fails, [3, -1]),
        (rules.damage_dice, ["2"]),
        (rules.parse_dice, [None]),
    ],
)
def test_bad_input_raises_a_value_error_in_both_languages(function, arguments):
    with pytest.raises(rules.RulesError) as caught:
        function(*arguments)
    assert isinstance(caught.value, ValueError)
    assert caught.value.text.fr != caught.value.text.en != ""


@pytest.mark.parametrize(
    ("typed", "number"),
    [("+2", 2), ("2", 2), (" -1 ", -1), ("−1", -1), ("– 1", -1), ("1\u202f000", 1000), ("２", 2), ("007", 7)],
)
def test_numbers_read_as_people_type_them(typed, number):
    assert parse_number(typed) == number


@pytest.mark.parametrize(
    "typed", ["", "-", "1.5", "1,5", "1 2", "deux", "1e3", "1_0", "--1", "²", "9" * 5000]
)
def test_anything_else_is_no_number(typed):
    with pytest.raises(rules.RulesError):
        parse_number(typed)


def test_unusual_attributes_and_a_des_that_forbids_dernier_soupir_get_a_warning():
    usual = {"SOL": 3, "CEL": -2, "TEM": 0, "ESP": 0, "DES": 1, "RIC": 0}
    assert attribute_warnings(usual) == []
    strong, doomed = attribute_warnings(usual | {"SOL": 4, "DES": 0})
    assert "SOL +4" in strong.fr
    assert "Dernier soupir" in doomed.en


def test_a_lien_is_found_whatever_its_accents_but_not_inside_another_word():
    assert has_lien("je dois tout à MAELLE.", "Maëlle de Brume")
    assert not has_lien("Théodore de la tour", "Odo de Vert")


def test_folding_sets_case_accents_and_typography_aside():
    assert fold("L’ŒIL\u00a0d’Yse\u0301e") == "l'oeil d'ysee"


def test_a_text_falls_back_to_the_language_that_it_has():
    assert [Text("oui", "yes").get("en-gb"), Text("oui").get("en"), Text(en="yes").get("fr")] == [
        "yes",
        "oui",
        "yes",
    ]
