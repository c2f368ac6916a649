"""axe-core in both themes, 44 px targets and no sideways scroll, in every state of every screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from sheets.actions import prep
from sheets.models import PJ, Adversary, Campaign, Clock, Item, Seat
from tests.browser import chromium
from tests.browser.people import Person
from tests.browser.states import WALKS

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LONG_NAME = "Anticonstitutionnellement" * 3
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="no axe-core: `make test` fetches it with npm")

VIOLATIONS = """async (rules) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...(rules && { runOnly: rules }) });
  return violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.target)}`);
}"""

# The browser skips the layout of cards that are out of sight, and would give them no size.
LAY_OUT_EVERY_CARD = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".card { content-visibility: visible !important }");
  document.adoptedStyleSheets = [sheet];
}"""

# A link inside a sentence is exempt, and a label is the target of the control in it.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .filter((each) => !(each.matches("a") && getComputedStyle(each).display === "inline"))
  .filter((each) => {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  })
  .map((each) => `small: ${each.outerHTML.slice(0, 90)}`).slice(0, 3)"""

SIDEWAYS = """(textSize) => {
  const root = document.documentElement;
  root.style.fontSize = textSize;
  const boxes = [root, ...document.querySelectorAll("dialog[open], .pane")];
  const wide = boxes.filter((each) => each.scrollWidth > each.clientWidth + 1);
  const culprits = wide.map((box) => [...box.querySelectorAll("*")].findLast(
    (each) => each.getBoundingClientRect().right > box.getBoundingClientRect().left + box.clientWidth + 1));
  root.style.fontSize = "";
  return culprits.map((each) => `sideways at ${textSize}: ${each?.outerHTML.slice(0, 90)}`);
}"""


def report(found):
    return "\n".join(f"{state}: {fault}" for state, faults in found.items() for fault in faults)


def walk(name, open_page, demo, dice, **options):
    states, seat = WALKS[name]
    return states(open_page(getattr(demo, seat), **options), demo, dice)


@needs_axe
@pytest.mark.parametrize("name", WALKS)
def test_axe_finds_nothing_in_either_theme(name, open_page, demo, dice):
    found = {}
    for state, page in walk(name, open_page, demo, dice, color_scheme="dark"):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        found[state] = page.evaluate(VIOLATIONS, None)
        # A theme changes colours and nothing else.
        page.emulate_media(color_scheme="light")
        found[state] += page.evaluate(VIOLATIONS, ["color-contrast", "link-in-text-block"])
        page.emulate_media(color_scheme="dark")
    assert not any(found.values()), report(found)


@needs_axe
def test_axe_accepts_the_list_of_revealed_adversaries_even_when_empty(game, open_page):
    page = open_page(game.maelle.seat)
    Person(page).tab("Table")
    page.evaluate(AXE.read_text())
    for revealed in (True, False):
        prep.reveal(game.mc, None, model=Adversary, ref=game.guard.ref, revealed=revealed)
        expect(page.locator("#revealed").get_by_role("listitem")).to_have_count(int(revealed))
        assert page.evaluate(VIOLATIONS, None) == []


@pytest.mark.parametrize("name", WALKS)
def test_a_320_px_phone_has_big_targets_and_never_scrolls_sideways(name, open_page, demo, dice):
    for model in (Campaign, Seat, PJ, Item, Adversary, Clock):
        model.objects.update(name=LONG_NAME)
    # Not in mobile mode, where Chromium would widen the viewport to fit whatever overflows.
    narrow = {**chromium.PHONE, "viewport": {"width": 320, "height": 640}, "is_mobile": False}
    found = {}
    for state, page in walk(name, open_page, demo, dice, device=narrow):
        page.evaluate(LAY_OUT_EVERY_CARD)
        found[state] = [
            *page.evaluate(SMALL_TARGETS),
            *page.evaluate(SIDEWAYS, "100%"),
            *page.evaluate(SIDEWAYS, "200%"),
        ]
    assert not any(found.values()), report(found)
