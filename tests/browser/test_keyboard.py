"""With the keyboard alone: the focus shows, goes into what opens, and comes back."""

import pytest
from playwright.sync_api import expect

from sheets.actions import claims
from sheets.actions.seats import Device
from sheets.models import Claim
from tests.browser import chromium
from tests.browser.people import Person

MOST_TABS = 150
# Whether the focused control has a ring, its own or its label's, and nothing covers it.
FOCUS_SHOWS = """() => {
  const focused = document.activeElement;
  const ringed = [focused, focused.closest("label")]
    .findLast((each) => each && getComputedStyle(each).outlineStyle !== "none");
  const [box] = ringed?.getClientRects() ?? [];
  const top = box && document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return Boolean(top && ringed.contains(top));
}"""


class Typist(Person):
    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def reach(self, name, within=None, role="button"):
        control = self.find(name, within, role)
        target = control.element_handle()
        for _ in range(MOST_TABS):
            if target.evaluate("(target) => target === document.activeElement"):
                # A guard against double taps hides its controls from elementFromPoint for a moment.
                expect(control).not_to_have_css("pointer-events", "none")
                assert self.page.evaluate(FOCUS_SHOWS), f"the focus does not show on {name}"
                return control
            follows = target.evaluate(
                "(target) => document.activeElement.compareDocumentPosition(target) & 4"
            )
            self.page.keyboard.press("Tab" if follows else "Shift+Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def use(self, name, within=None, role="button"):
        control = self.reach(name, within, role)
        self.press("Enter")
        return control

    def write(self, label, text):
        self.reach(label, role="textbox")
        self.page.keyboard.type(text)

    def is_in(self, box):
        expect(box.and_(self.page.locator(":focus-within"))).to_be_visible()

    def open(self, name, within=None):
        """Open a panel, leave it by Escape, and open it again. Gives its button."""
        opener = self.reach(name, within).element_handle()
        self.press("Enter")
        self.is_in(self.panel)
        self.press("Escape")
        self.is_back_on(opener)
        self.press("Enter")
        self.is_in(self.panel)
        return opener

    def is_back_on(self, opener):
        expect(self.panel).to_have_count(0)
        assert opener.evaluate("(opener) => opener === document.activeElement")


def test_an_etat_a_lien_and_a_gift(open_page, demo):
    odo = Typist(open_page(demo.odo))
    sheet = odo.page.locator("#sheet")
    odo.use("Fiche", odo.page.get_by_role("navigation", name="Sections"))

    opener = odo.open("Ajouter un état", sheet)
    odo.write("État", "Sonné -1\n")
    expect(sheet).to_contain_text("Sonné")
    odo.is_back_on(opener)

    opener = odo.open("Ajouter un lien")
    odo.reach("Maëlle", role="radio")
    odo.press("ArrowRight")
    odo.write("Ce qui vous lie", "me fait peur.\n")
    expect(sheet).to_contain_text("Ysée me fait peur.")
    odo.is_back_on(opener)

    odo.use("Modifier : Canne")
    odo.open("Donner à…", sheet.locator(".item").first)
    odo.use("Corvin")
    expect(sheet).not_to_contain_text("Canne")
    odo.is_in(odo.page.locator(".pane-sheet"))


def test_a_page_is_written_with_a_mention_then_shown(open_page, demo):
    mc = Typist(open_page(demo.mc, "carnet"))
    page = mc.page.locator("#carnet-page")
    mc.use("Nouvelle page")
    mc.write("Nom de la page", "Tom\n")
    mc.is_in(page)
    mc.write("Ce que lisent les joueurs", "Il sert @guil")
    suggestions = mc.page.get_by_role("listbox")
    expect(suggestions).to_be_visible()
    mc.press("Escape")
    expect(suggestions).to_have_count(0)
    mc.page.keyboard.type("d")
    expect(suggestions).to_be_visible()
    mc.press("ArrowDown", "ArrowUp", "Enter")
    mc.use("Terminé", role="link")
    expect(page.get_by_role("link", name="La Guilde des pilotes")).to_be_visible()
    mc.is_in(page)

    show = mc.use("Montrer")
    mc.use("À toute la table")
    expect(page).to_contain_text("Connue de la table")
    expect(show).to_be_focused()
    mc.use("Reprendre")
    expect(page).to_contain_text("Cachée aux joueurs")
    mc.is_in(mc.page.get_by_role("main"))


@pytest.mark.parametrize("by_shortcut", [False, True])
def test_a_picture_is_enlarged_and_a_theory_signed_in_the_carnets_panel(open_page, demo, by_shortcut):
    odo = Typist(open_page(demo.odo))
    tab = odo.open("Carnet", odo.page.get_by_role("navigation", name="Sections"))
    odo.use("La Vieille Darse", role="link")
    odo.is_in(odo.page.locator("#carnet-page[data-page]"))
    picture = odo.use("Agrandir l’image")
    zoom = odo.page.locator("dialog.zoom")
    odo.is_in(zoom)
    odo.press("Tab", "Enter")
    expect(zoom).to_have_attribute("data-local-magnified", "")
    odo.press("Escape")
    expect(picture).to_be_focused()

    opener = odo.use("Écrire une théorie")
    odo.page.keyboard.type("Un piège.")
    if by_shortcut:
        odo.page.keyboard.press("Control+Enter")
    else:
        odo.use("Signer ma théorie")
    expect(odo.page.locator(".theory")).to_contain_text("Un piège.")
    expect(opener).to_be_focused()
    odo.use("Toutes les pages", role="link")
    odo.is_in(odo.page.locator("#carnet-index"))
    odo.press("Escape")
    odo.is_back_on(tab)


def test_a_post_and_its_reply(open_page, demo):
    odo, mc = (Typist(open_page(seat, device=chromium.LAPTOP)) for seat in (demo.odo, demo.mc))
    opener = odo.open("Écrire", odo.page.locator(".pane-journal"))
    odo.page.keyboard.type("Je frappe.")
    odo.press("Control+Enter")
    odo.is_back_on(opener)

    mc.open("Répondre", mc.card("Je frappe."))
    mc.page.keyboard.type("On ouvre.")
    mc.press("Control+Enter")
    expect(odo.card("On ouvre.")).to_be_visible()
    mc.is_in(mc.card("Je frappe."))


def test_the_mc_brings_on_a_scene_and_lets_someone_in(open_page, demo):
    mc = Typist(open_page(demo.mc))
    opener = mc.open("Changer de scène")
    mc.use("L’entrepôt 7")
    expect(mc.page.locator(".pane-prep .scene-banner")).to_contain_text("L’entrepôt 7")
    mc.is_back_on(opener)

    claims.claim_seat(demo.odo, None, invitation=demo.campaign.invitation, device=Device("new", "iPhone"))
    expect(mc.page.locator(".claim")).to_be_visible()
    mc.is_back_on(opener)
    mc.use("Laisser entrer")
    expect(mc.page.locator(".claim")).to_have_count(0)
    assert not Claim.objects.get().waits
    mc.is_in(mc.page.get_by_role("main"))
