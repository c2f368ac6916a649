"""États, Marqueurs and formulas with a cause, as people type them."""

import pytest

from rules import RulesError, basic_moves
from rules.causes import read_formula
from rules.etats import Etat, read_etat
from rules.marqueurs import Acting, acting, armour_against


@pytest.mark.parametrize("dash", "-−–—‐‑﹣－")
@pytest.mark.parametrize(
    "line", ["Empoisonnée {}1", "Empoisonnée ({}1)", " Empoisonnée\u00a0: [{} 1] ", "{}1 Empoisonnée"]
)
def test_any_dash_or_bracket_gives_the_same_etat(line, dash):
    assert read_etat(line.format(dash)) == Etat("Empoisonnée", -1)


@pytest.mark.parametrize(
    ("line", "etat"),
    [
        ("trempé", Etat("trempé")),
        ("béni +1 TEM", Etat("béni", 1, ("TEM",))),
        ("béni (+1 tem)", Etat("béni", 1, ("TEM",))),
        ("béni TEM +1", Etat("béni", 1, ("TEM",))),
        ("Sonné -2 en CEL et SOL", Etat("Sonné", -2, ("SOL", "CEL"))),
        ("jambe cassée -2 force et agilité", Etat("jambe cassée", -2, ("SOL", "CEL"))),
        ("+1 Force du taureau", Etat("Force du taureau", 1)),
        ("Empoisonnée -1 pendant 3 tours", Etat("Empoisonnée (pendant 3 tours)", -1)),
        ("béni +1 au prochain jet", Etat("béni (au prochain jet)", 1)),
        ("-1 à tous les jets (fièvre)", Etat("fièvre", -1)),
        ("Cloué au sol -1", Etat("Cloué au sol", -1)),
        ("Blessé (jambe) -1", Etat("Blessé (jambe)", -1)),
        ("à demi-mort", Etat("à demi-mort")),
        ("aveuglé -2 à tirer", Etat("aveuglé", -2, (), ("tirer",))),
        ("Ivre −1 jusqu’à la fin de la session", Etat("Ivre", -1, until_session_end=True)),
        ("Blessed +1 to all rolls until end of session", Etat("Blessed", 1, until_session_end=True)),
        ("Empoisonne\u0301e -1", Etat("Empoisonnée", -1)),
    ],
)
def test_an_etat_says_what_it_covers_and_how_long_it_lasts(line, etat):
    assert read_etat(line, basic_moves()) == etat


@pytest.mark.parametrize(
    "line", ["", "-1", "Maudit -1 +2", "Maudit -10", "Maudit -1 en cuisine", "x" * 81, "x " * 5_000]
)
def test_an_etat_is_refused_rather_than_guessed(line):
    with pytest.raises(RulesError):
        read_etat(line, basic_moves())


@pytest.mark.parametrize(
    ("text", "formula", "cause"),
    [
        ("1d6 + 1", "1d6+1", ""),
        ("1d4 dégâts de chute", "1d4", "dégâts de chute"),
        ("1D6 − 1\u00a0Brûlure", "1d6-1", "Brûlure"),
        ("3 (poison)", "3", "poison"),
        ("2 dagues", "2", "dagues"),
        ("max(2d6), chute de 3-4 m", "max(2d6)", "chute de 3-4 m"),
        ("1d6 - éboulis", "1d6", "éboulis"),
        ("2d6 + 1d4 : feu", "2d6+1d4", "feu"),
        ("1d8 perforant 1", "1d8", "perforant 1"),
        ("1d4 sol glissant", "1d4", "sol glissant"),
        ("2 d'acide", "2", "d'acide"),
    ],
)
def test_words_after_a_formula_are_its_cause(text, formula, cause):
    read, words = read_formula(text)
    assert (str(read), words) == (formula, cause)


@pytest.mark.parametrize(
    "text",
    [
        "chute",
        "1d6 + SOL",
        "1d6 - SOL",
        "1d6 x2",
        "1d6 plus 2",
        "1d6 de feu +2",
        "1d6 et 1d4",
        "2 dés",
        "1,5",
        "1d6 2",
    ],
)
def test_words_that_go_on_with_the_sum_are_not_dropped_from_it(text):
    with pytest.raises(RulesError):
        read_formula(text)


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Ignore l’armure", 0),
        ("contact, ignore l'armure", 0),
        ("Perforant 2", 1),
        ("perforante (1); lourde", 2),
        ("2 piercing", 1),
        ("perforant 9", 0),
        ("perforant", 3),
        ("n’ignore pas l’armure", 3),
        ("perforant 1, Perforant 1", 2),
    ],
)
def test_two_marqueurs_act_with_no_entry(line, left):
    assert armour_against(acting(line, {}, usual=True), 3) == left
    assert acting(line, {}, usual=False) == ()


def test_an_entry_comes_before_the_usual_meaning():
    entry = Acting("Perforant 2", damage=1)
    assert acting("PERFORANT 2", {"perforant 2": entry}, usual=True) == (entry,)
