"""What is hidden again leaves a summary that was made from the draft."""

import pytest
from django.utils import translation

from rules.adversaries import read_adversaries
from sheets.actions import posts, prep, scenes
from sheets.actions.chronique import write_chapter
from sheets.models import Adversary, Chapter, Clock, Scene
from sheets.models.recap import recap_of
from sheets.models.table import Table
from sheets.models.tokens import version_of
from tests import carnet
from tests.actions.game import Game, card_of, now
from tests.visitor import Visitor, text_of

WARNING = "Un résumé nomme encore"


@pytest.fixture
def game(db):
    return Game()


def reveal(game, *names):
    for name in names:
        prep.add_adversaries(game.mc, None, lines=read_adversaries(name))
        prep.reveal(game.mc, None, model=Adversary, ref=Adversary.objects.latest("ref").ref, revealed=True)


def hide(seat, name, model=Adversary):
    row = model.objects.filter(name__startswith=name).earliest("ref")
    prep.reveal(seat, None, model=model, ref=row.ref, revealed=False)


def save(seat, session=1, words=None):
    words = words or recap_of(Table(now(seat.campaign)), None, session).draft()
    write_chapter(seat, None, session=session, field="summary", value=words, seen=version_of(""))


def summary(session=1):
    return Chapter.objects.get(session=session).summary


@pytest.mark.parametrize(("language", "left"), [("fr", "Docker et Molosse."), ("en", "Docker and Molosse.")])
def test_a_hidden_foe_leaves_its_list_even_if_others_came_since(game, language, left):
    reveal(game, "Docker", "Matelot ×4", "Molosse")
    with translation.override(language):
        save(game.mc)
    reveal(game, "Rat")
    hide(game.mc, "Matelot")
    assert summary().endswith(f" {left}")
    assert "Matelot" not in text_of(Visitor(game.ysee.seat).get("recap-1"))
    assert WARNING not in text_of(Visitor(game.mc).get("history"))


def test_namesakes_are_counted_again(game):
    reveal(game, "Sbire 1", "Sbire 2", "Sbire 3")
    save(game.mc)
    hide(game.mc, "Sbire 2")
    assert summary() == "- Entrée en scène : Sbire ×2."


def test_a_hidden_clock_takes_its_line_away(demo):
    save(demo.mc, 2)
    assert "Le guet arrive" in summary(2)
    hide(demo.mc, "Le guet arrive", Clock)
    assert "Le temps presse" not in summary(2)
    assert "Docker et Molosse" in summary(2)


def test_a_page_that_is_taken_back_and_an_undone_scene_leave(game):
    host = Visitor(game.mc)
    pages = [carnet.new_page(host, name) for name in ("Sel, poivre et *miel*", "La lettre")]
    for page in pages:
        host.tap(f"page-{page.ref}-show")
    scenes.add_scene(game.mc, None, name="Le quai")
    scene = card_of(scenes.bring_on(game.mc, None, scene=Scene.objects.get().ref))
    save(game.mc)
    host.tap(f"page-{pages[0].ref}-take-back")
    host.tap(f"card-{scene.ref}-undo")
    assert summary() == "- Montré à la table : La lettre."


@pytest.mark.parametrize("words", ["- Entrée en scène : Matelot ×4, ivres.", "Quatre matelots surgissent."])
def test_reworded_lines_stay_and_only_the_mc_is_told(game, words):
    reveal(game, "Matelot ×4")
    save(game.mc, words=words)
    hide(game.mc, "Matelot")
    assert summary() == words
    assert f"{WARNING} Matelot ×4" in text_of(Visitor(game.mc).get("history"))
    assert WARNING not in text_of(Visitor(game.ysee.seat).get("history"))


def test_withdrawn_words_leave_no_empty_quotation(game):
    said = card_of(posts.post(game.corvin.seat, None, pj=game.corvin.ref, text="Oups"))
    rolled = game.roll(game.ysee, "negocier", 1, 2, narration="Je mens.")
    save(game.mc)
    game.do(posts.withdraw_post, said)
    game.do(posts.narrate, rolled, text="", seen=version_of("Je mens."))
    assert summary().splitlines()[0] == "- Ysée · Négocier : échec."
