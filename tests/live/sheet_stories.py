"""A sheet's colour, liens and charges."""

from sheets.models.colours import COLOURS
from sheets.models.lien import Lien
from tests.live.stories import add_item, any_pj, card_of, count, rewrite, story, tap


@story
def a_colour(game):
    pj = any_pj(game)
    worn = game.rows(type(pj), ref=pj.ref).get().colour
    yield tap(game.player_of(pj), f"pj-{pj.ref}-colour", colour=game.pick(sorted(COLOURS.keys() - {worn})))


@story
def a_lien(game):
    pj = any_pj(game)
    name = f"Inconnu {game.rows(Lien).count()}"
    yield tap(game.player_of(pj), f"pj-{pj.ref}-lien", name=name, secret=game.pick(["", "on"]))
    lien = game.rows(Lien, name=name).get()
    yield rewrite(game, game.player_of(pj), lien, "text")
    for becomes in ("public", "secret") if lien.secret else ("secret", "public"):
        yield tap(game.player_of(pj), f"lien-{lien.ref}-{becomes}")
    removal = card_of((yield count(game.player_of(pj), lien, "present", -1)))
    yield tap(game.mc(), f"card-{removal}-undo")


@story
def charges_by_hand(game):
    pj = any_pj(game)
    item = yield from add_item(game, pj, kind="spell")
    yield tap(game.player_of(pj), f"item-{item.ref}-usage", charged="on", refills="on", move="gamberger")
    yield count(game.player_of(pj), item, "charges", -1)
    yield tap(game.mc(), f"item-{item.ref}-refill")
    yield tap(game.player_of(pj), f"item-{item.ref}-usage")
