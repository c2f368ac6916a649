"""Rolls that stand on pages of the Carnet."""

from sheets.models import Boon, Page
from sheets.models.tokens import version_of
from tests.live.stories import any_pj, card_of, on_card, rewrite, roll, story, tap


def type_on(by, card, field, value):
    return tap(by, "text", text=f"card-{card}-{field}", value=value, seen=version_of(""))


@story
def a_garde_follows_its_page(game):
    pj, name = any_pj(game), game.words()
    yield tap(game.mc(), "pages", name=name, kind="pnj")
    page = game.rows(Page, name=name).get()
    secret = game.pick([{}, {"secret": 1}])
    card = card_of((yield roll(game, pj, "lire-l-attitude", 6, 6, subject=name, **secret)))
    yield tap(game.mc(), f"page-{page.ref}-show", **game.pick([{}, {"seats": [game.demo.maelle.ref]}]))
    garde = game.rows(Boon, granted_by__ref=card).get()
    yield tap(game.player_of(pj), f"garde-{garde.ref}", question="feel")
    yield rewrite(game, game.mc(), page, "name")
    yield tap(game.mc(), f"page-{page.ref}-{game.pick(['take-back', 'remove'])}")
    yield tap(game.mc(), f"card-{card}-unfile-{page.ref}")


@story
def a_bargain_is_filed_afterwards(game):
    pj, name = any_pj(game), game.words()
    card = card_of((yield roll(game, pj, "negocier", 6, 6)))
    yield type_on(game.player_of(pj), card, "subject", name)
    yield on_card(game, pj, card, "new-page", name=name)
    yield type_on(game.player_of(pj), card, "promise", game.words())
    yield tap(game.mc(), f"card-{card}-file", name=game.words())
    yield type_on(game.mc(), card, "line", game.words())
    yield tap(game.mc(), f"card-{card}-undo")
