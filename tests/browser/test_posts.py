"""Playing in writing, from one phone to the others."""

from playwright.sync_api import expect

from sheets.actions import mc as mc_actions
from sheets.actions import posts
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from tests.browser import chromium
from tests.browser.people import Person


def wake(person):
    """A phone that slept has often thrown its page away."""
    person.page.goto(person.page.url)
    chromium.wait_until_live(person.page)


def test_a_roll_is_told_before_or_after_its_dice_and_its_draft_outlasts_the_page(open_page, demo):
    odo = Person(open_page(demo.odo))
    odo.move("Négocier")
    expect(odo.find("Récit", role="textbox")).to_be_in_viewport()
    expect(odo.find("Récit", role="textbox")).not_to_be_focused()
    odo.type("Récit", "Je pose la bourse.")
    wake(odo)
    odo.roll("Négocier")
    expect(odo.panel).to_contain_text("Je pose la bourse.")

    with odo.takes(2):
        odo.roll("Négocier")
    odo.tap("Raconter")
    odo.type("Récit", "Je double la mise.")
    odo.tap("Enregistrer")
    expect(odo.card("Négocier")).to_contain_text("Je double la mise.")

    mc_actions.request(demo.mc, None, pjs=[demo.odo.pj.ref], move="tirer", asks=Request(penalty=True))
    request = odo.page.get_by_role("region", name="Demande du MC")
    odo.type("Récit", "Je vise la lanterne.", request)
    wake(odo)
    odo.tap("Lancer", request)
    expect(odo.panel).to_contain_text("Je vise la lanterne.")
    odo.tap("Plus d’actions")
    odo.tap("Modifier le récit")
    odo.tap("Retirer le récit")
    expect(odo.journal).not_to_contain_text("Je vise la lanterne.")


def test_a_written_answer_reaches_the_mc_who_answers_back(open_page, demo):
    mc, odo = Person(open_page(demo.mc)), Person(open_page(demo.odo))
    mc_actions.request(demo.mc, None, pjs=[demo.odo.pj.ref], asks=Request(secret=True), danger="On frappe.")
    odo.tap("Répondre par écrit")
    expect(odo.panel).to_contain_text("Seul le MC lira ta réponse.")
    odo.type("Ta réponse", "Je **souffle** la chandelle.")
    wake(odo)
    odo.tap("Répondre par écrit")
    odo.tap("Envoyer")
    odo.tab("Fiche")

    mc.tap("À toi")
    expect(mc.card("la chandelle").locator("strong")).to_have_text("souffle")
    mc.tap("Répondre", mc.card("la chandelle"))
    mc.type("Ta réponse", "Les pas s’éloignent.")
    mc.tap("Envoyer")
    expect(mc.card("la chandelle")).to_have_count(0)

    tab = odo.page.locator(".tabs [value=journal]")
    expect(tab).to_have_attribute("data-local-count", "1")
    odo.tab("Journal")
    expect(odo.card("Les pas s’éloignent.")).to_have_attribute("data-local-unread", "Nouveau")
    expect(tab).not_to_have_attribute("data-local-count", "1")
    wake(odo)
    expect(odo.page.locator("[data-local-unread]")).to_have_count(0)

    odo.tab("Journal")
    for name in ("Plus d’actions", "Retirer", "Retirer ce message"):
        odo.tap(name, odo.card("la chandelle"))
    expect(mc.journal).not_to_contain_text("la chandelle")


def test_a_secret_draft_stays_secret_and_two_edits_at_once_lose_nothing(open_page, demo):
    odo = Person(open_page(demo.odo))
    odo.tab("Journal")
    odo.tap("Écrire")
    odo.pick("Pour le MC seul")
    odo.type("Ton message", "Je mens.")
    wake(odo)
    odo.tab("Journal")
    odo.tap("Écrire")
    odo.tap("Envoyer")
    expect(odo.card("Je mens.")).to_contain_text("pour le MC seul")

    odo.tap("Plus d’actions", odo.card("Je mens."))
    odo.tap("Modifier", odo.card("Je mens."))
    odo.type("Message", "Je mens.\nEt je fuis.")
    card = demo.campaign.card_set.last()
    posts.rewrite_post(demo.mc, None, card=card.ref, text="Je mens.\nMal.", seen=version_of("Je mens."))
    odo.tap("Enregistrer")
    odo.tap("Garder les deux")
    expect(odo.card("Je mens.", "Mal.", "Et je fuis.")).to_be_visible()


def test_a_field_that_was_resized_is_replaced_within_the_content_security_policy(open_page, demo):
    mc = Person(open_page(demo.mc))
    mc.page.evaluate("refused = 0; addEventListener('securitypolicyviolation', () => refused++)")
    mc.tap("Écrire", mc.page.locator(".pane-journal .pane-title"))
    field = mc.find("Ton message", role="textbox")
    field.evaluate("(field) => field.style.height = '200px'")
    mc.close()
    mc.tap("Écrire", mc.page.locator(".pane-journal .pane-title"))
    expect(field).to_be_focused()
    assert mc.page.evaluate("refused") == 0
