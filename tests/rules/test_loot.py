import pytest

from rules.errors import RulesError
from rules.loot import Loot, Thing, read_loot

HAUL = Loot((Thing("Le registre volé"), Thing("Torches", 3)), 1200)


@pytest.mark.parametrize(
    "line",
    [
        "Le registre volé, 3 torches, 1200 écus",
        "le registre volé ; torches x3 ; 1 200 ECUS.",
        "Butin : le registre volé, trois torches et 1\u202f200 pièces d’or",
        "\ufeff- Le registre vole\u0301\r\n- Torches (3)\r\n- Écus : 1200\r\n",
        "1. Le registre volé\n2. 3 × torches\n3. 1,000 po, 200 écus",
    ],
)
def test_loot_reads_the_same_however_it_is_jotted_down(line):
    assert read_loot(line) == HAUL


@pytest.mark.parametrize(
    ("line", "thing"),
    [
        ("Arc et flèches", Thing("Arc et flèches")),
        ("10 m de corde", Thing("10 m de corde")),
        ("2 dagues (discrète, précise)", Thing("Dagues", 2, "discrète, précise")),
        ("« Vie, mort et marées »", Thing("« Vie, mort et marées »")),
        ("3 pièces de tissu", Thing("Pièces de tissu", 3)),
    ],
)
def test_one_thing_stays_one_thing(line, thing):
    assert read_loot(line) == Loot((thing,))


@pytest.mark.parametrize(
    "line",
    [
        "",
        " , ",
        "60",
        "2d6 écus",
        "2,5 écus",
        "-5 écus",
        "0 torches",
        "x" * 81,
        "a, " * 31,
        "9" * 1500 + " écus",
    ],
    ids=lambda line: line[:12],
)
def test_a_doubtful_or_oversized_line_is_refused(line):
    with pytest.raises(RulesError):
        read_loot(line)
