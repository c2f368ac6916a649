"""Sound, theme, hints and motion, and play by keyboard and screen reader."""

import re

from playwright.sync_api import expect

from sheets.actions import mc, texts
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from sheets.screens.journal import PAGE_SIZE
from tests.browser import chromium
from tests.browser.people import starting

# A headless browser has no motor, speaker or screen to keep awake, so what is asked of them is noted.
NOTE_DEVICE = """() => {
  window.felt = { buzzes: 0, tones: 0, awake: 0 };
  navigator.vibrate = () => felt.buzzes++;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (time) { felt.tones++; start.call(this, time); };
  navigator.wakeLock.request = async () => (felt.awake++, { release: () => felt.awake-- });
}"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
NOTE_ANNOUNCEMENTS = """() => {
  window.said = [];
  const live = "[role=status], [role=alert], [role=log]:not([aria-live=off]), [aria-live=polite]";
  new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) => {
    if (!target.closest(live)) return;
    for (const node of addedNodes) said.push(node.textContent.replace(/\\s+/g, " "));
  })).observe(document.body, { childList: true, subtree: true });
}"""


def test_sound_vibration_and_keep_awake_wait_to_be_asked_for_and_the_title_is_marked(game, open_phone):
    phone = open_phone(game.maelle.seat)
    page = phone.page
    page.evaluate(NOTE_DEVICE)
    phone.tap("Menu")
    game.roll(game.corvin, "negocier", 5, 5)
    expect(phone.card("Corvin")).to_be_attached()
    assert page.evaluate("felt") == {"buzzes": 0, "tones": 0, "awake": 0}

    phone.page.get_by_text("Thème, son et réglages").click()
    for setting in ("Son", "Vibration", "Garder l’écran allumé"):
        phone.tick(setting)
    game.roll(game.ysee, "negocier", 5, 5)
    expect(phone.card("Ysée")).to_be_attached()
    assert page.evaluate("felt") == {"buzzes": 1, "tones": 3, "awake": 1}
    expect(page).to_have_title(starting("Maëlle"))

    page.evaluate(HIDE, True)
    mc.request(game.mc, None, pjs=[game.maelle.ref], asks=Request())
    expect(page).to_have_title(starting("● Maëlle"))
    assert page.evaluate("felt") == {"buzzes": 2, "tones": 5, "awake": 0}
    page.evaluate(HIDE, False)
    expect(page).to_have_title(starting("Maëlle"))
    assert page.evaluate("felt.awake") == 1

    page.reload()
    phone.tap("Menu")
    phone.page.get_by_text("Thème, son et réglages").click()
    expect(phone.find("Son", role="checkbox")).to_be_checked()


def test_the_theme_and_motion_follow_the_system_and_a_hint_shows_once(game, open_phone):
    phone = open_phone(game.maelle.seat, color_scheme="dark", reduced_motion="no-preference")
    page = phone.page

    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.search(r"\d+", colour)[0]) < 128

    assert is_dark()
    page.emulate_media(color_scheme="light")
    assert not is_dark()
    phone.tap("Menu")
    phone.page.get_by_text("Thème, son et réglages").click()
    phone.pick("Sombre")
    assert is_dark()

    hint = page.locator("[data-hint]")
    expect(hint).to_be_visible()
    phone.roll("Négocier")
    die = phone.panel.locator(".die").first
    expect(die).to_have_css("animation-name", "tumble")
    page.emulate_media(reduced_motion="reduce")
    expect(die).to_have_css("animation-name", "none")
    expect(hint).to_be_hidden()

    page.reload()
    phone.is_live()
    assert is_dark()
    expect(hint).to_be_hidden()
    bars = (
        "metas => metas.filter((each) => matchMedia(each.media).matches).map((each) => each.dataset.scheme)"
    )
    assert page.locator("[name=theme-color]").evaluate_all(bars) == ["dark"]


def tab_to(player, control):
    for _ in range(25):
        player.page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError("Tab does not lead there")


def test_a_whole_roll_is_played_by_keyboard_and_each_result_is_announced_once(game, open_phone, dice):
    player = open_phone(game.maelle.seat, device=chromium.LAPTOP)
    page, press = player.page, player.page.keyboard.press
    page.evaluate(NOTE_ANNOUNCEMENTS)
    title = player.panel.get_by_role("heading", level=2)
    tile = player.find("Sortir la lame")

    def enter(name):
        tab_to(player, player.find(name, player.panel))
        press("Enter")
        player.settle()

    tile.focus()
    press("Enter")
    expect(title).to_be_focused()
    dice(3, 3, 4)
    enter("Lancer")
    expect(title).to_have_text("Maëlle · Sortir la lame")
    expect(title).to_be_focused()

    # Destin is on the result, with its price and what it buys, and the whole card follows the new total.
    expect(player.panel).to_contain_text("Échec")
    expect(player.find("1 Destin → 7")).to_have_accessible_description("Réussite partielle")
    enter("1 Destin → 7")
    expect(player.panel.locator(".band")).to_have_text("Réussite partielle")
    expect(player.panel).not_to_contain_text("Échec")
    expect(title).to_be_focused()
    enter("Dommages")
    expect(player.panel).to_contain_text("dommages")
    expect(title).to_be_focused()
    press("Escape")
    expect(tile).to_be_focused()

    game.roll(game.corvin, "negocier", 5, 5)
    expect(player.card("Corvin")).to_be_visible()
    said = page.evaluate("said")
    assert [re.search(r"· (\d+)", each)[1] for each in said] == ["6", "7", "7", "10"]
    assert len(set(said)) == 4

    # A request takes its form away with it, and the focus stays where the game is played.
    mc.request(game.mc, None, pjs=[game.maelle.ref], move="negocier", asks=Request())
    player.find("Mes dés", page.locator(".call")).press("Enter")
    for key in ("Space", "Tab", "Space", "l"):
        press(key)
    expect(player.panel).to_contain_text("1 + 1")
    press("Escape")
    expect(page.locator(".pane-play")).to_be_focused()


def test_shortcuts_play_a_move_but_not_while_typing_nor_once_switched_off(game, open_phone):
    player = open_phone(game.maelle.seat, device=chromium.LAPTOP)
    page, press = player.page, player.page.keyboard.press
    press("d")
    press("l")
    expect(player.panel.get_by_role("heading", level=2)).to_have_text("Maëlle · Dommages")
    press("1")
    expect(player.panel).to_have_id(page.locator("[data-key='1']").get_attribute("data-open"))
    press("Escape")

    player.open_notes().press_sequentially("d1p")
    expect(player.field("Notes")).to_have_value("d1p")
    player.tap("Menu")
    player.page.get_by_text("Thème, son et réglages").click()
    player.tap("Raccourcis clavier", role="checkbox")
    press("Escape")
    press("p")
    expect(player.panel).to_have_count(0)


def test_an_old_card_that_is_only_drawn_again_is_not_announced(game, open_page):
    old = game.roll(game.maelle, "damage", 4)
    for _ in range(PAGE_SIZE):
        game.change(game.corvin, "xp", 1)
    page = open_page(game.mc)
    expect(page.locator(f"#c{old.ref}")).to_have_count(0)
    page.evaluate(NOTE_ANNOUNCEMENTS)
    renaming = {"field": "name", "value": "Maëlle II", "seen": version_of("Maëlle")}
    texts.edit_text(game.mc, None, kind="pj", ref=game.maelle.ref, **renaming)
    expect(page.locator(f"#c{old.ref}")).to_be_attached()
    assert not [each for each in page.evaluate("said") if "Maëlle" in each]
