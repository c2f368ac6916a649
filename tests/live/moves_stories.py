"""Who has which Moves, in which order, and a rôle's starting gear."""

from sheets.models import Archetype, CampaignMove
from tests.live.stories import any_pj, card_of, form_at, on_card, rewrite, roll, story, submit, tap


@story
def arranged_moves(game):
    pj = any_pj(game)
    first = game.pick(["acheter", "reveler", "negocier"])
    yield tap(game.player_of(pj), f"pj-{pj.ref}-arrange", moves=f"{first} tirer")
    yield tap(game.mc(), f"pj-{pj.ref}-arrange", moves="")


@story
def a_shared_move_on_request(game):
    pj = any_pj(game)
    text = f"Pister {game.steps} (ESP)\nQuand tu pistes, lance ESP.\nSur 10+, tu sais.\nSur 7-9, tu doutes."
    owners = [f"archetype-{game.rows(Archetype).first().ref}", f"pj-{pj.ref}"]
    yield submit(game.mc(), "library-paste", pasted=text, save=1, scope=owners, on_request="on")
    move = game.rows(CampaignMove, move_id__startswith="pister").last().move_id
    yield tap(game.mc(), "request", pjs=pj.ref, move=move)
    yield roll(game, pj, move)
    yield submit(
        game.mc(), f"library-move-{move}", **form_at(game, f"library-move-{move}") | {"on_request": ""}
    )
    yield submit(game.mc(), f"library-delete-{move}")


@story
def a_late_roles_gear(game):
    name, pj = game.words(), any_pj(game)
    yield submit(game.mc(), "library-archetypes", kind="peuple", name=name)
    ref = game.rows(Archetype, name=name).get().ref
    gear = {"gear": "g1", "gear_g1-name": game.words(), "gear_g1-kind": "melee"}
    yield submit(game.mc(), f"library-archetype-{ref}", **form_at(game, f"library-archetype-{ref}") | gear)
    yield rewrite(game, game.player_of(pj), pj, "peuple", name)
    if game.pick([True, False]):
        taken = card_of((yield tap(game.player_of(pj), f"pj-{pj.ref}-outfit-{ref}-take")))
        yield on_card(game, pj, taken, "undo")
    else:
        yield tap(game.player_of(pj), f"pj-{pj.ref}-outfit-{ref}-decline")
    yield submit(game.mc(), f"library-archetype-{ref}-delete")
