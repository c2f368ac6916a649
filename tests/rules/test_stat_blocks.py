"""Stat blocks in several books' layouts."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import RulesError
from rules.adversaries import AdversaryLine, read_adversaries, read_foes

# Each block, and its name, PV, armour and formula.
BLOCKS = {
    "tags-after-the-name": (
        "Bog Heron Solitary, Large\n\nSpearing beak (b[2d8]+1 damage, 2 piercing) 14 HP 1 Armor\n\nReach\n\n"
        "Special Qualities: Stands very still",
        ("Bog Heron", 14, 1, "max(2d8)+1"),
    ),
    "tags-on-their-line": (
        "Contrebandier - Guetteur\nGroupe, Furtif\nFronde (d6-1 dégâts), 5 PV, 0 Armure\nCourte\n"
        "Il siffle deux fois si le guet approche, et inflige d4 dégâts à qui le fait taire.\n"
        "Penchant : Prévenir les autres\n* Siffler\n* Filer par les toits",
        ("Contrebandier - Guetteur", 5, 0, "1d6-1"),
    ),
    "instinct-first": (
        "Anguille d’écluse\nInstinct : Mordre\nHorde, Petit\nPV : 3 Armure : 1\n(Morsure) d4 dégâts\nContact",
        ("Anguille d’écluse", 3, 1, "1d4"),
    ),
    "a-field-per-line": (
        "Nom : Automate de douane\nPV : 18\nArmure : 4\n"
        "Attaque : tampon de bronze, 1d10+2 dégâts\nMarqueurs : lent",
        ("Automate de douane", 18, 4, "1d10+2"),
    ),
    "markdown": (
        "### Salt Widow\n*Solitary, Terrifying*\n\n"
        "**Wail** (w[2d10] damage ignores armor); 12 HP; 0 Armor\n\n"
        "She walks the sea wall at dusk.\n\n**Instinct:** to be answered\n\n- Call a name\n"
        "- Heal 3 HP in the rain",
        ("Salt Widow", 12, 0, "min(2d10)"),
    ),
    "description-first": (
        "RAT KING\nForty tails, one knot, and a single bad temper.\n"
        "HP 9 | Armor 2 | Damage d8+1\nSwarm over a boot",
        ("RAT KING", 9, 2, "1d8+1"),
    ),
    "wrapped-numbers": (
        "Gargouille du beffroi\tSolitaire, Artificiel\nGriffes de pierre (d10 dégâts)\n16 PV\n"
        "3 Armure\nProche",
        ("Gargouille du beffroi", 16, 3, "1d10"),
    ),
    "one-line": (
        "Mud Crab Horde, Tiny Pincers (d4+1 damage 1 piercing) 3 HP 2 Armor Hand It "
        "hides. Instinct: to pinch",
        ("Mud Crab", 3, 2, "1d4+1"),
    ),
    "tags-run-into-the-attack": (
        "Passeur masqué\nSolitaire, Prudent Gaffe ferrée (d8), 10 PV, 1 armure Allonge",
        ("Passeur masqué", 10, 1, "1d8"),
    ),
}


def numbers(text):
    return [(foe.name, foe.pv, foe.armour, foe.formula) for foe in read_adversaries(text)]


@pytest.mark.parametrize("layout", BLOCKS)
@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").replace(" :", "\u00a0:")]
)
def test_a_block_is_one_adversary_with_nothing_to_doubt(layout, saved):
    text, expected = BLOCKS[layout]
    assert numbers(saved(text)) == [expected]
    assert read_foes(saved(text)).readings[0].doubts == ()


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(st.sampled_from(list(BLOCKS.values())), min_size=2, max_size=6), st.sampled_from(["\n", "\n\n"])
)
def test_blocks_read_together_as_they_do_apart(blocks, between):
    assert numbers(between.join(text for text, _ in blocks)) == [expected for _, expected in blocks]


def test_tags_become_marqueurs_and_the_rest_notes():
    (heron,) = read_adversaries(BLOCKS["tags-after-the-name"][0])
    assert heron.marqueurs == ("Solitary", "Large", "2 piercing", "Reach")
    assert heron.notes == "Spearing beak\nSpecial Qualities: Stands very still"


@pytest.mark.parametrize("width", [30, 50, 72])
def test_a_wrapped_description_makes_no_adversary(width):
    prose = "Les Anciens du Port disent qu’il a coulé trois barges. Personne ne les croit, et tous l’évitent."
    text = f"{BLOCKS['instinct-first'][0]}\n{textwrap.fill(prose, width)}\n{BLOCKS['tags-on-their-line'][0]}"
    assert [name for name, *_ in numbers(text)] == ["Anguille d’écluse", "Contrebandier - Guetteur"]


def test_a_chapters_title_and_introduction_are_set_aside_in_the_open():
    read = read_foes(f"# Bêtes du port\n\nElles sortent à marée basse.\n\n{BLOCKS['markdown'][0]}")
    assert [each.foe.name for each in read.readings] == ["Salt Widow"]
    assert read.left_out == ("Bêtes du port", "Elles sortent à marée basse.")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Mouette\nHorde, Petit\nBec (d4 dégâts)", "no PV"),
        ("Bouée\nSolitaire\n4 PV, 1 Armure", "no damage"),
        ("Kraken\nSolitaire\nBras (d210 dégâts), 20 PV", "unusual"),
        ("Kraken\nSolitaire\nBras (d8 dégâts), 20 PV\nBec (d12 dégâts)", "left in its notes"),
        ("Rat\nHorde\nDents (d4 dégâts), 3 PV\nInstinct : ronger\nChat\nInstinct : dormir", "two creatures"),
        ("Rat\nHorde\nDents (d4 dégâts), 3 PV\n" + "Il ronge. " * 300, "cut"),
        ("Garde, 8 PV, 1d6, 1d8", "left in its notes"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_unsure_is_marked(text, doubt):
    (reading,) = read_foes(text).readings
    assert [each.en for each in reading.doubts if doubt in each.en]


def test_jotted_lines_stay_one_adversary_each():
    assert read_adversaries("Le capitaine\nGarde (1d6), 8 PV\nPirate - Vigie, 4 PV, 1d8, perforant 2") == [
        AdversaryLine("Le capitaine"),
        AdversaryLine("Garde", 8, 0, "1d6"),
        AdversaryLine("Pirate - Vigie", 4, 0, "1d8", ("perforant 2",)),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [("Rat\nHorde\nDents (d4 dégâts), 3 PV\n" * 301, "300"), ("x" * 200_001, "200000")],
    ids=["many", "long"],
)
def test_past_its_limits_a_text_is_refused(text, message):
    with pytest.raises(RulesError, match=message):
        read_foes(text)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from([line for text, _ in BLOCKS.values() for line in text.split("\n")]), max_size=12)
)
def test_any_lines_before_a_block_leave_its_numbers_to_be_found(lines):
    text, expected = BLOCKS["markdown"]
    assert numbers("\n".join([*lines, text]))[-1] == expected
