"""The system's Chromium, as a phone or as a laptop."""

import shutil

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Playwright taps sooner than a person can, and would do so before a new page has its scripts.
NO_TAP_BEFORE_LOAD = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { pointer-events: none }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("load", () => sheet.replaceSync(""));
}"""


def find():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(), args=QUIET)


def new_page(browser, device, **options):
    usual = {"locale": "fr-FR", "timezone_id": "Europe/Paris", "reduced_motion": "reduce"}
    context = browser.new_context(**{**usual, "service_workers": "block", **device, **options})
    context.set_default_timeout(10_000)
    context.add_init_script(NO_TAP_BEFORE_LOAD)
    return context.new_page()


def wait_until_live(page):
    page.locator("#signal[data-state=live]").wait_for()
