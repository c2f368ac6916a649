"""A player's page that has the name of one of the MC's."""

from sheets.models import Page
from tests.live.stories import story, tap


@story
def twin_pages_are_merged(game):
    name, corvin = game.words(), game.demo.corvin
    yield tap(game.mc(), "pages", name=name, kind="pnj")
    yield tap(corvin, "pages", name=name)
    mine, theirs = game.rows(Page, name=name)
    yield tap(corvin, f"page-{theirs.ref}-theory", text=game.words())
    yield tap(corvin, f"page-{theirs.ref}-show", **game.pick([{}, {"seats": [game.demo.odo.ref]}]))
    yield tap(game.mc(), f"page-{theirs.ref}-merge", into=mine.ref)
