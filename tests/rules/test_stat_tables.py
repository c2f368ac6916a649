"""Stat blocks in tables, with two attacks, or with no PV."""

import pytest

from rules.adversaries import read_adversaries, read_foes


def numbers(text):
    return [(foe.name, foe.pv, foe.armour, foe.formula) for foe in read_adversaries(text)]


@pytest.mark.parametrize(
    "text",
    [
        "| Nom | PV | Armure | Dégâts |\n|---|---|---|---|\n| Loup | 6 | 1 | 1d6 |\n| Ours | 12 | - | 1d10 |",
        "Name\tDamage\tHP\tArmor\r\nLoup\td6\t6\t1\r\nOurs\td10\t12 HP\t\r\n",
        '"Nom","PV","Armure","Dégâts"\n"Loup","6","1","1d6"\n"Ours","12","0","1d10"',
        "## Bestiaire\n\nNom | PV | Armure | Dégâts\nLoup | 6 | 1 | d6\nOurs | 12 | 0 | d10",
        "Nom;PV;Armure;Dégâts\nLoup;6;1;1d6\nOurs;12;0;1d10",
        "Loup\nPV\tArmure\tDégâts\n6\t1\t1d6\n\nOurs\nPV\tArmure\tDégâts\n12\t0\t1d10",
        "## Loup\n| PV | 6 |\n| Armure | 1 |\n| Dégâts | 1d6 |\n\n## Ours\n| PV | 12 |\n| Dégâts | 1d10 |",
        "Loup\nPV\n6\nArmure\n1\nDégâts\n1d6\n\nOurs\nPV\n12\nDégâts\n1d10",
    ],
)
def test_a_table_gives_each_number_its_heading(text):
    assert numbers(text) == [("Loup", 6, 1, "1d6"), ("Ours", 12, 0, "1d10")]
    assert set(read_foes(text).left_out) <= {"Bestiaire"}


def test_a_jotted_line_that_names_armour_is_no_heading():
    assert [foe.name for foe in read_adversaries("Chevalier ; armure\nPage ; 3 PV")] == ["Chevalier", "Page"]


@pytest.mark.parametrize("between", ["\n", ", "])
def test_a_second_attack_stays_in_the_notes_and_is_marked(between):
    text = f"Manticore\nSolitaire\nGriffes (d10 dégâts){between}Dard (d6 dégâts) 16 PV 2 Armure"
    (reading,) = read_foes(text).readings
    assert numbers(text) == [("Manticore", 16, 2, "1d10")]
    assert "Dard (d6 dégâts)" in reading.foe.notes
    assert reading.doubts


def test_a_foe_with_no_pv_does_not_lend_its_numbers_to_the_one_above():
    text = "Loup\nPV : 6\n\nSpectre\nDégâts : 1d6\nArmure : 2"
    assert numbers(text) == [("Loup", 6, 0, ""), ("Spectre", None, 2, "1d6")]


@pytest.mark.parametrize(("words", "formula"), [("meilleur de", "max(2d10)"), ("le pire de", "min(2d10)")])
def test_the_better_of_two_dice_may_be_spelled_out(words, formula):
    text = f"Capitaine\nPV : 12\nDégâts : sabre, {words} 2d10 (proche)"
    assert numbers(text) == [("Capitaine", 12, 0, formula)]


def test_another_games_armour_taken_for_a_name_is_marked():
    (reading,) = read_foes("Armor Class 15\nHit Points 7 (2d6)").readings
    assert reading.doubts
