"""On each screen, someone is in the middle of a word while the whole table acts."""

import pytest
from playwright.sync_api import expect

from rules.scenes import read_scene
from sheets.actions import chronique, etats, gear, gifts, liens, posts, rolls, scenes
from sheets.models import Page
from sheets.models.tokens import version_of
from tests import carnet
from tests.browser.states import click, tab
from tests.visitor import Visitor

SHORT = {"viewport": {"width": 390, "height": 500}}
AS_IT_IS = """(field) => ({
  focused: document.activeElement === field,
  typed: [field.value, field.selectionStart, field.selectionEnd],
  open: [...document.querySelectorAll("[id][open], [data-local-open]")].map((each) => each.id),
  checked: [...(field.form?.querySelectorAll(":checked") ?? [])].map((each) => each.value),
})"""
# The seat, its page or tab, what it taps there, and its field.
PLACES = {
    "etat": ("corvin", "#sheet", ["#sheet-etats button >> nth=-1"], "[name=line]"),
    "lien": ("corvin", "#sheet", ["#add-lien", "#lazy label:has([value='0'])"], "#lazy [name=text]"),
    "lien-editor": ("corvin", "#sheet", ["#liens .opener"], "#liens [data-text]"),
    "gift": ("corvin", "#sheet", [".item .opener", ".item [hx-get*=giving]"], "[name=money]"),
    "post": ("corvin", "#journal", ["#write", "#lazy label:has([value=mc])"], "#words"),
    "theory": ("corvin", "page-{page}", ["[id$=-theorize]"], "textarea[name=text]"),
    "new-page": ("corvin", "carnet", ["#new-page-open"], "#new-page-name"),
    "answer": ("mc", "page-{page}", ["[id$=-show]", ".learned .square"], ".learned textarea"),
    "scene": ("mc", "scene-{scene}", [".adversary .summary"], ".scene-line textarea"),
    "summary": ("mc", "recap-2", ["#chapter-blank button:not(.primary)"], "#chapter-editor textarea"),
}


def everyone_acts(demo, page, scene):
    """Each place then shows « Nouveauté » somewhere."""
    pj, mc = demo.corvin.pj.ref, Visitor(demo.mc)
    rolls.roll(demo.odo, None, pj=demo.odo.pj.ref, move="negocier", setup=rolls.Setup())
    etats.add_etat(demo.mc, None, pj=pj, line="Sonné −1")
    gear.add_item(demo.mc, None, pj=pj, item=gear.NewItem(name="Corde"))
    gifts.give_loot(demo.mc, None, line="5 écus", to=pj)
    liens.add_lien(demo.mc, None, pj=pj, other=demo.ysee.pj.ref, text="me suit.")
    carnet.write(mc, page, text="Une ligne.\n\n" * 5 + "Nouveauté")
    carnet.done(Visitor(demo.odo).tap("pages", name="Nouveauté", kind="pnj"))
    carnet.done(Visitor(demo.odo).tap(f"page-{Page.objects.get(name='Nouveauté').ref}-show"))
    scenes.add_to_scene(demo.mc, None, lines=read_scene("Nouveauté, 3 PV"), scene=scene.ref)
    chronique.write_chapter(demo.mc, None, session=2, field="title", value="Nouveauté", seen=version_of(""))
    posts.post(demo.odo, None, text="Nouveauté", pj=demo.odo.pj.ref)


@pytest.mark.parametrize("place", PLACES)
def test_the_field_its_place_and_the_open_folds_stay(open_page, demo, place):
    seat, where, taps, selector = PLACES[place]
    captain, scene = demo.campaign.theory_set.first().page, demo.campaign.scene_set.first()
    path = "" if where.startswith("#") else where.format(page=captain.ref, scene=scene.ref)
    page = open_page(getattr(demo, seat), path, device=SHORT)
    # Safari leaves it to the page to keep its place.
    page.evaluate("document.body.style.overflowAnchor = 'none'")
    click(page if path else tab(page, where[1:]), *taps)
    field = page.locator(selector).locator("visible=true").first
    field.fill("1234")
    field.evaluate("(field) => { field.setSelectionRange(1, 3); field.scrollIntoView({ block: 'start' }) }")
    before, top = field.evaluate(AS_IT_IS), field.bounding_box()["y"]

    everyone_acts(demo, captain, scene)
    expect(page.get_by_role("main")).to_contain_text("Nouveauté")
    assert field.evaluate(AS_IT_IS) == before
    assert field.bounding_box()["y"] == pytest.approx(top, abs=1)
