"""Pages of the Carnet, with the cards that they leave."""

from sheets.models import Page, Theory
from sheets.models.tokens import version_of
from tests.carnet import picture_file
from tests.live.stories import rewrite, story, tap


@story
def a_page_is_shown_and_taken_back(game):
    name, maelle = game.words(), game.demo.maelle
    yield tap(game.mc(), "pages", name=name, kind="pnj")
    page = game.rows(Page, name=name).get()
    p, text = f"page-{page.ref}", f"- [ ] Voir [[{game.words()}]]"
    yield tap(game.mc(), "text", text=f"{p}-text", value=text, seen=version_of(""))
    yield tap(game.mc(), f"{p}-mentions")
    yield tap(game.mc(), f"{p}-show", **game.pick([{}, {"seats": [maelle.ref, game.demo.odo.ref]}]))
    yield tap(game.mc(), f"import-picture-{page.ref}", image=picture_file())
    yield tap(game.mc(), f"{p}-tick", field="text", line=0, seen=version_of(text), on=1)
    yield rewrite(game, game.mc(), page, "name")
    yield tap(maelle, f"{p}-theory", text=game.words())
    yield tap(maelle, f"theory-{game.rows(Theory).last().ref}-remove")
    yield tap(game.mc(), f"{p}-take-back")


@story
def a_player_shares_a_page(game):
    name, corvin = game.words(), game.demo.corvin
    yield tap(corvin, "pages", name=name)
    p = f"page-{game.rows(Page, name=name).get().ref}"
    yield tap(corvin, f"{p}-kind", kind="indice")
    yield tap(corvin, f"{p}-show")
    yield tap(corvin, f"{p}-remove")
    yield tap(corvin, f"{p}-restore")
