"""A chapter reads the same however it was laid out, and no text makes the reader crash."""

import re
import textwrap
import unicodedata
from collections import Counter
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import ATTRIBUTES, RulesError, read_moves
from rules.move_data import dump_move, load_move
from rules.reader import MAX_BYTES, accept, map_attributes, read

CHAPTER = """\
Marcher sur les toits

Quand tu files de cheminée en cheminée au-dessus de la ville endormie, lance CEL.
• Sur 10+, tu arrives avant tout le monde, et personne en bas ne songe à lever les yeux.
• Sur 7-9, tu arrives à temps, mais choisis une option :
• Une tuile se détache et tombe aux pieds de la patrouille du guet.
• Tu perds 1 PV.
• Sur 6-, la gouttière cède.

Les toits du port sont glissants en toute saison. Le MC peut en tenir compte quand il pleut.

Pied marin

Le roulis ne te gêne jamais, même par gros temps et les bras chargés de caisses.

Écouter aux portes

Quand tu colles ton oreille à une porte sans savoir qui se tient derrière, lance ESP.
• Sur 10+, pose 2 questions.
• Sur 7-9, pose 1 question.

• Combien sont-ils ?
• De quoi ont-ils peur ?
"""
NAMES = ["Marcher sur les toits", "Pied marin", "Écouter aux portes"]


def titled(pattern, text=CHAPTER):
    return re.sub(rf"(?m)^({'|'.join(NAMES)})$", pattern, text)


def wrapped(width, text=CHAPTER):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


LAYOUTS = {
    "crlf and bom": "\ufeff" + CHAPTER.replace("\n", "\r\n"),
    "non-breaking spaces": CHAPTER.replace(" ", "\u00a0"),
    "decomposed accents": unicodedata.normalize("NFD", CHAPTER),
    "markdown": re.sub(r"• (Sur \S+),", r"- **\1** :", titled(r"### \1 ###")).replace("• ", "    * "),
    "underlined": titled(r"\1\n-----"),
    "bold": titled(r"__\1__").replace("cheminée en cheminée", "*cheminée* en _cheminée_"),
    "quoted": textwrap.indent(CHAPTER, "> ", lambda _: True),
    "wiki": titled(r"== \1 ==").replace("• ", "*").replace("guet", "[[Guet|guet]]"),
    "html": titled(r"<h2 id='x'>\1</h2>").replace("• ", "<li>").replace("É", "&Eacute;"),
    "numbered": titled(r"1. \1"),
    "run-in": titled(r"❑ \1 :").replace(" :\n\n", " : "),
    "bold run-in": titled(r"**\1.**").replace("**\n\n", "** "),
    "no blank lines": CHAPTER.replace("\n\n", "\n"),
    "all blank lines": re.sub("\n+", "\n\n", CHAPTER),
    "table": re.sub(r"• Sur (\S+), (.*)", r"| \1 | \2 |", CHAPTER),
    **{f"wrapped at {width}": wrapped(width) for width in (30, 44, 60, 72)},
    "pdf": wrapped(44, CHAPTER.replace("\n\n", "\n")),
    "hyphenated": CHAPTER.replace("endormie", "endor-\nmie").replace("patrouille", "pa\u00ad\ntrouille"),
    "page breaks": wrapped(44)
    .replace("la ville", "la\n12\nLe Port\nville")
    .replace("Pied", "\f13\nLe Port\n\nPied"),
    "contents with leaders": "Sommaire\n"
    + "".join(f"{name} ....... 12\n" for name in NAMES)
    + "\n"
    + CHAPTER,
    "contents with links": "# Moves\n" + "".join(f"- [{name}](#a)\n" for name in NAMES) + titled(r"## \1"),
    "bare contents": "Table des matières\n\n" + "\n".join(NAMES) + "\n\n" + CHAPTER,
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=list(LAYOUTS))
def test_every_layout_reads_like_the_clean_text(text):
    assert read_moves(text) == read_moves(CHAPTER)


def test_the_clean_text_gives_its_three_moves():
    roofs, sea_legs, doors = read_moves(CHAPTER)
    assert [roofs.name, sea_legs.name, doors.name] == NAMES
    assert (list(roofs.outcomes), len(roofs.outcomes["7-9"].options)) == (["10+", "7-9", "6-"], 2)
    assert str(roofs.advice).startswith("Les toits du port")
    assert str(sea_legs.trigger).endswith("chargés de caisses.")
    assert (doors.attributes, len(doors.questions)) == (("ESP",), 2)


def test_headings_and_examples_are_not_moves_and_their_text_is_kept():
    text = "# Les toits\n\nLa ville se vit d’en haut.\n\n" + titled(r"## \1").replace(
        "Les toits du port", "### Sous la pluie\n\nLes toits du port"
    )
    text += "\n### Exemple\n\nQuand tu écoutes, le MC sourit.\n\n**Ysée :** Je tends l’oreille.\n"
    roofs, _, doors = moves = read_moves(text)
    assert [move.name for move in moves] == NAMES
    assert str(roofs.advice).startswith("La ville se vit d’en haut.\n\nSous la pluie\n\nLes toits")
    assert str(doors.advice).endswith("le MC sourit.\n\nYsée : Je tends l’oreille.")


def test_the_last_entry_of_a_table_of_contents_does_not_take_the_introduction():
    reading = read("\n".join(NAMES) + "\n\nVoici ce que savent faire les monte-en-l’air.\n\n" + CHAPTER)
    assert [draft.move.name for draft in reading.drafts] == list(reading.set_aside) == NAMES
    assert reading.drafts[0].kept_as_advice.startswith("Voici ce que")


def test_an_english_page_with_no_blank_line_splits_at_its_titles():
    moves = read_moves(
        "HARBOUR MOVES\nhaggle at the docks\n"
        "When you haggle over a crate, roll + Nerve. On a 10+, hold\n"
        "3. On a 7-9, hold 1. Spend your hold while the tide is out, one\nfor one, to ask:\n"
        "• Who else wants it?\n• What is wrong with it?\nslip the moorings\n"
        "When you leave port without paying the harbourmaster, roll +\n"
        "Craft. On a hit, you are away. On a miss, the chain is up.\n"
    )
    assert [(move.name, move.attributes, list(move.outcomes)) for move in moves] == [
        ("haggle at the docks", ("NERVE",), ["10+", "7-9"]),
        ("slip the moorings", ("CRAFT",), ["10+", "7-9", "6-"]),
    ]
    assert moves[0].outcomes["10+"].text.en == "Hold 3."


def test_moves_with_no_title_are_named_after_their_trigger():
    reading = read(
        "When you **ring the bell**, roll+TEM. On a 10+, they come. On a 7-9, some do.\n\n"
        "When you douse the lamps, roll+CEL. On a 10+, dark. On a 7-9, dim."
    )
    found = [(draft.move.name, draft.titled) for draft in reading.drafts]
    assert found == [("Ring the bell", False), ("Douse the lamps", False)]


def test_moves_of_one_name_get_different_ids():
    assert [move.id for move in read_moves("Écho\n\nTu répètes.\n\n" * 2)] == ["echo", "echo--2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "aucun Move"),
        ("Il pleuvait sur le port ce soir-là.", "aucun Move"),
        (None, "Colle du texte"),
        ("é" * (MAX_BYTES // 2 + 1), "500 ko"),
        ("Roman\n\nTu lis.\n\n" + "Il pleut. " * 2_100, "« Roman » dépasse 20000"),
    ],
    ids=["blank", "prose", "not text", "too large", "passage too long"],
)
def test_what_cannot_be_read_is_refused_with_a_reason(text, message):
    with pytest.raises(RulesError, match=message):
        read_moves(text)


PIECES = [
    *CHAPTER.split("\n"),
    *(
        "\n",
        "\n\n",
        "\r",
        " ",
        "• ",
        "- ",
        "1. ",
        "# ",
        "**",
        "_",
        "|",
        " : ",
        "(SOL)",
        "(",
        "-\n",
        "___",
        "?",
    ),
    *("Sur 12+", "On a hit,", "6-", "7+", "lance ", "2d6", "+FOR", "+CEL ", "garde 2", "choisis 3", "ask 1"),
    *("+1 ou -2 à son jet", "inflige tes dommages +0d0", "Quand tu ", "Dépense 1", "idem", "Titre", "\x00"),
]
pastes = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map("".join)


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(pastes)
def test_any_text_gives_moves_that_load_and_spares_the_chapter_above_it(text):
    try:
        assert read(text).drafts
    except RulesError as refusal:
        assert "aucun Move" in refusal.text.fr
    reading = read(f"{CHAPTER}\n{text}")
    assert reading.drafts[0].move.outcomes == read_moves(CHAPTER)[0].outcomes
    mapping = dict.fromkeys(reading.unknown_attributes, ATTRIBUTES[0])
    moves = [map_attributes(reduce(accept, each.offers, each.move), mapping) for each in reading.drafts]
    assert [load_move(dump_move(move)) for move in moves] == moves
    assert len({move.id for move in moves}) == len(moves)


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.permutations(CHAPTER.split("\n")))
def test_no_sentence_is_dropped_whatever_the_order_of_the_lines(lines):
    def words(text):
        return Counter(re.findall(r"[^\W\d]{4,}", text.lower()))

    text = "Titre\n\nQuand tu veux.\n" + "\n".join(lines)
    reading = read(text)
    kept = repr([draft.move for draft in reading.drafts]).replace("\\n", " ") + " ".join(reading.set_aside)
    # A line per attribute becomes an approach, without its verb.
    assert set(words(text) - words(kept)) <= {"lance"}
