from playwright.sync_api import expect

from tests.browser.people import Person
from tests.carnet import new_page
from tests.visitor import Visitor


def test_a_merge_leads_the_mc_to_their_page_and_its_notice_leaves_by_itself(open_page, demo):
    new_page(Visitor(demo.mc), "Maître Corbin")
    twin = new_page(Visitor(demo.odo), "maitre corbin", text="Il ment.")
    mc, odo = (Person(open_page(seat, f"page-{twin.ref}")) for seat in (demo.mc, demo.odo))
    odo.page.clock.install()
    mc.tap("Fusionner…")
    expect(mc.page.get_by_text("Une fusion ne s’annule pas.")).to_be_visible()
    mc.tap("Fusionner les deux pages")
    expect(mc.page.get_by_role("heading", name="Maître Corbin", exact=True)).to_be_visible()
    expect(mc.page.locator(".theory")).to_contain_text("Il ment.")

    notice = odo.page.get_by_text("Cette page n’est plus dans ton Carnet.")
    expect(notice).to_be_visible()
    odo.page.clock.fast_forward(6_000)
    expect(notice).to_be_hidden()


def test_people_come_first_under_whom_are_you_reading(open_page, demo):
    for name, kind in (("Zélie", "pnj"), ("L’entrepôt", "lieu")):
        new_page(Visitor(demo.mc), name, kind, shown=True)
    odo = Person(open_page(demo.odo))
    odo.move("Lire l'attitude")
    offered = odo.page.locator("dialog[open] [data-subject]")
    expect(offered.first).to_have_attribute("data-subject", "pnj")
    names = offered.all_text_contents()
    assert names.index("Zélie") < names.index("L’entrepôt")
