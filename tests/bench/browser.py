"""What a roll costs a slow phone's main thread, on a fresh page and after a long evening."""

import itertools
import statistics
import time
from collections import defaultdict

from playwright.sync_api import sync_playwright

from tests.bench.costs import FACES, usual_tables
from tests.bench.versions import for_each, in_turn, serving
from tests.browser import chromium
from tests.browser.people import starting

SLOWDOWN = 4
EVENING_ROLLS = 500
# Fewer than a screen may miss without reloading.
ROLLS_AT_ONCE = 20
# The socket's copy of the roll is applied late, and the dice tumble for up to a second.
SETTLE_SECONDS = 1.2
# How long the last rolls of the evening stay announced.
TICKER_SECONDS = 4
# Playwright's own waiting searches the page, and would be counted as the page's work.
UNTIL_RESULT = """() => new Promise((resolve, reject) => {
  const limit = setTimeout(() => reject(new Error("no result on screen")), 30_000);
  const check = () => {
    if (!document.getElementById("result").open) return setTimeout(check, 50);
    clearTimeout(limit);
    resolve();
  };
  check();
})"""


class SlowPhone:
    def __init__(self, browser, url, player):
        self.page = chromium.new_page(browser, chromium.PHONE, reduced_motion="no-preference")
        context = self.page.context
        context.set_default_timeout(60_000)
        context.add_cookies([{"name": n, "value": v, "url": url} for n, v in player.client.cookies.items()])
        self.page.goto(f"{url}/t/{player.slug}/")
        chromium.wait_until_live(self.page)
        self._loaded_at = self.page.evaluate("performance.timeOrigin")
        self._devtools = context.new_cdp_session(self.page)
        self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def roll(self):
        """The main thread's milliseconds, from the tap on « Lancer » until the result has settled."""
        page = self.page
        page.get_by_role("button", name=starting("Négocier")).first.tap()
        button = page.get_by_role("dialog").get_by_role("button", name=starting("Lancer")).first
        # This waits until the panel has stopped moving.
        button.tap(trial=True)
        box = button.bounding_box()
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        before = self._busy_seconds()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.evaluate(UNTIL_RESULT)
        time.sleep(SETTLE_SECONDS)
        spent = self._busy_seconds() - before
        # Throttling keeps a core busy, even while the page is idle.
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        page.keyboard.press("Escape")
        return 1000 * spent

    def elements(self):
        assert self.page.evaluate("performance.timeOrigin") == self._loaded_at, "the page was reloaded"
        return self.page.evaluate("document.querySelectorAll('*').length")

    def _busy_seconds(self):
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def browser(versions, seconds):
    if not chromium.find():
        print("Skipped: no Chromium on PATH")
        return
    rolls = max(3, 2 * seconds // 3)
    with serving(versions), sync_playwright() as playwright:
        tables = usual_tables(versions)
        running = chromium.launch(playwright)
        phones = {each: SlowPhone(running, each.server.url, tables[each].players[0]) for each in versions}
        _measure(phones, rolls, "", "On a fresh page")
        for _ in range(EVENING_ROLLS // ROLLS_AT_ONCE):
            latest = for_each(versions, lambda version: _roll_a_while(tables[version].players[1:]))
            for version, card in latest.items():
                phones[version].page.locator(f"#c{card}").wait_for(state="attached")
        time.sleep(TICKER_SECONDS)
        _measure(phones, rolls, "_late", f"After {EVENING_ROLLS} rolls")
        running.close()
    for figures in (version.figures for version in versions):
        figures["phone_late_ratio"] = round(figures["phone_late_ms"] / figures["phone_ms"], 2)


def _roll_a_while(players):
    """Gives the last card."""
    turns = zip(itertools.cycle(players), itertools.cycle(FACES))
    for player, (first, second) in itertools.islice(turns, ROLLS_AT_ONCE):
        card = player.post(f"pj-{player.pj}-roll", move="negocier", **{"face-1": first, "face-2": second})
    return card


def _measure(phones, rolls, suffix, label):
    elements = {version: phone.elements() for version, phone in phones.items()}
    times = defaultdict(list)
    for version in in_turn(list(phones), rolls):
        times[version].append(phones[version].roll())
    for version, some in times.items():
        median = round(statistics.median(some))
        version.figures |= {f"phone{suffix}_ms": median, f"phone{suffix}_elements": elements[version]}
        version.say(
            f"{label}: {median} ms ({min(some):.0f} to {max(some):.0f}), {elements[version]} elements"
        )
