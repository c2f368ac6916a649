"""A player's phone at the far end of a `Relay`."""

import time

from playwright.sync_api import Error, expect

from sheets.models import Card, CardKind
from sheets.models.seat import DEVICE_COOKIE
from tests.browser import chromium
from tests.browser.people import Person
from tests.visitor import sign_in


def rolls():
    return Card.objects.filter(kind=CardKind.ROLL).count()


class Phone(Person):
    """Its clock runs by itself until `stop_clock()`, and `page.clock` moves it."""

    def __init__(self, page, seat, site, path=""):
        super().__init__(page)
        self.home = f"{site}/t/{seat.slug}/"
        self.signal, self.toast = page.locator("#signal"), page.locator("#toast")
        page.context.add_cookies([{"name": DEVICE_COOKIE, "value": sign_in(seat), "url": site}])
        # Playwright's clock also blanks the list of what the page has loaded, and how.
        page.context.add_init_script("window.loads = performance.getEntriesByType.bind(performance)")
        page.clock.install()
        page.context.add_init_script("performance.getEntriesByType = loads")
        page.goto(self.home + path)
        chromium.wait_until_live(page)

    def is_live(self):
        expect(self.signal.get_by_text("En direct")).to_be_visible()

    def says_it_is_offline(self):
        expect(self.signal.get_by_text("Hors ligne")).to_be_visible()

    @property
    def unsent(self):
        """The rows of the list of unsent taps."""
        return self.page.locator("#unsent li")

    def lists(self, *names):
        expect(self.unsent.locator("b")).to_have_text(list(names))

    def stop_clock(self):
        # On a busy machine the clock may pass the chosen moment before it is told to stop there.
        for margin in (0.3, 1, 3, 10):
            try:
                return self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + margin)
            except Error:
                continue
        raise AssertionError("the clock would not stop")

    def let_pass(self, seconds):
        self.page.clock.run_for(int(seconds * 1000))

    def open_idle_connections(self):
        """As many as the browser keeps to one host."""
        self.page.evaluate(
            "for (let n = 0; n < 6; n++) fetch(`/healthz?${n}`).then(() => opened++); opened = 0"
        )
        self.until(lambda: self.page.evaluate("window.opened") == 6)

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline, "waited in vain"
            self.page.wait_for_timeout(30)

    def mark(self):
        """`is_marked()` then tells whether this is still the same page."""
        self.page.evaluate("window.marked = true")

    def is_marked(self):
        return self.page.evaluate("window.marked === true")

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def open_notes(self):
        """The field of its PJ's notes, which waits in a fold of the sheet."""
        self.page.locator("#sheet [aria-controls$=notes-edit]").click()
        return self.field("Notes")

    def middle(self, control):
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def double_tap(self, control, next_control):
        """Two taps 0.1 s apart on the page's clock. The second lands on what the first has brought up."""
        control.click(trial=True)
        self.stop_clock()
        self.page.mouse.click(*self.middle(control))
        expect(next_control).to_be_visible()
        self.let_pass(0.1)
        self.page.mouse.click(*self.middle(next_control))
        self.page.clock.resume()
        self.settle()

    def stored(self):
        """The keys of the device's storage and the paths in its caches."""
        return self.page.evaluate(
            """async () => {
              const names = [...Object.keys(localStorage), ...Object.keys(sessionStorage)];
              for (const name of await caches.keys()) {
                const requests = await (await caches.open(name)).keys();
                names.push(...requests.map(({ url }) => new URL(url).pathname));
              }
              return names;
            }"""
        )
