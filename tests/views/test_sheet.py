"""A sheet's colour, liens and gear, as its player, the others and the MC meet them."""

import pytest

from sheets.archive.export import export_campaign
from sheets.models import PJ, Archetype, Card, Item
from sheets.models.lien import Lien
from sheets.models.tokens import version_of
from tests.actions.game import Game, now
from tests.archive.files import bring, raw, written
from tests.factories import ItemFactory
from tests.live.simulated_screen import SimulatedScreen
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


def write_lien(pj, by=None, **fields):
    return Visitor(by or pj.seat).tap(f"pj-{pj.ref}-lien", **fields)


def page_of(seat):
    return text_of(Visitor(seat).get(follow=True))


def targets_of(pj):
    return text_of(Visitor(pj.seat).get("part-panel-targets", headers={"Tablee-Screen": f"pj-{pj.ref}"}))


def last_card():
    return Card.objects.order_by("ref").last()


def test_new_pjs_get_colours_that_differ(game):
    for name in "ABCDEFGHIJ":
        Visitor(game.maelle.seat).post("new-pj", {"name": name})
    assert len({pj.colour for pj in PJ.objects.filter(name__in="ABCDEFGHIJ")}) == 10


def test_a_colour_follows_its_pj_onto_earlier_cards(game):
    game.roll(game.maelle, "gamberger", 3, 3)
    since = now(game.campaign).last_entry
    Visitor(game.maelle.seat).tap(f"pj-{game.maelle.ref}-colour", colour="teal")
    news = text_of(Visitor(game.corvin.seat).updates(since))
    assert 'data-colour="teal"' in news.partition("<article")[2].partition(">")[0]


def test_an_unknown_colour_is_refused(game):
    assert Visitor(game.maelle.seat).tap(f"pj-{game.maelle.ref}-colour", colour="#f00").status_code == 422
    assert now(game.maelle).colour == game.maelle.colour


def test_a_lien_is_read_by_the_table_and_stands_beside_its_target(game):
    write_lien(game.maelle, other=game.corvin.ref, text="me doit une revanche.")
    for seat in (game.maelle.seat, game.ysee.seat, game.mc):
        assert "me doit une revanche." in page_of(seat)
    targets = targets_of(game.maelle)
    assert "me doit une revanche." in targets
    assert "aucun lien avec Corvin" not in targets
    assert "aucun lien avec Ysée" in targets


def test_a_secret_lien_is_between_its_player_and_the_mc(game):
    write_lien(game.maelle, other=game.corvin.ref, text="a tué mon frère.", secret="on")
    write_lien(game.maelle, name="La comtesse", text="me paie.", secret="on")
    sheet = Visitor(game.corvin.seat).get(
        f"part-member-{game.maelle.ref}-sheet", headers={"Tablee-Screen": f"pj-{game.corvin.ref}"}
    )
    assert sheet.status_code == 200
    seen = page_of(game.corvin.seat) + text_of(sheet) + text_of(Visitor(game.corvin.seat).get("history"))
    for words in ("a tué mon frère.", "La comtesse"):
        assert words not in seen
        assert words in page_of(game.maelle.seat)
        assert words in page_of(game.mc)


def test_a_lien_becomes_secret_with_its_card_and_public_again(game):
    write_lien(game.maelle, name="Ysée", text="a tué mon frère.")
    lien, card = Lien.objects.get(), Card.objects.get()
    watching = SimulatedScreen("another player", Visitor(game.corvin.seat))
    Visitor(game.mc).tap(f"lien-{lien.ref}-secret")
    watching.catch_up()
    assert not watching.document.cards()[card.ref].text_content().strip()
    assert "a tué mon frère." not in page_of(game.corvin.seat)
    assert [now(card).visible_to(pj.seat) for pj in (game.maelle, game.corvin)] == [True, False]
    Visitor(game.maelle.seat).tap(f"lien-{lien.ref}-public")
    assert "a tué mon frère." in page_of(game.corvin.seat)


@pytest.mark.parametrize("typed", ["Ysée", " ysee ", "YSE\u0301E"])
def test_a_typed_name_finds_its_pj_and_follows_a_renaming(game, typed):
    write_lien(game.maelle, name=typed, text="m’a recousue.")
    renaming = {"text": f"pj-{game.ysee.ref}-name", "value": "Iseult", "seen": version_of("Ysée")}
    Visitor(game.ysee.seat).tap("text", **renaming)
    assert Lien.objects.get().other == game.ysee
    assert "aucun lien avec Iseult" not in targets_of(game.maelle)


def test_a_character_has_one_line(game):
    write_lien(game.maelle, other=game.corvin.ref)
    again = write_lien(game.maelle, name="corvin", text="encore")
    assert again.status_code == 422
    assert "déjà un lien avec Corvin" in text_of(again)
    assert "Il faut un nom" in text_of(write_lien(game.maelle, text="sans personne"))
    assert Lien.objects.count() == 1


def test_the_mc_writes_a_lien_for_a_pj_and_undoes_it(game):
    write_lien(game.maelle, by=game.mc, name="Le passeur", text="connaît mon vrai nom.")
    assert "connaît mon vrai nom." in page_of(game.maelle.seat)
    assert "nouveau lien : Le passeur" in text_of(Visitor(game.mc).get("history", data={"q": "passeur"}))
    game.undo(last_card(), by=game.mc)
    assert "connaît mon vrai nom." not in page_of(game.maelle.seat)


def test_the_old_liens_text_stays_whole_and_still_counts(game):
    text = "Corvin me doit une revanche.\n\n  Ma sœur, quelque part."
    PJ.objects.filter(pk=game.maelle.pk).update(liens=text)
    assert text in page_of(game.maelle.seat)
    assert text not in page_of(game.corvin.seat)
    assert "aucun lien avec Corvin" not in targets_of(game.maelle)


def test_colours_and_liens_come_back_from_an_archive(game):
    Visitor(game.maelle.seat).tap(f"pj-{game.maelle.ref}-colour", colour="teal")
    write_lien(game.maelle, other=game.corvin.ref, text="a tué mon frère.", secret="on")
    copy = bring(written(export_campaign, game.mc)).campaign_id
    lien = Lien.objects.get(campaign=copy)
    assert (lien.pj.colour, lien.text, lien.secret) == ("teal", "a tué mon frère.", True)
    assert (lien.other.name, lien.other.campaign_id) == ("Corvin", copy)


def test_the_pjs_of_an_older_archive_get_colours_that_differ(db):
    colours = [pj.colour for pj in PJ.objects.filter(campaign=bring(raw()).campaign_id, present=1)]
    assert all(colours)
    assert len(set(colours)) == len(colours) > 3


def test_a_roles_starting_gear_keeps_its_charges_and_its_move(game):
    mc = Visitor(game.mc)
    mc.post("library-archetypes", {"kind": "role", "name": "Mage"})
    path = f"library-archetype-{Archetype.objects.get().ref}"
    spell = {"name": "Voile", "kind": "spell", "charges": "2", "refills": "on", "move": "reveler"}
    added = {"gear": "g1", **{f"gear_g1-{name}": value for name, value in spell.items()}}
    mc.post(path, fields_of(mc.get(path)) | added)
    # Saved again as the page shows it.
    assert mc.post(path, fields_of(mc.get(path))).status_code == 302
    Visitor(game.ysee.seat).post("new-pj", {"name": "Odo", "role": "Mage"})
    item = Item.objects.get(name="Voile")
    assert (item.charges, item.charges_max, item.refills, item.move) == (2, 2, True, "reveler")


def test_a_new_spell_starts_with_all_its_charges(game):
    fields = {
        "name": "Voile",
        "kind": "spell",
        "description": "Un voile.",
        "refills": "on",
        "move": "gamberger",
    }
    Visitor(game.ysee.seat).tap(f"pj-{game.ysee.ref}-item", charges=" 3 ", **fields)
    spell = Item.objects.get(name="Voile")
    assert (spell.charges, spell.charges_max, spell.refills, spell.move) == (3, 3, True, "gamberger")
    assert "●●●" in page_of(game.ysee.seat)


@pytest.mark.parametrize("charges", ["", "0"])
def test_an_item_without_charges_has_none_to_refill(game, charges):
    player = Visitor(game.ysee.seat)
    player.tap(f"pj-{game.ysee.ref}-item", name="Corde", kind="thing", charges=charges, refills="on")
    rope = Item.objects.get(name="Corde")
    assert (rope.charges, rope.charges_max, rope.refills) == (None, None, False)
    assert player.tap(f"item-{rope.ref}-refill").status_code == 422


def test_a_refill_by_hand_is_one_card_that_can_be_undone(game):
    spell = ItemFactory(pj=game.ysee, kind="spell", charges=1, charges_max=4)
    for _ in range(2):
        Visitor(game.mc).tap(f"item-{spell.ref}-refill")
    assert now(spell).charges == 4
    game.undo(Card.objects.get(), by=game.mc)
    assert now(spell).charges == 1


def test_an_item_gains_and_loses_its_charges_and_its_move(game):
    player, path = Visitor(game.ysee.seat), f"item-{game.lantern.ref}-usage"
    player.tap(path, charged="on", move="reveler")
    game.change(game.lantern, "charges", -1)
    player.tap(path, charged="on", refills="on", move="reveler")
    lantern = now(game.lantern)
    assert (lantern.charges, lantern.charges_max, lantern.refills, lantern.move) == (2, 3, True, "reveler")
    assert "n’a pas ce Move" in text_of(player.tap(path, move="inconnu"))
    player.tap(path, refills="on")
    lantern = now(game.lantern)
    assert (lantern.charges, lantern.refills, lantern.move) == (None, False, "")
    assert "charges" not in page_of(game.ysee.seat).partition('id="items"')[2].partition('id="liens"')[0]


def test_charges_that_were_taken_off_come_back_with_an_undo_and_either_state_is_exported(game):
    spell = ItemFactory(pj=game.ysee, kind="spell", name="Voile", charges=4, charges_max=5)

    def copy():
        campaign = bring(written(export_campaign, game.mc)).campaign_id
        return Item.objects.values_list("charges", "charges_max").get(campaign=campaign, name="Voile")

    Visitor(game.ysee.seat).tap(f"item-{spell.ref}-usage")
    removal = last_card()
    assert copy() == (None, 5)
    game.undo(removal)
    assert copy() == (4, 5)
