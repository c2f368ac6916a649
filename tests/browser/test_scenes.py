from playwright.sync_api import expect

from sheets.actions import steps
from tests.browser.people import Person


def test_the_mc_prepares_a_scene_brings_it_on_and_hits_its_group(game, open_page):
    mc, maelle = Person(open_page(game.mc)), Person(open_page(game.maelle.seat))
    mc.tap("Préparer une scène", role="link")
    mc.type("Nom de la nouvelle scène", "Embuscade")
    mc.tap("Préparer une scène")
    mc.type("Ajouter un adversaire", "3 spadassins, 8 PV")
    mc.page.keyboard.press("Enter")
    expect(mc.find("Spadassin ×3")).to_be_visible()
    mc.page.get_by_label("Ce que tu ajoutes").select_option("clock")
    mc.type("Ajouter une horloge", "Le guet, 4 : des pas ; des lanternes")
    mc.page.keyboard.press("Enter")
    expect(mc.page.locator("#clocks")).to_contain_text("des pas")
    mc.tap(game.campaign.name, role="link")

    with mc.takes(1):
        mc.tap("Mettre en scène")
    maelle.tab("Table")
    expect(maelle.page.locator("#revealed > *")).to_have_text(["Spadassin 1", "Spadassin 2", "Spadassin 3"])
    mc.tap("Avancer")
    expect(mc.page.locator("#clocks")).to_contain_text("des lanternes")

    game.do(steps.roll_damage, game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol), 3)
    members = mc.page.locator(".members button")
    mc.tap("→ Spadassin 2", mc.card("Tirer"))
    expect(members).to_contain_text(["8 PV", "4 PV", "8 PV"])
    mc.tap("→ Spadassin · Tous", mc.card("Tirer"))
    expect(members).to_contain_text(["4 PV", "4 PV", "4 PV"])
