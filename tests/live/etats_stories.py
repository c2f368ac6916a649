"""États, charges, free rolls, and the Moves that act on their roller."""

from rules.move_data import load_move
from sheets.actions import library
from sheets.models import Etat, Item
from tests.live.stories import add_item, any_pj, card_of, count, on_card, roll, story, submit, tap

_EFFECTS = [
    {"kind": "give-etat", "etat": "Fiévreux −1 ESP"},
    {"kind": "lift-etat", "etat": "Trempé"},
    {"kind": "suffer", "formula": "1d2"},
]
FEVER = load_move({"id": "fievre", "name": "Fièvre", "attributes": ["ESP"], "effects": _EFFECTS})


@story
def etats_come_and_go(game):
    pj, name = any_pj(game), game.words()
    added = card_of(
        (yield tap(game.player_of(pj), f"pj-{pj.ref}-etat", line=f"{name} -1 TEM, fin de session"))
    )
    etat = game.rows(Etat, name=name).get()
    yield roll(game, pj, "negocier", 4, 4)
    yield count(game.mc(), etat, "present", -1)
    yield tap(game.mc(), f"pj-{any_pj(game).ref}-etat", like=etat.ref)
    yield tap(game.mc(), f"card-{added}-undo")


@story
def a_spell_runs_out(game):
    pj = any_pj(game)
    spell = yield from add_item(game, pj, kind="spell", charges=2, charges_max=2, refills="on")
    first = card_of((yield roll(game, pj, "gamberger", 5, 5, gear=spell.ref)))
    for _use in range(2):
        yield tap(game.player_of(pj), f"item-{spell.ref}-use")
    yield tap(game.mc(), f"card-{first}-undo")
    assert game.rows(Item, ref=spell.ref).get().charges == 0


@story
def a_fever(game):
    pj = any_pj(game)
    library.add_moves(game.demo.mc, None, moves=[FEVER])
    yield tap(game.player_of(pj), f"pj-{pj.ref}-etat", line="trempé")
    card = card_of((yield roll(game, pj, "fievre", 5, 5)))
    yield on_card(game, pj, card, "own-harm")
    yield tap(game.mc(), f"card-{card}-undo")


@story
def dice_of_all_kinds(game):
    pj = any_pj(game)
    yield tap(
        game.player_of(pj), f"pj-{pj.ref}-free-roll", formula="1d20 pour voir", secret=game.pick(["", "on"])
    )
    asked = card_of((yield tap(game.mc(), "request", pjs=pj.ref, move="damage", of_two="worst")))
    yield roll(game, pj, "damage", 2, 5, request=asked)
    yield tap(game.mc(), "harm", pjs=pj.ref, formula="1d2 de chute", of_two="best", marqueurs="perforant 1")


@story
def marqueurs_that_act(game):
    yield from add_item(game, any_pj(game), kind="melee", marqueurs="perforant 2")
    yield submit(game.mc(), "library-marqueurs-off")
    yield submit(game.mc(), "library-marqueurs-on")
