"""Chapters in five styles: a browser's plain text, a printed book, Markdown, a playbook and a wiki."""

import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import read_moves
from rules.reader import read

CHAPTERS = {
    path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).with_name("chapters").iterdir())
}
# By Move: its attributes, then for each result its effects and "picks/options".
EXPECTED = {
    "abbaye": {
        "VEILLER UN MALADE": "SAG | 10+ xp 1 | 7-9 give-etat Épuisé −1 | 6-",
        "COPIER UN MANUSCRIT": "DEX | 10+ 2/3 | 7-9 1/3",
        "VŒU DE SILENCE": "",
        "SONNER LE TOCSIN": "FOR | 10+ | 7-9",
    },
    "caravan": {
        "Read the Dunes": "WITS | 10+ questions 2 bonus 1 | 7-9 questions 1 bonus 1 | 3 questions",
        "Drive the Camels": "GRIT | 10+ | 7-9 1/3 pv -2",
        "Salt Born": "",
        "Long Sight": "",
        "Tea with Strangers": "HEART | 10+ garde 3 | 7-9 garde 1 | 3 questions",
        "Who Goes There?": "GRIT | 10+ xp 1 | 7-9 | 6- suffer 1d6",
    },
    "foire": {
        "Boniment": "TEM | 10+ garde 3 | 7-9 garde 1 | 3 questions",
        "Enfant de la balle": "",
        "Lanceur de couteaux": "CEL | 10+ damage extra-damage 1d4 | 7-9 damage munition -1 | 6-",
        "Tirer les cartes": "DES | 10+ destin 1 | 7-9 | 6- next -1",
    },
    "marais": {
        "Passer à gué": "SOL | 10+ | 7-9 pv -1 | 6-",
        "Suivre les feux follets": "ESP | 10+ questions 2 | 7-9 questions 1 | 3 questions",
        "Peau de grenouille": "no-roll lift-etat Fiévreux",
    },
    "orbit": {
        "Patch the Hull": "TECH | 10+ | 7-9 1/3 charge -2 | 6-",
        "Old Hand": "",
        "Boarding Action": "STEEL | 12+ damage | 10+ damage | 7-9 damage suffer 2",
        "Call In a Favour": "CHARM TECH | 10+ | 7-9",
    },
}


def summary(move):
    def named(effects):
        return [f"{each.kind} {each.amount or each.formula or each.etat}".strip() for each in effects]

    parts = [" ".join(move.attributes)]
    for band, outcome in move.outcomes.items():
        choice = [f"{outcome.pick}/{len(outcome.options)}"] if outcome.options else []
        chosen = named(effect for option in outcome.options for effect in option.effects)
        parts.append(" ".join([band, *named(outcome.effects), *choice, *chosen]))
    parts.append(f"{len(move.questions)} questions" if move.questions else "")
    return " | ".join(filter(None, parts))


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_gives_its_moves(name):
    assert {move.name: summary(move) for move in read_moves(CHAPTERS[name])} == EXPECTED[name]


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(CHAPTERS)), st.integers(50, 120))
def test_a_chapter_wrapped_at_any_width_gives_the_same_moves(name, width):
    wrapped = "\n".join(textwrap.fill(line, width) for line in CHAPTERS[name].split("\n"))
    assert read_moves(wrapped) == read_moves(CHAPTERS[name])


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_move_pasted_alone_from_its_lines_reads_the_same(name):
    lines = CHAPTERS[name].split("\n")
    for draft in read(CHAPTERS[name]).drafts:
        (alone,) = read_moves("\n".join(lines[number] for number in draft.lines))
        assert (alone.name, summary(alone)) == (draft.move.name, EXPECTED[name][draft.move.name])
