import pytest

from rules.errors import RulesError
from rules.loot import Loot, Thing, read_loot
from rules.moves import GearKind

HAUL = Loot((Thing("Le registre volé"), Thing("Torches", 3)), 1200)


@pytest.mark.parametrize(
    "line",
    [
        "Le registre volé, 3 torches, 1200 écus",
        "le registre volé ; torches x3 ; 1 200 ECUS.",
        "Butin : le registre volé, trois torches et 1\u202f200 pièces d’or",
        "\ufeff- Le registre vole\u0301\r\n- Torches (3)\r\n- Écus : 1200\r\n",
        '```txt\n**Le registre volé**\t"3 torches"\t1200 écus\n```',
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
        (
            "Mousquet (+1, Arme à feu, 3 mun., bruyant)",
            Thing("Mousquet", 1, "bruyant", GearKind.FIREARM, bonus=1, munitions=3),
        ),
        ("Lampe [objet nae ; fiabilité : 4]", Thing("Lampe", kind=GearKind.NAE, fiabilite=4)),
        (
            "Sceau (sort, Éther, 2 charges, +1)",
            Thing("Sceau", 1, "+1", GearKind.SPELL, ether=True, charges=2),
        ),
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
        "Lampe (Nae)",
        "Lampe (Fiabilité 7)",
        "x" * 81,
        "a, " * 31,
        "9" * 1500 + " écus",
    ],
    ids=lambda line: line[:12],
)
def test_a_doubtful_or_oversized_line_is_refused(line):
    with pytest.raises(RulesError):
        read_loot(line)
