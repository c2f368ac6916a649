"""Every state of every screen: axe-core in both themes, no French in English, 44 px targets and 320 px."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve
from django.utils import translation
from playwright.sync_api import expect

from rules import basic_moves
from sheets.actions import prep
from sheets.models import PJ, Adversary, Campaign, Clock, Item, Seat
from tests.browser import chromium
from tests.browser.people import Person
from tests.browser.walks import WALKS
from tests.demo import new_demo

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
LONG_NAME = "Anticonstitutionnellement" * 3
needs_axe = pytest.mark.skipif(not AXE.exists(), reason="no axe-core: `make test` fetches it with npm")

VIOLATIONS = """async (asked) => {
  const { within = document, rules } = asked ?? {};
  const options = { resultTypes: ["violations"], preload: false, ...(rules && { runOnly: rules }) };
  const { violations } = await axe.run(within, options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.target)}`);
}"""
# The main region behind a panel is checked once for each page and tab.
TO_CHECK = """() => {
  const { tab } = document.body.dataset;
  window.checked ??= new Set();
  const isKnown = checked.has(tab);
  checked.add(tab);
  return isKnown && document.querySelector("dialog[open]") ? "dialog[open], body > :not(main)" : "html";
}"""

# Its texts and the names of its controls, in sight or not, but for those marked as French.
WORDS = """() => {
  const page = document.documentElement.cloneNode(true);
  for (const each of page.querySelectorAll("[lang=fr], textarea")) each.remove();
  const texts = (each) => [...each.childNodes].filter((node) => node instanceof Text).map(({ data }) => data);
  const names = (each) => ["aria-label", "title", "alt", "placeholder"].map((key) => each.getAttribute(key));
  return [...page.querySelectorAll("*")].flatMap((each) => [...texts(each), ...names(each)]).filter(Boolean);
}"""
FRENCH = re.compile(
    r"[àâçéèêëîôùû«»]|\b(?:le|la|les|un|une|des|du|de|et|ou|tu|ta|tes|est|pas|sur|dans|avec|par|qui|que)\b"
)
# The game's own words, then proper names.
FIXED_WORDS = (
    *("Fin de session", "Fiabilité", "état", "rôle", "Rôle"),
    *("Tablée", "Le Héraut", "Français", "500 nuances de geek", "Les Brumes du port", "Maëlle", "Ysée"),
)
STAYS_FRENCH = re.compile("|".join(map(re.escape, [*(move.name for move in basic_moves()), *FIXED_WORDS])))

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


def route_of(url):
    with suppress(Resolver404):
        return resolve(urlsplit(url).path).url_name


def walk(name, open_page, demo, dice, **options):
    states, seat, routes = WALKS[name]
    page = open_page(getattr(demo, seat), **options)
    asked = {page.url}
    page.on("request", lambda request: asked.add(request.url))
    yield from states(page, demo, dice)
    assert set(routes.split()) - set(map(route_of, asked)) == set()


def french_in(page):
    texts = {" ".join(text.split()) for text in page.evaluate(WORDS)}
    return [f"French: {text[:90]}" for text in texts if FRENCH.search(STAYS_FRENCH.sub("", text))]


@needs_axe
@pytest.mark.parametrize("name", WALKS)
def test_in_english_axe_finds_nothing_in_either_theme_and_no_french_is_left(name, open_page, dice):
    found, axe = {}, AXE.read_text()
    with translation.override("en"):
        for state, page in walk(name, open_page, new_demo(), dice, color_scheme="dark", locale="en-GB"):
            if not page.evaluate("'axe' in window"):
                page.evaluate(axe)
            within = page.evaluate(TO_CHECK)
            found[state] = [*french_in(page), *page.evaluate(VIOLATIONS, {"within": within})]
            # A theme changes colours and nothing else.
            page.emulate_media(color_scheme="light")
            colours = {"within": within, "rules": ["color-contrast", "link-in-text-block"]}
            found[state] += page.evaluate(VIOLATIONS, colours)
            page.emulate_media(color_scheme="dark")
    assert not any(found.values()), report(found)


@needs_axe
@pytest.mark.quick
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
