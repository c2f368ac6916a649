"""Other books' ways: playbooks, printed pages, fan translations, and lists that wrap with no bullets."""

import textwrap

import pytest

from rules import read_moves
from rules.reader import Whom, read
from rules.reader.evidence import Why
from tests.rules.test_reader_chapters import summary

ROLL = "Bondir\nQuand tu bondis, lance CEL.\n"
PLAYBOOK = """\
❑ Dead calm: when you stare someone down, roll+cool. On a 10+, they blink. On a 7–9, choose 1:
• they blink first
• they drop what they carry
On a miss, you take 1-harm (ap).
❑ Scarred: you get +1hard.
❑ Old debts: when you call one in, roll+hot. On a 10+, mark experience. On a 7–9, you wait."""
PAGES = """\
Franchir le gué
Quand tu traverses une rivière en crue avec tout ton char-
gement, lance 2d6+SOL. Sur 10+, tu atteins l’autre rive
sans encombre et tu gagnes 1 XP. Sur 7-9, le courant t’em-
porte un peu plus loin que prévu et tu perds

42
Chapitre 3 – Le voyage

2 PV. Sur 6-, tu coules à pic et le MC décide de ce qui t’at-
tend au fond de la rivière.
SUR LES ROUTES DU NORD 43"""
CARD = """\
Amadouer
TEM · ESP

Quand tu calmes une bête, dis comment.

TEM
À la voix
ESP
Par la ruse
10+
Elle te suit.
7–9
Donnant, donnant : tu gagnes 1 XP. Choisis-en un.
Elle mord
Elle fuit au matin
Elle a de la mémoire. Sur un échec, elle t’en veut."""
WRAPPED_LISTS = [
    "Guild\nYou belong to a guild of the lower town, which feeds you. Choose one custom of your guild:\n\n"
    "Your guild buries its own dead with honours, add Duty: Night Vigils\n"
    "Your guild keeps its ledgers in a secret script, add Duty: Careful Copying\n"
    "Old Friend\nWhen you meet a former apprentice, say what you taught them.",
    "Ring the Bell\nWhen you sound the alarm , roll+TEM. On a 10+, all is well. On a 7-9, choose one:\n\n"
    "The watch comes late.\n"
    "The rope burns your hands and you cannot hold a tool until the next time that you Make Camp.\n"
    "The thieves hear it first.",
]


def summaries(text):
    return {move.name: summary(move) for move in read_moves(text)}


def test_a_ticked_talent_after_a_result_is_a_move_of_its_own():
    assert summaries(PLAYBOOK) == {
        "Dead calm": "COOL | 10+ | 7-9 1/2 | 6- suffer 1",
        "Scarred": "",
        "Old debts": "HOT | 10+ xp 1 | 7-9",
    }
    assert read_moves(PLAYBOOK)[0].outcomes["6-"].effects[0].ignores_armour


def test_a_sentence_goes_on_over_a_page_break():
    assert summaries(PAGES) == {"Franchir le gué": "SOL | 10+ xp 1 | 7-9 pv -2 | 6-"}
    assert read(PAGES).set_aside == ("42", "Chapitre 3 – Le voyage", "SUR LES ROUTES DU NORD 43")


def test_a_card_has_its_dice_under_its_name_and_its_labels_over_their_texts():
    (move,) = read_moves(CARD)
    assert (move.name, summary(move)) == ("Amadouer", "TEM ESP | 10+ | 7-9 xp 1 1/2")
    assert {code: text.fr for code, text in move.approaches.items()} == {
        "TEM": "À la voix",
        "ESP": "Par la ruse",
    }
    assert move.advice.fr == "Elle a de la mémoire. Sur un échec, elle t’en veut."


@pytest.mark.parametrize("text", WRAPPED_LISTS)
def test_an_item_that_wraps_before_a_capital_stays_whole(text):
    text += f"\n\nStamina\nWhen you march all night, {'you go on and on, ' * 20}and you never tire."
    for width in range(50, 121):
        wrapped = "\n".join(textwrap.fill(line, width) for line in text.split("\n"))
        assert read_moves(wrapped) == read_moves(text), width


def test_a_bare_list_whose_items_do_not_all_end_on_a_stop_is_marked():
    (draft,) = read(WRAPPED_LISTS[1].replace("that you Make", "that you\nMake")).drafts
    assert [doubt.reason for doubt in draft.doubts] == [Why.LIST_EDGES.value]


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (
            "Sur un résultat supérieur ou égal à 10, tu passes. Sur un résultat compris entre 7 et 9, "
            "tu perds 1 PV. Sur un résultat inférieur à 7, tu tombes.",
            "CEL | 10+ | 7-9 pv -1 | 6-",
        ),
        (
            "Sur un 10+, les deux. Sur un 7-9, l’un ou l’autre :\n- vite\n- sans bruit",
            "CEL | 10+ 2/2 | 7-9 1/2",
        ),
    ],
)
def test_results_and_counts_may_be_spelled_out(results, expected):
    assert summaries(ROLL + results) == {"Bondir": expected}


@pytest.mark.parametrize(
    "sentence", ["Tu lui retires 3 PV.", "Tu leur prends 2 munitions.", "You heal them for 2 HP."]
)
def test_what_the_roller_does_to_another_is_not_the_rollers(sentence):
    (draft,) = read(f"{ROLL}Sur 10+ : {sentence}\nSur 7-9 : Rien.").drafts
    assert not draft.effects
    assert [offer.whom for offer in draft.offers] == [Whom.OTHER]


def test_damage_is_offered_as_suffered_only_if_it_comes_to_the_roller():
    (draft,) = read(f"{ROLL}Sur 10+, tu infliges 2 dégâts à un ami.\nSur 7-9, il t’inflige 3 dégâts.").drafts
    assert [(each.place.band, each.effect.formula) for each in draft.offers] == [("7-9", "3")]


def test_a_plain_subtitle_in_the_advice_of_a_roll_is_marked():
    text = f"{ROLL}Sur 10+, oui.\nSur 7-9, presque.\n\nLe bon moment\nTu as intérêt à attendre la nuit."
    assert [doubt.reason for doubt in read(text).drafts[1].doubts] == [Why.MAYBE_NO_TITLE.value]


def test_titles_that_share_their_line_among_others_are_marked_and_can_be_cut():
    lines = ["Second souffle. Quand tu souffles, récupère 2 PV.", "Coriace : tu as 1 d’armure."]
    text = "\n".join([f"{ROLL}Sur 10+, oui.\nSur 7-9, presque.", *lines])
    assert [doubt.sentence for doubt in read(text).drafts[0].doubts] == lines
    cut = [draft.move for draft in read(text, cuts=[4, 5]).drafts[1:]]
    assert [(move.name, move.trigger.fr) for move in cut] == [
        ("Second souffle", "Quand tu souffles, récupère 2 PV."),
        ("Coriace", "Tu as 1 d’armure."),
    ]
