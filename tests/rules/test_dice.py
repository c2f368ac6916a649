from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RulesError, damage_dice, parse_dice
from rules.damage import Harm, deal
from rules.house import HouseRules
from rules.moves import GearKind
from rules.roll import Gear, weapon_damage

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.mark.parametrize(
    ("typed", "read"),
    list(
        {
            "d6": "1d6",
            "1D6 + 2": "1d6+2",
            "1d6 − 4": "1d6-4",
            "MAX (2d6)+1": "max(2d6)+1",
            "min( 2 d 6 )": "min(2d6)",
            "2d6+1d4": "2d6+1d4",
            "3": "3",
            "+3": "3",
            "b[2d8]": "max(2d8)",
            "w[2d6]": "min(2d6)",
            "b[2d10 + 3]": "max(2d10)+3",
            "1d4-min(2d6-1)": "1d4-min(2d6)+1",
            "d12-1 Dommages": "1d12-1",
            "b[2d6] damage": "max(2d6)",
            "m[2d10]+2": "max(2d10)+2",
            "p[2d8]": "min(2d8)",
            "2d6kh1": "max(2d6)",
            "2d6kl": "min(2d6)",
            "2+d6-1": "1d6+1",
            "\ufeff1d6\u00a0+\u202f0\r\n": "1d6",
            "１ｄ６＋１": "1d6+1",
            "100d1000": "100d1000",
        }.items()
    ),
)
def test_dice_read_as_people_type_them(typed, read):
    assert str(parse_dice(typed)) == read


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("", "Il manque"),
        ("1d6+", "après « 1d6+ »"),
        ("1d6 * 2", "« * 2 »"),
        ("1d6 2", "« 2 »"),
        ("2d6kh2", "« kh2 »"),
        ("max(2d6]", "« max(2d6] »"),
        ("1d6+sol", "« sol »"),
        ("__import__('os')", "« __import__"),
        ("0d6", "« 0d6 »"),
        ("1d0", "« 1d0 »"),
        ("101d6", "100 dés"),
        ("60d6+41d4", "100 dés"),
        ("1d1001", "1000 faces"),
        ("1d6+10000", "9999"),
        pytest.param("9" * 100_000, "600 caractères", id="long"),
        pytest.param("+".join(["b[d6]"] * 100), "trop de termes", id="long-once-printed"),
    ],
)
def test_a_refusal_points_at_the_fault_and_gives_an_example(typed, fault):
    with pytest.raises(RulesError) as caught:
        parse_dice(typed)
    assert fault in str(caught.value)
    assert "1d6+1" in caught.value.text.fr
    assert "1d6+1" in caught.value.text.en


SPELLINGS = {
    sum: ["{}d{}", "{} D {}"],
    max: ["max({}d{})", "MAX ({}D{})", "b[{}d{}]", "m[{}d{}]", "{}d{}kh1"],
    min: ["min({}d{})", "w[{}d{}]", "P[{}d{}]", "{}d{}kl1"],
}
SIGNS = {"+": 1, " + ": 1, "-": -1, " − ": -1, "\u00a0–\u00a0": -1}


@seeded
@given(st.data())
def test_any_spelling_of_a_formula_adds_up_as_its_terms_say(data):
    text, faces, total = "", [], 0
    for place in range(data.draw(st.integers(1, 4))):
        sign = data.draw(st.sampled_from(list(SIGNS))) if place else "+"
        keep = data.draw(st.sampled_from([None, *SPELLINGS]))
        if keep:
            sides = data.draw(st.integers(1, 1000))
            thrown = data.draw(st.lists(st.integers(1, sides), min_size=1, max_size=5))
            term, value = data.draw(st.sampled_from(SPELLINGS[keep])).format(len(thrown), sides), keep(thrown)
            faces += thrown
        else:
            term = value = data.draw(st.integers(0, 99))
        text, total = f"{text}{sign}{term}", total + SIGNS[sign] * value

    formula = parse_dice(text)
    assert formula.total(faces) == total
    assert parse_dice(str(formula)) == formula


@seeded
@given(st.text() | st.lists(st.sampled_from([*"0169d+-()[] bk", "max", "kh", "2d6"])).map("".join))
def test_any_text_is_read_within_the_limits_or_refused(text):
    try:
        formula = parse_dice(text)
    except RulesError as error:
        assert "Exemples" in str(error)
    else:
        assert len(formula.sides) <= 100
        assert parse_dice(str(formula)) == formula


def test_the_damage_table_goes_on_beyond_both_ends():
    table = ["1d6-6", "1d6-4", "1d6-2", "1d6", "1d6+1", "1d6+2", "1d6+3", "1d6+4"]
    assert [str(damage_dice(sol)) for sol in range(-3, 5)] == table


@pytest.mark.parametrize(
    ("weapon", "formula"),
    [
        (None, "1d6-2"),
        (Gear(1, "Arc", GearKind.THROWN), "1d6-2"),
        (Gear(1, "Masse", GearKind.MELEE, bonus=2), "1d6"),
        (Gear(1, "Pistolet", GearKind.FIREARM, bonus=1), "1d6+1"),
        (Gear(1, "Fléau", GearKind.MELEE, bonus=1, formula="max(2d6)"), "max(2d6)+1"),
    ],
)
def test_only_a_firearm_or_an_own_formula_ignores_sol(weapon, formula):
    assert str(weapon_damage(weapon, -1)) == formula


def test_max_and_min_keep_one_die_and_never_the_sum():
    for faces in product(range(1, 7), repeat=2):
        for name, keep in (("max", max), ("min", min)):
            dice = parse_dice(f"{name}(2d6)").read(faces)
            assert [die.face for die in dice if die.counted] == [keep(faces)]


@pytest.mark.parametrize(
    ("house", "halved", "by_face"),
    [
        (HouseRules(), False, [0, 0, 1, 2, 3, 4]),
        (HouseRules(), True, [0, 0, 1, 1, 2, 2]),
        (HouseRules(half_rounds_up=False), True, [0, 0, 0, 1, 1, 2]),
        (HouseRules(least_damage=1), False, [1, 1, 1, 2, 3, 4]),
        (HouseRules(least_damage=1, half_rounds_up=False), True, [0, 0, 0, 1, 1, 2]),
    ],
)
def test_damage_is_floored_and_then_halved(house, halved, by_face):
    assert [deal(damage_dice(-1), [face], house, halved=halved).total for face in range(1, 7)] == by_face


@pytest.mark.parametrize(
    ("facts", "by_face"),
    [
        ({}, [0, 0, 0, 0, -1, -2]),
        ({"ignores_armour": True}, [0, 0, -1, -2, -3, -4]),
        ({"heals": True, "house": HouseRules(least_damage=1)}, [0, 0, 1, 2, 3, 4]),
    ],
)
def test_armour_never_turns_damage_into_healing(facts, by_face):
    assert [Harm("1d6-2", armour=2, faces=(face,), **facts).pv_change for face in range(1, 7)] == by_face


@pytest.mark.parametrize("faces", [[], [1, 1], [0], [7]])
def test_faces_must_fit_their_dice(faces):
    with pytest.raises(RulesError):
        parse_dice("1d6").total(faces)
