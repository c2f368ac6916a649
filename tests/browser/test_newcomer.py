"""A newcomer's phone shows no more controls than it did in 0.1.0, and the rest come once they are useful."""

import pytest
from playwright.sync_api import expect

from sheets.actions import seats
from sheets.models.tokens import version_of
from tests.browser import chromium
from tests.browser.controls import controls
from tests.browser.people import Person
from tests.visitor import Visitor

# Counted in 0.1.0, on the same screens.
RELEASED = {
    "home": 8,
    "invitation": 4,
    "new PJ": 14,
    "Jouer": 31,
    "Fiche": 48,
    "Journal": 7,
    "Table": 7,
    "menu": 18,
    "Dommages": 6,
    "Gamberger": 7,
    "Sortir la lame": 8,
    "a miss": 5,
    "a hit": 6,
}


@pytest.fixture
def invitation(transactional_db):
    return "/join/" + seats.create_campaign(name="Essai", device=None).campaign.invitation


def sit_down(phone, look=lambda _name: None):
    look("invitation")
    phone.type("Ton nom", "Léa")
    phone.tap("Rejoindre")
    phone.type("Nom du PJ", "Maëlle")
    look("new PJ")
    phone.tap("Créer le PJ")
    expect(phone.page.locator("#move-tiles")).to_be_visible()
    chromium.wait_until_live(phone.page)


@pytest.mark.quick
def test_a_newcomer_sees_no_more_controls_than_in_the_first_release(open_page, live, invitation, dice):
    phone, seen = Person(open_page()), {}

    def look(name):
        seen[name] = controls(phone.page)

    look("home")
    phone.page.goto(live.url + invitation)
    sit_down(phone, look)
    for tab in ("Fiche", "Journal", "Table", "Jouer"):
        phone.tab(tab)
        look(tab)
    phone.tap("Menu")
    look("menu")
    for move in ("Dommages", "Gamberger", "Sortir la lame"):
        phone.move(move)
        expect(phone.find("Récit", role="textbox")).to_be_visible()
        look(move)
    dice(2, 3, 4, 4)
    for name, move in (("a miss", "Gamberger"), ("a hit", "Sortir la lame")):
        phone.roll(move)
        expect(phone.find("Raconter")).to_be_visible()
        look(name)

    assert {name: seen[name] for name, most in RELEASED.items() if not 0 < len(seen[name]) <= most} == {}


def test_the_search_and_the_carnet_come_once_there_is_something_in_them(open_page, invitation):
    phone = Person(open_page(path=invitation))
    sit_down(phone)
    tab = phone.find("Carnet", phone.page.get_by_role("navigation", name="Sections"))
    search = phone.find("Chercher", role="link")
    phone.tab("Journal")
    expect(tab.or_(search)).to_have_count(0)

    phone.tap("Écrire")
    phone.type("Ton message", "Je monte la garde.")
    phone.tap("Envoyer")
    expect(search).to_be_visible()

    phone.tap("Écrire")
    phone.tap("Ouvrir le Carnet", role="link")
    phone.tap("Nouvelle page")
    phone.type("Nom de la page", "Mes soupçons")
    phone.tap("Créer la page")
    expect(tab).to_be_visible()


def test_a_roll_s_menu_has_the_other_amounts_of_destin_and_the_second_throw(open_page, game, dice):
    phone = Person(open_page(game.maelle.seat))
    dice(4, 3, 2, 5)
    phone.roll("Sortir la lame")
    phone.tap("Plus d’actions")
    phone.tap("Ajuster le Destin")
    phone.tap("1 point")
    expect(phone.panel.get_by_role("textbox", name="Qu’a fait le destin")).to_be_visible()

    phone.tap("Meilleur ou pire de deux")
    phone.pick("Meilleur de deux")
    phone.tap("Dommages")
    expect(phone.panel.locator(".sum").last).to_contain_text("Meilleur de deux")


def test_a_pj_opens_on_the_table_once_there_is_something_to_read(open_page, game):
    phone = Person(open_page(game.maelle.seat))
    phone.tab("Table")
    expect(phone.find("Voir Ysée")).to_have_count(0)

    Visitor(game.ysee.seat).tap(
        "text", text=f"pj-{game.ysee.ref}-description", value="Un œil gris.", seen=version_of("")
    )
    phone.tap("Voir Ysée")
    expect(phone.page.get_by_text("Un œil gris.")).to_be_visible()
