"""Giving, from the sheet to the other phones."""

from playwright.sync_api import expect

from tests.browser.people import Person


def test_a_gift_takes_three_taps_and_loot_reaches_a_sheet_through_the_pool(open_page, demo):
    mc, corvin, odo = (Person(open_page(seat)) for seat in (demo.mc, demo.corvin, demo.odo))
    gear = {person: person.page.locator("#sheet-gear") for person in (corvin, odo)}
    corvin.tab("Fiche")
    with corvin.takes(3):
        corvin.tap("Modifier : Pistolet")
        corvin.tap("Donner à…")
        corvin.tap("Odo")
    expect(gear[corvin]).not_to_contain_text("Pistolet")
    expect(gear[odo]).to_contain_text("2 mun.")
    mc.tap("Plus d’actions", mc.card("donne à Odo", "Pistolet"))
    mc.tap("Annuler", mc.card("donne à Odo", "Pistolet"))
    expect(gear[odo]).not_to_contain_text("Pistolet")
    expect(gear[corvin]).to_contain_text("2 mun.")

    mc.tap("Donner un butin")
    mc.type("Butin", "Une boussole (fêlée)")
    mc.tap("Pot commun")
    odo.tab("Table")
    odo.tap("Prendre Une boussole")
    expect(gear[odo]).to_contain_text("fêlée")
    expect(corvin.page.locator("#pool")).not_to_contain_text("boussole")

    odo.tap("Prendre… 40")
    odo.type("Écus", "41")
    odo.tap("Prendre pour Odo")
    expect(odo.panel).to_contain_text("il reste 40")
    odo.tap("Tout")
    odo.tap("Prendre pour Odo")
    expect(gear[odo]).to_contain_text("45 écus")
