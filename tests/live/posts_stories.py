"""Posts, replies and narration."""

from sheets.models import Page
from tests.live.stories import any_pj, card_of, on_card, rewrite, roll, story, tap


@story
def a_roll_is_told(game):
    pj, told, retold = any_pj(game), game.words(), game.words()
    card = card_of((yield roll(game, pj, "negocier", 1, 2, narration=told)))
    yield on_card(game, pj, card, "narrate", text=retold, shown=told)
    yield tap(game.mc(), f"card-{card}-narrate", text="", shown=retold)


@story
def a_conversation(game):
    pj, text = any_pj(game), game.words()
    author = game.player_of(pj)
    card = card_of((yield tap(author, "post", text=text, pj=pj.ref, to=game.pick(["table", "mc"]))))
    yield tap(author, f"card-{card}-rewrite", text=game.words(), shown=text)
    yield tap(game.mc(), "answer", card=card)
    yield tap(author, f"card-{card}-withdraw")


@story
def a_written_answer_to_the_mc(game):
    seat = game.demo.maelle
    asked = card_of((yield tap(game.mc(), "request", pjs=seat.pj.ref, secret=game.pick(["", "on"]))))
    card = card_of((yield tap(game.player_of(seat.pj), f"card-{asked}-reply", text=game.words())))
    yield tap(game.mc(), f"card-{card}-withdraw")


@story
def a_post_mentions_a_page(game):
    name = game.words()
    yield tap(game.mc(), "pages", name=name, kind="pnj")
    page = game.rows(Page, name=name).get()
    yield tap(game.mc(), "post", text=f"[[{name}|quelqu’un]] entre.", to="table")
    yield tap(game.mc(), f"page-{page.ref}-show", seats=game.demo.maelle.ref)
    yield rewrite(game, game.mc(), page, "name")
    yield tap(game.mc(), f"page-{page.ref}-take-back")
