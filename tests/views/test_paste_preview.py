"""Checking a paste before it is saved: marks, offered effects, boundaries, and what outlives an edit."""

import lxml.html
import pytest

from rules.book import basic_moves
from rules.moves import Effect, Kind
from sheets.actions import library
from sheets.models.library import basic_move, campaign_moves
from tests.factories import MCFactory
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of

HEAL = """\
## Recoudre

Quand tu recouds une plaie, lance ESP.
Sur 10+, ton patient récupère 4 PV.
Sur 7-9, le fil casse. Tu perds 1 PV.
Sur 6-, la plaie s’ouvre.
"""
LEAP = """\
## Bondir

Quand tu sautes, lance CEL. Sur 10+, tu passes. Sur 7-9, tu glisses.
"""
SHOOT = """\
## Tirer

Quand tu fais feu, lance CEL. Sur 10+, pan. Sur 7-9, presque.
"""


class PastePage:
    """The page as an MC uses it: each step posts the form as the last answer left it."""

    def __init__(self, mc, text):
        self.mc = mc
        self.show(mc.post("library-paste", {"pasted": text}))

    def show(self, response):
        self.text = " ".join(lxml.html.fromstring(text_of(response)).text_content().split())
        self.page, self.fields = lxml.html.fromstring(response.content.decode()), fields_of(response, "paste")

    def send(self, **changes):
        self.show(self.mc.post("library-paste", self.fields | changes))

    def toggle(self, *words):
        labels = (each for each in self.page.iter("label") if all(w in each.text_content() for w in words))
        box = next(labels).find(".//input").get("value")
        self.send(ticked=list({*self.fields.get("ticked", ())} ^ {box}))

    def correct(self, move_id, **changes):
        editor = fields_of(self.mc.post(f"library-correct-{move_id}", self.fields), "editor")
        self.show(self.mc.post(f"library-correct-{move_id}", editor | changes))
        return editor

    @property
    def names(self):
        return [each.get("aria-label") for each in self.page.iter("article")]

    def save(self):
        self.mc.post("library-paste", self.fields | {"save": ""})
        return {row.move_id: row.move for row in campaign_moves(self.mc.seat.campaign)}


@pytest.fixture
def mc(db):
    return Visitor(MCFactory())


def test_an_effect_is_shown_with_its_sentence_and_whom_it_touches(mc):
    assert "PV −1 pour le PJ qui joue le Move Tu perds 1 PV." in PastePage(mc, HEAL).text


@pytest.mark.parametrize(("taps", "effects"), [(0, ()), (1, (Effect(Kind.PV, 4),)), (2, ())])
def test_an_offered_effect_is_marked_and_saved_only_once_taken(mc, taps, effects):
    page = PastePage(mc, HEAL + LEAP)
    for _ in range(taps):
        page.toggle("Appliquer")
    assert ("1 point à vérifier" in page.text) == (not effects)
    assert page.save()["recoudre"].outcomes["10+"].effects == effects


def test_an_option_that_two_results_share_takes_its_effect_in_one_tap(mc):
    text = "## Soigner\n\nQuand tu soignes, lance ESP. Sur 10+, choisis 2. Sur 7-9, choisis 1.\n\n"
    page = PastePage(mc, text + "- Ton patient récupère 4 PV.\n- Il dort.\n- Il se tait.")
    page.toggle("Appliquer")
    outcomes = page.save()["soigner"].outcomes
    assert [outcomes[band].options[0].effects for band in ("10+", "7-9")] == [(Effect(Kind.PV, 4),)] * 2


def test_the_count_is_of_the_marks_on_the_page_and_leaves_out_skipped_moves(mc):
    page = PastePage(mc, HEAL + "## Prier\n\nQuand tu pries, lance+FOI. Sur 10+, on t’écoute.")
    assert ("3 points à vérifier" in page.text, len(page.page.xpath("//*[@data-mark]"))) == (True, 3)
    page.send(ticked="skip:prier")
    assert ("1 point à vérifier" in page.text, len(page.page.xpath("//*[@data-mark]"))) == (True, 1)


def test_a_cut_follows_its_line_as_the_text_changes_and_can_be_taken_back(mc):
    text = LEAP + "\nPied marin, dit-on.\n\nLe roulis ne te gêne jamais.\n"
    page = PastePage(mc, text)
    page.toggle("Couper ici", "Pied marin")
    page.send(pasted=HEAL + text)
    page.send(pasted=HEAL + text.replace("Pied marin, dit-on.", "Pied sûr."))
    assert [name.rstrip(".") for name in page.names] == ["Recoudre", "Bondir", "Pied sûr"]
    page.toggle("Coupé ici")
    assert page.names == ["Recoudre", "Bondir"]


def test_a_join_gives_a_move_the_results_that_a_false_title_had_taken(mc):
    text = "## Bondir\n\nQuand tu sautes, lance CEL.\n\nSur 10+, tu passes.\n\n## Au pire\n\nTout tremble.\n"
    page = PastePage(mc, text)
    page.toggle("Joindre au précédent")
    assert page.names == ["Bondir"]
    page.toggle("Joint")
    assert page.names == ["Bondir", "Au pire"]
    page.toggle("Joindre au précédent")
    assert "Tout tremble." in str(page.save()["bondir"].advice)


def test_corrections_and_ticks_outlive_a_change_of_title(mc):
    page = PastePage(mc, HEAL + LEAP)
    page.toggle("Appliquer")
    page.correct("bondir", attributes=["SOL"])
    for title in ("", "## S", "## Sauter"):
        page.send(pasted=HEAL.replace("Recoudre", "Suturer") + "\n" + LEAP.replace("## Bondir", title))
    moves = page.save()
    assert (moves["sauter"].name, moves["sauter"].attributes) == ("Sauter", ("SOL",))
    assert moves["suturer"].outcomes["10+"].effects == (Effect(Kind.PV, 4),)


def test_a_correction_can_be_set_aside(mc):
    page = PastePage(mc, LEAP)
    page.correct("bondir", attributes=["SOL"])
    page.toggle("Revenir au texte collé")
    assert page.save()["bondir"].attributes == ("CEL",)


@pytest.mark.slow
@pytest.mark.parametrize("basic", basic_moves(), ids=lambda move: move.id)
def test_correcting_a_basic_move_s_namesake_offers_only_its_words(mc, basic):
    page = PastePage(mc, SHOOT.replace("Tirer", basic.name))
    (article,) = page.page.iter("article")
    editor = page.correct(article.get("id").removeprefix("draft-"), trigger="Quand tu oses.")
    assert "attributes" not in editor
    (move,) = page.save().values()
    assert (move.id, str(move.trigger), move.attributes) == (basic.id, "Quand tu oses.", basic.attributes)


def test_a_namesake_with_corrected_mechanics_stays_a_move_apart(mc):
    page = PastePage(mc, SHOOT)
    page.toggle("En faire un Move à part")
    page.correct("tirer", attributes=["RIC"])
    page.send(ticked=[])
    assert {name: move.attributes for name, move in page.save().items()} == {"tirer-2": ("RIC",)}


def test_pasting_again_leaves_reworded_and_renamed_moves_alone(mc):
    page = PastePage(mc, SHOOT + LEAP)
    page.correct("tirer", trigger="Quand tu vises.")
    page.correct("bondir", name="Sauter")
    first = page.save()
    again = PastePage(mc, SHOOT + LEAP)
    assert ("déjà reformulé" in again.text, "sous un autre nom" in again.text) == (True, True)
    assert again.save() == first
    again.toggle("Remplacer quand même")
    assert str(again.save()["tirer"].trigger) == "Quand tu fais feu, lance CEL."


def test_pasting_leaves_a_hidden_move_hidden(mc):
    library.hide_move(mc.seat, "hide", move="tirer", hidden=True)
    page = PastePage(mc, SHOOT + LEAP)
    assert "Tu as masqué ce Move" in page.text
    assert page.save()["tirer"] == basic_move("tirer")
    assert [row.move_id for row in campaign_moves(mc.seat.campaign) if row.hidden] == ["tirer"]


@pytest.mark.parametrize("value", ["", ":", "cut:", "cut:²-a-b", "join:99-a-b", "take:bondir", "a:b:c"])
def test_a_decision_about_nothing_changes_nothing(mc, value):
    page = PastePage(mc, LEAP)
    page.send(ticked=value, origin=value)
    assert list(page.save()) == ["bondir"]
