"""What WebKit or Firefox does otherwise than Chromium."""

import time

import pytest

from tests.engines.browsing import FIELDS, until

pytestmark = pytest.mark.slow

PANEL = "document.querySelector('dialog[open]')"
# No desktop browser has an on-screen keyboard. On iOS, it shrinks and moves the visual viewport only.
KEYBOARD = """
  const [height, offsetTop] = arguments;
  for (const [name, value] of Object.entries({ height, offsetTop })) {
    Object.defineProperty(visualViewport, name, { value, configurable: true });
  }
  visualViewport.dispatchEvent(new Event("resize"));
"""
# What Safari does before 16.4 with a query that it cannot read.
FORGET_MEDIA_RANGES = """
  for (const rule of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
    if (/[<>]/.test(rule.media?.mediaText)) rule.media.mediaText = "not all";
  }
"""


def test_no_panel_slides_sideways(game, phone):
    phone.sit(game.maelle.seat)
    for name in ("Menu", "Négocier", "Lancer"):
        phone.tap(name)
        phone.sees({"Lancer": "Maëlle"}.get(name, name), "dialog[open] h2")
        assert phone.run(f"{PANEL}.scrollLeft = 50; return {PANEL}.scrollLeft") == 0
        if name == "Menu":
            phone.tap("Fermer")


def test_a_note_grows_with_its_text_and_shrinks_once_sent(game, phone):
    phone.sit(game.mc)
    phone.tap("Préparation")
    note = phone.tap("Nouvelle note", FIELDS)
    empty = note.size["height"]
    phone.keys(note, "WWWWWWWWWWWW " * 7)
    phone.wait("arguments[0].scrollHeight <= arguments[0].clientHeight + 1", note)
    assert note.size["height"] > 7 * 20
    phone.tap("Noter")
    until(lambda: note.size["height"] == empty)


def test_a_long_text_is_whole_as_soon_as_it_is_shown(game, phone):
    game.maelle.notes = "Une ligne.\n" * 10
    game.maelle.save()
    phone.sit(game.maelle.seat)
    notes = phone.open_notes()
    phone.wait("arguments[0].clientHeight > 200", notes)


@pytest.mark.parametrize("driver", ["webkit"], indirect=True)
def test_a_panel_stays_above_the_keyboard(game, phone):
    phone.sit(game.mc)
    phone.tap("Personnages")
    phone.tap("Jet pour tous")
    field = phone.tap("", FIELDS)
    for top in (0, 120):
        phone.run(KEYBOARD, 400, top)
        for element in (PANEL, "arguments[0]"):
            box = f"{element}.getBoundingClientRect()"
            phone.wait(f"{box}.top >= {top} && {box}.bottom <= {top + 400}", field)
    phone.run(KEYBOARD, phone.run("return innerHeight"), 0)
    phone.wait(f"{PANEL}.getBoundingClientRect().bottom === innerHeight")


@pytest.mark.parametrize("size", [(390, 844), (1366, 768)])
def test_the_mc_who_has_scrolled_is_told_of_new_rolls(game, phone, size):
    for _ in range(15):
        game.roll(game.maelle, "negocier", 5, 5)
    phone.resize(*size)
    phone.sit(game.mc)
    phone.run("document.querySelector('[role=log]').children[12].scrollIntoView()")
    phone.run("return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert not phone.look_for("Du nouveau")
    game.roll(game.corvin, "negocier", 5, 5)
    phone.sees("Corvin", "[role=log]")
    phone.wait("!document.querySelector('[data-local-fresh]')")
    phone.tap("Du nouveau")
    until(lambda: not phone.look_for("Du nouveau"))
    phone.wait("document.querySelector('[role=log] > *').getBoundingClientRect().top > 0")


def test_settings_outlive_a_week(game, phone):
    phone.sit(game.maelle.seat)
    phone.tap("Menu")
    phone.tap("Thème, son et réglages")
    phone.tap("Sombre")
    phone.tap("Son")
    next_month = time.time() + 30 * 24 * 3600
    for name in ("theme", "tablee_sound"):
        until(lambda name=name: (phone.driver.get_cookie(name) or {}).get("expiry", 0) > next_month, name)

    # Safari also empties the storage of a site that was not used for a week.
    phone.run("localStorage.clear()")
    phone.sit(game.maelle.seat)
    phone.tap("Menu")
    phone.tap("Thème, son et réglages")
    assert phone.find("Sombre").is_selected()
    assert phone.find("Son").is_selected()


@pytest.mark.parametrize("driver", ["webkit"], indirect=True)
def test_keep_awake_resumes_at_the_first_tap_on_a_new_page(game, phone):
    phone.sit(game.maelle.seat)
    phone.tap("Menu")
    phone.tap("Thème, son et réglages")
    phone.tap("Garder l’écran allumé")
    phone.sit(game.maelle.seat)
    # The lock stays WebKit's own, which refused the one that the page asked for as it loaded.
    phone.run("""
      const request = navigator.wakeLock.request.bind(navigator.wakeLock);
      navigator.wakeLock.request = async () => (window.granted = await request());
    """)
    phone.tap("Menu")
    phone.wait("window.granted?.released === false")


def test_only_a_browser_that_lacks_the_recent_css_is_told_that_it_is_too_old(phone):
    phone.visit("/")
    assert "trop ancien" not in phone.text("body")
    phone.run(FORGET_MEDIA_RANGES)
    phone.sees("il faut au moins iOS 16.4")
