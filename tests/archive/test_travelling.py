"""All that a PJ or a pack takes to another campaign, or to paper."""

import json
from dataclasses import replace

import pytest

from rules import read_moves
from sheets.actions import library
from sheets.actions.library import Scope
from sheets.archive.export import export_campaign, export_pack, export_pj
from sheets.archive.faults import BadFile
from sheets.models import Archetype, CampaignMove, Etat, Marqueur
from sheets.models.lien import Lien
from sheets.models.table import Table
from tests.actions.game import Game, now
from tests.archive.files import add, bring, put, refusal, written
from tests.factories import ArchetypeFactory, ItemFactory, MarqueurFactory, MCFactory, PJFactory, SeatFactory
from tests.visitor import Visitor, text_of


def exported(seat, export=export_campaign, *arguments):
    return json.loads(written(export, seat, *arguments))


def write_move(mc, name, **scope):
    (move,) = read_moves(f"{name} (ESP)\nQuand tu tentes {name}, lance ESP.\nSur 10+, tu réussis.")
    library.add_moves(mc, None, moves=[replace(move, ether=True)], scope=Scope(**scope))


def own_moves(pj, **asked):
    return [move.name for move in Table(now(pj.campaign)).moves(pj, **asked)[14:]]


@pytest.fixture
def game(db):
    """Ysée is an Arcaniste, whose Move the Sourciers share. Her wand carries one of Corvin's."""
    game = Game()
    campaign, ysee = game.campaign, game.ysee
    wand = {"name": "Baguette", "move": "foudre"}
    arcanist = ArchetypeFactory(campaign=campaign, name="Arcaniste", drawbacks="Trop curieuse.")
    dowser = ArchetypeFactory(campaign=campaign, name="Sourcier", gear=[wand | {"move": "brume"}, wand])
    write_move(game.mc, "Brume", shared_with=(arcanist.ref, dowser.ref, game.maelle.ref))
    write_move(game.mc, "Foudre", pj=game.corvin.ref)
    write_move(game.mc, "Transe", archetype=arcanist.ref, on_request=True)
    ysee.role, ysee.drawbacks, ysee.move_order = "Arcaniste", "Myope.", ["brume", "reveler"]
    ysee.save()
    ItemFactory(pj=ysee, description="En noyer.", charges=2, charges_max=3, refills=True, **wand)
    rows = {"campaign": campaign, "pj": ysee}
    Etat.objects.create(ref=9001, name="Éblouie", modifier=-1, covers="SOL brume", scope="SOL, Brume", **rows)
    Etat.objects.create(ref=9002, name="Trempée", present=0, **rows)
    Lien.objects.create(
        ref=9003, other=game.corvin, name="Le Borgne", text="me doit tout.", secret=True, **rows
    )
    return game


def test_a_pj_brings_all_that_it_had_and_changes_nothing_for_the_others(game):
    other = PJFactory(role="Arcaniste")
    host = MCFactory(campaign=other.campaign)
    for name in ("Brume", "Foudre"):
        write_move(host, name, pj=other.ref)
    file = exported(game.ysee.seat, export_pj, game.ysee.ref)
    ysee = now(add(SeatFactory(campaign=other.campaign), file).pj)

    assert (own_moves(ysee), own_moves(ysee, asked=True)) == (["Brume"], ["Brume", "Foudre"])
    assert (own_moves(other), Archetype.objects.filter(campaign=other.campaign).count()) == (
        ["Brume", "Foudre"],
        0,
    )
    assert (ysee.drawbacks, ysee.move_order) == ("Myope.\n\nTrop curieuse.", ["brume-2", "reveler"])
    wand = ysee.items.last()
    assert (wand.description, wand.charges, wand.charges_max, wand.refills) == ("En noyer.", 2, 3, True)
    assert wand.move == "foudre-2"
    assert list(ysee.etats.values_list("name", "modifier", "covers")) == [("Éblouie", -1, "SOL brume-2")]
    assert list(ysee.lien_set.values_list("name", "text", "secret")) == [("Corvin", "me doit tout.", True)]


def test_only_the_mcs_export_has_a_move_that_waits_for_their_request(game):
    files = [exported(seat, export_pj, game.ysee.ref) for seat in (game.ysee.seat, game.mc)]
    assert ["Transe" in str(file) for file in files] == [False, True]
    ysee = add(MCFactory(), files[1]).pj
    assert "Transe" in set(own_moves(ysee, asked=True)) - set(own_moves(ysee))


def test_a_pj_does_not_double_what_its_role_gives_in_the_next_campaign(game):
    twin = add(game.mc, exported(game.mc, export_pj, game.ysee.ref)).pj
    assert (own_moves(twin), twin.drawbacks) == (["Brume"], "Myope.")
    assert [row.move.name for row in twin.moves.all()] == ["Foudre"]


def test_a_roles_drawbacks_go_to_the_notes_of_a_sheet_that_is_full(game):
    file = put(exported(game.mc, export_pj, game.ysee.ref), ["pj", "drawbacks"], "x" * 2_000)
    assert add(MCFactory(), file).pj.notes == "Trop curieuse."
    with pytest.raises(BadFile, match="raccourcis ses notes"):
        add(MCFactory(), put(file, ["pj", "notes"], "x" * 20_000))


def test_a_pack_keeps_owners_requests_hidden_moves_and_what_marqueurs_do(game):
    library.hide_move(game.mc, None, move="acheter", hidden=True)
    MarqueurFactory(campaign=game.campaign, name="barbelé", pierces=2, damage=1)
    pack, host = exported(game.mc, export_pack), MCFactory()
    write_move(host, "Brume")
    assert "Acheter (masqué)" in add(host, pack).added

    rows = {row.move_id: row for row in Table(now(host.campaign)).library}
    assert (rows["acheter"].hidden, rows["acheter"].reworded, rows["transe"].on_request) == (
        True,
        False,
        True,
    )
    assert [each.name for each in rows["brume-2"].archetypes] == ["Arcaniste", "Sourcier"]
    assert [item["move"] for item in rows["brume-2"].archetypes[1].gear] == ["brume-2", ""]
    assert Marqueur.objects.filter(campaign=host.campaign, pierces=2, damage=1).count() == 1
    assert add(host, pack).added == []
    with pytest.raises(BadFile, match="pas un Move de base"):
        add(host, put(pack, ["basic_moves", 0, "id"], "voler"))


def test_a_campaign_keeps_its_shared_moves_and_refuses_an_owner_that_is_no_one(game):
    file = exported(game.mc)
    twin = bring(file).campaign
    assert own_moves(twin.pj_set.get(name="Maëlle")) == ["Brume"]
    assert CampaignMove.objects.filter(campaign=twin, on_request=True).count() == 1
    assert "moves.1.shared_with" in refusal(put(file, ["moves", 0, "shared_with"], [game.rapier.ref]))


def test_a_printed_sheet_is_complete_and_starts_with_the_pjs_own_moves(game):
    page = " ".join(text_of(Visitor(game.ysee.seat).get(f"print-{game.ysee.ref}")).split())
    shown = ("Trop curieuse.", "Myope.", "En noyer.", "2 / 3", "Éblouie", "me doit tout.", "tu tentes Foudre")
    assert [words for words in shown if words not in page] == []
    assert [words for words in ("Trempée", "Transe") if words in page] == []
    listed = page[page.index("own-moves") :]
    assert listed.index("Brume") < listed.index("Révéler") < listed.index("Sortir la lame")


def test_the_printed_moves_say_whose_they_are_and_what_ether_does(game):
    page = text_of(Visitor(game.mc).get("print-moves"))
    for words in ("Arcaniste, Sourcier, Maëlle", "quand le MC le demande", "un échec est aggravé"):
        assert words in page
