"""Who is offered which Move, in which order, and the gear of a rôle that is picked late."""

import re

import pytest

from sheets.actions import archetypes, pjs
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import PJ, CampaignMove, Card
from sheets.models.tokens import version_of
from tests.actions.game import Game, now
from tests.factories import ArchetypeFactory
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of

FEINT = "Feinte (CEL)\nQuand tu feintes, lance CEL.\nSur 10+, tu passes.\nSur 7-9, de justesse."


@pytest.fixture
def game(db):
    return Game()


def tiles(pj):
    """The Moves of the grid, and those that are folded away."""
    grid, _fold, folded = text_of(Visitor(pj.seat).get()).partition('id="further-moves"')
    return [re.findall(r'id="tile-([\w-]+)"', each) for each in (grid, folded)]


def who_has(game, move):
    return [pj.name for pj in (game.maelle, game.corvin, game.ysee) if move in tiles(pj)[0]]


def give_role(pj, role):
    row = now(pj)
    Visitor(pj.seat).tap("text", text=f"pj-{pj.ref}-role", value=role, seen=version_of(row.role))


def paste(game, **fields):
    assert Visitor(game.mc).post("library-paste", {"pasted": FEINT, "save": 1, **fields}).status_code == 302


def test_dernier_soupir_is_folded_away_and_fin_de_session_has_no_tile(game):
    grid, folded = tiles(game.maelle)
    assert folded == ["dernier-soupir"]
    assert not {"dernier-soupir", "fin-de-session"} & set(grid)


def test_an_order_is_one_pjs_and_a_new_move_goes_last(game):
    usual = tiles(game.corvin)[0]
    Visitor(game.corvin.seat).tap(f"pj-{game.corvin.ref}-arrange", moves="acheter nowhere tirer acheter")
    assert now(game.corvin).move_order == ["acheter", "tirer"]
    assert tiles(game.maelle)[0] == usual
    paste(game)
    grid = tiles(game.corvin)[0]
    assert grid[:3] == ["acheter", "tirer", "sortir-la-lame"]
    assert grid.index("feinte") == 12
    Visitor(game.mc).tap(f"pj-{game.corvin.ref}-arrange", moves="")
    assert tiles(game.corvin)[0] == tiles(game.maelle)[0]
    with pytest.raises(NotYours):
        pjs.arrange_moves(game.maelle.seat, None, pj=game.corvin.ref, moves=["tirer"])


def test_a_move_belongs_to_several_roles_and_pjs_and_outlives_all_but_the_last(game):
    duellist, rogue = (ArchetypeFactory(campaign=game.campaign, name=name) for name in ("Duelliste", "Voyou"))
    give_role(game.maelle, "duelliste")
    give_role(game.corvin, "VOYOU")
    ticked = [f"archetype-{duellist.ref}", f"archetype-{rogue.ref}", f"pj-{game.ysee.ref}"]
    paste(game, scope=ticked)
    assert who_has(game, "feinte") == ["Maëlle", "Corvin", "Ysée"]
    host = Visitor(game.mc)
    fields = fields_of(host.get("library-move-feinte"), "editor")
    assert fields["scope"] == ticked
    assert "Feinte" in text_of(host.get(f"library-archetype-{rogue.ref}"))

    host.post("library-move-feinte", fields | {"scope": ticked[:2]})
    assert who_has(game, "feinte") == ["Maëlle", "Corvin"]
    archetypes.delete_archetype(game.mc, None, archetype=duellist.ref)
    assert who_has(game, "feinte") == ["Corvin"]
    archetypes.delete_archetype(game.mc, None, archetype=rogue.ref)
    assert (who_has(game, "feinte"), CampaignMove.objects.get().hidden) == ([], True)


def test_a_move_on_request_reaches_a_player_only_when_the_mc_asks(game):
    paste(game, on_request="on")
    player = Visitor(game.maelle.seat)
    pages = ("", "print-moves", f"print-{game.maelle.ref}", f"pj-{game.maelle.ref}-order")
    assert [page for page in pages if "Feinte" in text_of(player.get(page))] == []
    with pytest.raises(Refusal, match="pas ce Move"):
        game.roll(game.maelle, "feinte", 5, 5)
    Visitor(game.mc).tap("request", pjs=game.maelle.ref, move="feinte")
    assert "Feinte" in text_of(player.get())
    assert game.roll(game.maelle, "feinte", 5, 5).band == "10+"
    with pytest.raises(Refusal, match="pas ce Move"):
        game.roll(game.maelle, "feinte", 5, 5)


def test_only_the_mc_puts_a_move_on_request_on_an_item_which_then_rolls_it(game):
    paste(game, on_request="on")
    seats, path = (game.maelle.seat, game.mc), f"pj-{game.maelle.ref}-item"
    answers = [Visitor(seat).tap(path, name="Cape", kind="thing", move="feinte") for seat in seats]
    assert [each.status_code for each in answers] == [422, 200]
    cape = game.maelle.items.get(name="Cape")
    assert game.roll(game.maelle, "feinte", 5, 5, gear=cape).band == "10+"


def test_a_basic_move_can_wait_for_the_mcs_request_and_come_back(game):
    host = Visitor(game.mc)
    fields = fields_of(host.get("library-move-acheter"), "editor")
    host.post("library-move-acheter", fields | {"on_request": "on"})
    assert (who_has(game, "acheter"), CampaignMove.objects.get().reworded) == ([], False)
    assert 'id="ask-move-acheter"' in text_of(host.get())
    host.post("library-move-acheter", fields | {"key": "again"})
    assert (len(who_has(game, "acheter")), CampaignMove.objects.count()) == (3, 0)


@pytest.fixture
def rogue(game):
    gear = [{"name": "pistolet", "kind": "firearm"}, {"name": "Corde", "quantity": 2}, {"name": "Dague"}]
    return ArchetypeFactory(campaign=game.campaign, name="Voyou", gear=gear)


def carried(pj):
    return [(item.name, item.quantity) for item in pj.items.filter(present=1)]


def test_a_late_role_offers_the_gear_that_is_missing_once_on_one_card(game, rogue):
    player, take = Visitor(game.corvin.seat), f"pj-{game.corvin.ref}-outfit-{rogue.ref}-take"
    assert player.tap(take).status_code == 422
    give_role(game.corvin, "Voyou")
    assert "Tout prendre" in text_of(player.get())
    assert [player.tap(take).status_code for _ in range(2)] == [200, 422]
    assert carried(game.corvin) == [("Pistolet", 1), ("Corde", 2), ("Dague", 1)]
    game.undo(Card.objects.last())
    assert carried(game.corvin) == [("Pistolet", 1)]


def test_gear_that_was_turned_down_or_given_at_creation_is_not_offered(game, rogue):
    give_role(game.corvin, "Voyou")
    player = Visitor(game.corvin.seat)
    player.tap(f"pj-{game.corvin.ref}-outfit-{rogue.ref}-decline")
    assert carried(game.corvin) == [("Pistolet", 1)]
    assert "Tout prendre" not in text_of(player.get())

    pjs.create_pj(game.corvin.seat, None, name="Nox", attributes={}, role="voyou")
    nox = PJ.objects.get(name="Nox")
    game.change(nox.items.get(name="Dague"), "present", -1)
    assert "Tout prendre" not in text_of(player.get(f"pj-{nox.ref}"))
