"""The MC brings the table's own game, and a player plays it."""

import re

from playwright.sync_api import expect

from rules.moves import Effect, Kind
from sheets.models import PJ, Archetype, CampaignMove
from tests.browser.people import Person

BOOK = """\
Enfoncer
Quand tu enfonces une porte, lance 2d6+MUSCLE.
• Sur 10+, elle cède.
• Sur 7-9, choisis 1 :
• Tu perds 2 PV.
• Tout le quartier t’entend.

Les gonds comptent plus que le bois.

Pied marin
Le roulis ne te gêne jamais.

Négocier
Quand tu marchandes, lance 2d6+CHA. Sur 10+, tope là. Sur 7-9, il veut un gage.
"""


def test_a_pasted_move_is_corrected_saved_and_played(demo, open_page, dice):
    player = Person(open_page(demo.corvin))
    mc = open_page(demo.mc, "library")
    mc.get_by_role("link", name="Coller des Moves").click()
    mc.get_by_label("Texte à lire").fill(BOOK)
    mc.get_by_label("MUSCLE", exact=True).select_option("SOL")
    mc.get_by_role("article", name="Pied marin").get_by_label("Ignorer").check()
    expect(mc.get_by_role("button", name="Enregistrer 2 Moves")).to_be_visible()
    mc.get_by_role("article", name="Enfoncer").get_by_role("button", name="Corriger").click()
    mc.get_by_label("Nom", exact=True).fill("Défoncer")
    mc.get_by_role("button", name="Valider la correction").click()
    mc.get_by_role("button", name="Enregistrer 2 Moves").click()
    expect(mc.get_by_text("2 Moves enregistrés")).to_be_visible()

    dice(4, 4)
    for name in ("Défoncer", "Lancer", "Tu perds 2 PV"):
        player.tap(name)
    assert PJ.objects.get(pk=demo.corvin.pj.pk).pv == demo.corvin.pj.pv - 2


def test_a_move_is_written_in_the_editor_beside_its_preview(demo, open_page):
    mc = open_page(demo.mc, "library-new")
    mc.get_by_label("Nom", exact=True).fill("Pacte")
    mc.get_by_label("TEM", exact=True).check()
    partial = mc.get_by_role("group", name="7–9")
    partial.get_by_role("button", name=re.compile(r"Ajouter\s: Option")).click()
    expect(partial.get_by_label("Option", exact=True)).to_be_focused()
    mc.keyboard.type("Ton sang")
    partial.get_by_role("button", name="Effet de l’option").click()
    expect(partial.get_by_label("Combien", exact=True)).to_be_hidden()
    partial.get_by_label("Effet", exact=True).select_option("pv")
    partial.get_by_label("Combien", exact=True).fill("-3")
    expect(mc.get_by_role("region", name="Aperçu")).to_contain_text("Ton sang PV −3")
    mc.get_by_label("Sans jet", exact=True).first.check()
    expect(partial).to_be_hidden()
    mc.get_by_label("2d6", exact=True).check()
    mc.get_by_role("button", name="Enregistrer").click()
    expect(mc.get_by_text("1 Move enregistré")).to_be_visible()
    move = CampaignMove.objects.get(move_id="pacte").move
    assert (move.attributes, list(move.all_effects())) == (("TEM",), [Effect(Kind.PV, -3)])


def test_a_role_gets_its_starting_gear(demo, open_page):
    mc = open_page(demo.mc, "library")
    mc.get_by_label("Nouveau rôle").fill("Mousquetaire")
    mc.get_by_role("button", name="Créer le rôle").click()
    mc.get_by_role("button", name=re.compile(r"Ajouter\s: Objet")).click()
    mc.get_by_label("Objet", exact=True).fill("Mousquet")
    mc.get_by_label("Type").select_option("firearm")
    mc.get_by_label("Munitions").fill("3")
    mc.get_by_role("button", name="Enregistrer").click()
    expect(mc.get_by_role("link", name="Mousquetaire")).to_be_visible()
    gear = Archetype.objects.get(name="Mousquetaire").gear
    assert gear == [{"name": "Mousquet", "kind": "firearm", "munitions": 3}]


def test_a_player_arranges_their_moves_and_the_grid_follows(open_page, demo):
    corvin = Person(open_page(demo.corvin))
    corvin.page.get_by_text("l’ordre des Moves").click()
    with corvin.page.expect_request_finished(lambda request: "/js/order." in request.url):
        corvin.tap("Ranger les Moves")
    for name in ("Mettre en tête : Acheter", "Monter : Tirer", "Descendre : Acheter"):
        corvin.tap(name)
    expect(corvin.panel.get_by_role("status")).to_have_text("Acheter : position 2")
    corvin.tap("Enregistrer")
    expect(corvin.page.locator("#move-tiles .move")).to_contain_text(["Tirer", "Acheter", "Sortir la lame"])
