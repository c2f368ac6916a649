from playwright.sync_api import expect

from tests.discord.stand_in import URL
from tests.hosting.machines import eventually


def test_the_mc_links_a_channel_and_hears_of_its_end(discord, game, open_page):
    page = open_page(game.mc, "discord")
    page.get_by_label("Adresse du webhook").fill(URL)
    page.get_by_role("button", name="Relier le salon").click()
    expect(page.get_by_role("heading", name="Le salon est relié")).to_be_visible()
    page.get_by_role("button", name="Envoyer un essai").click()
    expect(page.get_by_text("Discord a reçu l’essai")).to_be_visible()

    table = open_page(game.mc)
    game.roll(game.maelle, "negocier", 5, 5)
    eventually(lambda: len(discord.messages) == 2)
    discord.hooks.clear()
    game.roll(game.maelle, "negocier", 5, 5)
    table.get_by_role("link", name="Voir pourquoi").click()
    expect(table.get_by_text("il a été supprimé")).to_be_visible()
