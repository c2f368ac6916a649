"""A roll's subject is one tap away, and what it teaches appears on the open page."""

from playwright.sync_api import expect

from sheets.models import Page
from tests.browser.people import Person

CAPTAIN = "Le capitaine du port"


def test_a_garde_is_rolled_spent_and_answered_from_its_page(demo, open_page, dice):
    odo = Person(open_page(demo.odo))
    captain = Page.objects.get(name=CAPTAIN)
    mc = Person(open_page(demo.mc, f"page-{captain.ref}"))
    dice(5, 5)
    with odo.takes(3):
        odo.move("Lire l'attitude")
        odo.tap(CAPTAIN)
        odo.tap("Lancer")
    odo.tap(CAPTAIN, role="link")
    odo.tap("Poser une question")
    odo.tap("Que ressent vraiment")
    expect(mc.page.locator(".garde-left")).to_contain_text("Garde 2")
    mc.tap("Modifier : Odo")
    mc.type("Que ressent vraiment", "De la peur.")
    expect(odo.panel.locator(".learned").last).to_contain_text("De la peur.")

    mc = Person(open_page(demo.mc))
    mc.tap("Plus d’actions", mc.card("De la peur."))
    mc.tap("Classer dans le Carnet")
    mc.find("Sur quelle page", role="searchbox").fill("La peur")
    mc.tap("Créer")
    expect(mc.card("De la peur.").get_by_role("link")).to_have_text([CAPTAIN, "La peur"])


def test_a_typed_blank_finds_a_page_or_makes_one_before_and_after_the_roll(demo, open_page, dice):
    ysee = Person(open_page(demo.ysee))
    dice(5, 5)
    ysee.move("Enquêter")
    ysee.pick("Quel rapport entre")
    ysee.type("Quel rapport entre…", "Zélie")
    ysee.tick("En faire une page")
    ysee.type("Quel rapport entre … et…", "guil")
    expect(ysee.panel.locator("fieldset:visible .subjects").last.get_by_role("button")).to_have_count(1)
    ysee.tap("La Guilde")
    ysee.tap("Lancer")
    ysee.tap("Où puis-je trouver")
    ysee.type("Où puis-je trouver…", "la clé")
    expect(ysee.panel.locator(".asked").last).to_contain_text("trouver la clé")
    ysee.tap("En faire une page")
    expect(ysee.panel.get_by_role("link")).to_have_text(["Zélie", "La Guilde des pilotes", "la clé"])


def test_a_garde_asks_whom_it_is_about_before_the_questions_that_spend_it(demo, open_page, dice):
    odo = Person(open_page(demo.odo))
    dice(5, 5)
    odo.roll("Lire l'attitude")
    odo.close()
    odo.tap("Garde 3")
    about, question = odo.find("À propos de", role="textbox"), odo.find("Cette personne me dit-elle")
    expect(about).not_to_be_focused()
    assert about.bounding_box()["y"] < question.bounding_box()["y"]
