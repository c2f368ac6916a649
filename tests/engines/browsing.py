"""Someone in WebKit or Firefox, who finds controls by their names and waits on conditions."""

import time
from pathlib import Path

from django.conf import settings
from selenium.common import WebDriverException

from sheets.models.seat import DEVICE_COOKIE
from tests.engines.drivers import PATIENCE, PHONE
from tests.visitor import sign_in

FIND = Path(__file__).with_name("find.js").read_text()
CONTROLS = "button, a, summary, [type=radio], [type=checkbox]"
FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=hidden])"
NOTE_ERRORS = """
  const note = (words) => sessionStorage.errors = `${sessionStorage.errors ?? ""}${words}\\n`;
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
"""


def until(condition, what="a condition"):
    """Gives the first true value. A page that is being replaced fails commands, which counts as not yet."""
    deadline, last = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if last := condition():
                return last
        except WebDriverException as error:
            last = error
        time.sleep(0.05)
    raise AssertionError(f"waited in vain for {what}: {last!r}")


class Browser:
    def __init__(self, driver, site, size=PHONE, language="fr", theme=None):
        self.driver, self.site, self.run = driver, site, driver.execute_script
        driver.get(f"{site}/healthz")
        driver.delete_all_cookies()
        self.set_cookie(settings.LANGUAGE_COOKIE_NAME, language)
        if theme:
            self.set_cookie("theme", theme)
        self.resize(*size)

    def set_cookie(self, name, value):
        self.driver.add_cookie({"name": name, "value": value, "path": "/", "sameSite": "Lax"})

    def resize(self, width, height):
        if self.driver.name == "firefox":
            viewport = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        else:
            toolbar = self.driver.get_window_size()["height"] - self.run("return innerHeight")
            self.driver.set_window_size(width, height + toolbar)
        self.wait(f"innerWidth === {width}")

    def sit(self, seat, path=""):
        self.set_cookie(DEVICE_COOKIE, sign_in(seat))
        self.visit(path if path.startswith("/") else f"/t/{seat.slug}/{path}")

    def visit(self, path):
        self.driver.get(self.site + path)
        self.loaded()

    def loaded(self):
        self.wait("document.readyState === 'complete'")
        self.wait("!document.querySelector('#signal:not([data-state=live])')")
        self.run(NOTE_ERRORS)

    def errors(self):
        """What the scripts of each page threw once it had loaded."""
        return self.run("return sessionStorage.errors ?? ''")

    def wait(self, expression, *arguments):
        return until(lambda: self.run(f"return {expression}", *arguments), expression)

    def text(self, selector):
        words = self.run("return document.querySelector(arguments[0])?.innerText", selector)
        return " ".join((words or "").split())

    def sees(self, words, within="body"):
        until(lambda: words in self.text(within), f"« {words} » in {within}")

    def look_for(self, name, kinds=CONTROLS):
        return self.run(FIND, name, kinds)

    def find(self, name, kinds=CONTROLS):
        return until(lambda: self.look_for(name, kinds), f"« {name} »")

    def tap(self, name, kinds=CONTROLS, group=None):
        def click():
            control = self.run(FIND, name, kinds, True, group)
            if control:
                control.click()
            return control

        control = until(click, f"a tap on « {name} »")
        # WebKit's driver answers before the page has had the tap.
        self.wait("!window.tapPending")
        return control

    def type(self, label, text):
        field = self.tap(label, FIELDS)
        self.keys(field, text)
        return field

    def keys(self, field, text):
        field.send_keys(text)
        self.wait("arguments[0].value.endsWith(arguments[1])", field, text)

    def open_notes(self):
        self.tap("Fiche")
        self.tap("", "#sheet [aria-controls$=notes-edit]")
        return self.tap("Notes", FIELDS)
