"""Someone at a screen, who finds controls by their names and whose taps are counted."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect


def starting(name):
    """A name's beginning, with any kind of space."""
    return re.compile("^" + r"\s+".join(map(re.escape, name.split())))


class Person:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    @property
    def panel(self):
        return self.page.get_by_role("dialog")

    @property
    def journal(self):
        return self.page.get_by_role("log")

    def card(self, *words):
        """The latest card that holds all these words."""
        cards = self.journal.get_by_role("article")
        for each in words:
            cards = cards.filter(has_text=each)
        return cards.first

    def find(self, name, within=None, role="button"):
        """An open panel is where the eye goes first."""
        within = within or (self.panel if self.panel.count() else self.page)
        return within.get_by_role(role, name=starting(name)).first

    def tap(self, name, within=None, role="button"):
        self.settle()
        self.find(name, within, role).click()
        self.taps += 1
        self.settle()

    def pick(self, name, within=None):
        self.tap(name, within, "radio")

    def tick(self, name, within=None):
        self.tap(name, within, "checkbox")

    def type(self, label, text, within=None):
        self.find(label, within, "textbox").fill(text)

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        # A form may have led to another page meanwhile.
        self.page.wait_for_load_state()

    def close(self):
        """Go back to the main screen, which is where taps are counted from."""
        self.settle()
        self.page.keyboard.press("Escape")

    def tab(self, name):
        self.close()
        self.tap(name, self.page.get_by_role("navigation", name="Sections"))

    def move(self, name):
        self.close()
        self.tap(name, self.page.locator("#move-tiles"))

    def roll(self, name):
        self.move(name)
        self.tap("Lancer")

    @contextmanager
    def takes(self, most):
        before = self.taps
        yield
        assert 0 < self.taps - before <= most

    def has(self, *, pv=None, destin=None, xp=None):
        counters = self.page.locator("#counters")
        if pv is not None:
            expect(counters).to_contain_text(f"PV {pv} /")
        if destin is not None:
            expect(counters.get_by_role("img")).to_have_accessible_name(starting(f"{destin} sur"))
        if xp is not None:
            expect(counters).to_contain_text(re.compile(rf"XP {xp}\b"))
