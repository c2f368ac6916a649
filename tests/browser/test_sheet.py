"""The sheet at rest, and its editors as a player and the MC open them."""

from playwright.sync_api import expect

from tests.actions.game import now
from tests.browser import chromium


def test_a_sheet_shows_no_field_until_asked_and_then_saves_by_itself(game, open_phone):
    phone = open_phone(game.ysee.seat)
    sheet = phone.page.locator("#sheet")
    phone.tab("Fiche")
    expect(sheet).to_contain_text("Fiabilité 4")
    expect(sheet.locator("input, textarea, select").locator("visible=true")).to_have_count(0)

    phone.tap("Modifier la fiche")
    expect(phone.field("Nom")).to_be_in_viewport()
    phone.field("Description").fill("Des doigts tachés d’encre.")
    phone.pick("Violet")
    phone.tap("Terminé")
    expect(sheet.locator(".description")).to_have_text("Des doigts tachés d’encre.")
    expect(sheet.locator(".sheet-who")).to_have_attribute("data-colour", "violet")

    phone.tap("Ajouter un lien")
    phone.pick("Corvin")
    phone.type("Ce qui vous lie", "sait d’où vient ma lanterne.")
    phone.tap("Ajouter")
    phone.tab("Jouer")
    phone.move("Aider")
    expect(phone.find("Corvin sait d’où vient ma lanterne.", role="radio")).to_be_visible()


def test_the_mc_gives_an_item_charges_and_words_from_their_own_screen(game, open_phone):
    mc = open_phone(game.mc, device=chromium.LAPTOP)
    row = mc.page.locator(f"#member-{game.ysee.ref}")
    row.locator("button.gauges").click()
    mc.tap("Équipement", row)
    mc.tap("Modifier : Lanterne", row)
    mc.tick("Avec charges", row)
    mc.tap("Charges · Lanterne", row)
    expect(row.locator(".item .charges")).to_have_text("●●○")

    description = mc.find("Description", row, "textbox")
    description.fill("Elle éclaire")
    game.change(game.lantern, "charges", -1)
    expect(row.locator(".item .charges")).to_have_text("●○○")
    mc.page.keyboard.type(" la brume.")
    mc.until(lambda: now(game.lantern).description == "Elle éclaire la brume.")
    mc.tap("Recharger", row)
    expect(row.locator(".item .charges")).to_have_text("●●●")
