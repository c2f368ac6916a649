from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RulesError
from rules.adversaries import AdversaryLine, read_adversaries

GUARD = AdversaryLine("Garde", 8, 1, "1d6+1")


@pytest.mark.parametrize(
    "separator", [", ", ",", " ; ", " | ", " / ", "/", " - ", " — ", "\t", ". ", " · ", " "]
)
def test_a_line_reads_the_same_in_any_order(separator):
    for spellings in product(["8 PV", "pv 8", "PV : 8"], ["armure 1", "1 ARMURE"], ["1d6+1", "1D6 + 1"]):
        for parts in permutations(spellings):
            line = separator.join(["Garde", *parts])
            assert read_adversaries(line) == [GUARD], line


@pytest.mark.parametrize(
    "line",
    [
        "8 PV, 1d6+1, Garde, armure 1",
        "- Garde (8pv, armure1) d6+1",
        "Garde: 8 points de vie, 1 point d’armure, 1d6+1 de dégâts",
        '\ufeff"Garde","8\u00a0HP","armour 1","damage: 1d6+1"\r\n',
        "Garde, 5/8 PV, arm. 1, dommages 1d6+1",
    ],
)
def test_other_ways_to_jot_it_down_read_the_same(line):
    assert read_adversaries(line) == [GUARD]


@pytest.mark.parametrize(
    "name", ["Garde 2", "Dr. Mabuse", "M. le Comte", "R2D2", "Armure animée", "Jean-Luc"]
)
def test_a_name_is_kept_whole(name):
    assert read_adversaries(f"{name}, 4 PV") == [AdversaryLine(name, 4)]


def test_what_is_not_understood_stays_as_a_marqueur_or_a_note():
    (hound,) = read_adversaries("Molosse, 8.5 PV, b[2d6], rapide, 200d6, obéit au sifflet du second")
    assert hound == AdversaryLine(
        "Molosse", None, 0, "max(2d6)", ("rapide",), "8.5 PV, 200d6, obéit au sifflet du second"
    )


def test_several_lines_make_several_adversaries():
    lines = read_adversaries("1. Garde, 3 dommages\r\n\r\n---\r2. Le capitaine\n")
    assert lines == [AdversaryLine("Garde", formula="3"), AdversaryLine("Le capitaine")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "par exemple"),
        ("8 PV, 1d6", "Il manque un nom"),
        ("Garde, 0 PV", "de 1 à 999 PV"),
        ("Garde, armure 100", "99 au plus"),
        ("Garde, 99999 dommages", "9999"),
        pytest.param("x" * 81, "80 caractères", id="long-name"),
        pytest.param("Garde\n" * 51, "50 lignes", id="many-lines"),
    ],
)
def test_a_line_that_cannot_be_used_says_why(text, message):
    with pytest.raises(RulesError, match=message):
        read_adversaries(text)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from(["Garde", "PV", "armure", "dégâts", "1d6", "8", "99999", *" ,+-/.(\n\0é"])).map(
        "".join
    )
)
def test_any_text_gives_adversaries_that_can_be_stored_or_a_message(text):
    try:
        lines = read_adversaries(text)
    except RulesError as error:
        assert error.text.en
        return
    for line in lines:
        assert 0 < len(line.name) <= 80
        assert line.pv is None or 1 <= line.pv <= 999
        assert "\0" not in line.name + line.notes + "".join(line.marqueurs)
        assert not line.formula.isdigit() or int(line.formula) <= 9999


def test_half_a_formula_is_not_taken_for_pv():
    assert read_adversaries("Spectre 10 PV 2d") == [AdversaryLine("Spectre", 10, notes="2d")]
