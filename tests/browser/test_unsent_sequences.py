"""Generated sequences of taps on a bad network, against a model that knows only what was asked for."""

import random
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from sheets.models import PJ, Card
from sheets.views import gestures
from tests.actions.game import now
from tests.browser.relay import canned

PV = 70
DELTAS = {"−1 PV": -1, "+1 PV": 1, "Subir 2": -2, "Subir 3": -3}
FATES = ["answered", "cut", "cut", "unanswered", "held", "held", "busy"]


@dataclass(eq=False)
class Tap:
    name: str
    counted: bool = False
    expired: bool = False
    # "flying", "listed", "dropped" (the server has not been told), "owned" (dropped too late) or "gone".
    place: str = "flying"


class Model:
    def __init__(self):
        self.taps, self.held = [], []

    def rows(self):
        return [tap for tap in self.taps if tap.place in ("listed", "owned")]

    def retriable(self):
        return [tap for tap in self.rows() if tap.place == "listed" and not tap.expired]

    def tap(self, name):
        """A form sent again as it was is the same tap. A stepper's is another."""
        for row in self.rows():
            if row.name == name and name.startswith("Subir"):
                if row in self.retriable():
                    return row
                self.drop(row)
        self.taps.append(Tap(name))
        return self.taps[-1]

    def send(self, tap, fate, time):
        tap.counted |= fate in ("answered", "unanswered")
        tap.place = "gone" if fate == "answered" else "listed"
        if fate == "held":
            self.held.append((tap, time))

    def drop(self, tap):
        tap.place = "gone" if tap.place == "owned" else "dropped"

    def deliver(self, time):
        for tap, sent in self.held:
            tap.counted |= time - sent < 20 and tap.place in ("listed", "dropped")
        self.held = []

    def reach_server(self):
        for tap in self.taps:
            if tap.place == "dropped":
                tap.place = "owned" if tap.counted else "gone"
            elif tap.place == "listed" and tap.counted:
                tap.place = "gone"


class Evening:
    """Does each step to the phone and to the model. The phone's clock is stopped, and is the server's too."""

    def __init__(self, phone, relay, seed):
        self.phone, self.page, self.relay = phone, phone.page, relay
        self.model, self.random, self.flying = Model(), random.Random(seed), set()
        self.page.on("request", lambda request: self.flying.add(request))
        for end in ("requestfinished", "requestfailed"):
            self.page.on(end, lambda request: self.flying.discard(request))
        phone.stop_clock()
        self.time = self.page.evaluate("Date.now()") / 1000

    def wait(self, seconds):
        self.time += seconds
        self.page.clock.fast_forward(int(seconds * 1000))
        self.land()

    def land(self):
        self.page.evaluate("0")
        self.phone.until(lambda: not self.flying)

    def send(self, tap, control):
        fate = self.random.choice(FATES)
        self.relay.restore()
        busy = canned(503, "Occupé", "text/plain", retry_after=1)
        self.relay.posts = {"unanswered": "unanswered", "held": "held", "busy": busy}.get(fate)
        if fate == "cut":
            self.relay.cut()
        held = self.relay.holds
        with self.page.expect_request(lambda request: request.method == "POST"):
            control.click()
        if fate == "held":
            self.phone.until(lambda: self.relay.holds > held)
            self.relay.cut()
        self.land()
        self.phone.settle()
        self.model.send(tap, fate, self.time)
        return f"{tap.name} {fate}"

    def tap(self):
        name = self.random.choice(list(DELTAS))
        if not self.page.locator("#pv").is_visible():
            self.page.locator("#counters [data-open=pv]").dispatch_event("click")
        if name.startswith("Subir"):
            self.phone.type("Dommages ou soins", name[-1])
        control = self.phone.find("Subir" if name.startswith("Subir") else f"PV {name[:2]}")
        return self.send(self.model.tap(name), control)

    def button(self, name, tap):
        return self.phone.find(name, self.phone.unsent.nth(self.model.rows().index(tap)))

    def retry(self):
        tap = self.random.choice(self.model.retriable())
        return self.send(tap, self.button("Réessayer", tap))

    def drop(self):
        tap = self.random.choice(self.model.rows())
        self.button("Abandonner", tap).click()
        self.model.drop(tap)
        return tap.name

    def dismiss(self):
        self.phone.find("Fermer", self.phone.toast).click()
        for tap in self.model.rows():
            self.model.drop(tap)

    def deliver(self):
        # The server's limit of 20 s is measured in whole seconds.
        while any(17 < self.time - sent < 23 for _, sent in self.model.held):
            self.wait(6)
        self.relay.deliver()
        self.model.deliver(self.time)

    def expire(self):
        self.wait(301)
        for tap in self.model.taps:
            tap.expired = True

    def reconnect(self):
        self.relay.restore()
        self.model.reach_server()
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        names = [tap.name for tap in self.model.rows()]

        def caught_up():
            self.wait(0.4)
            dropping = self.page.evaluate("Object.values(sessionStorage).join().includes('dropping')")
            return not dropping and self.phone.unsent.locator("b").all_inner_texts() == names

        self.phone.until(caught_up)

    def step(self):
        rows = len(self.model.rows())
        weights = {
            self.tap: 5,
            self.retry: 4 * bool(self.model.retriable()),
            self.drop: 2 * bool(rows),
            self.dismiss: rows > 1,
            self.deliver: 3 * bool(self.model.held),
            self.expire: 0.5 * bool(rows),
            self.reconnect: 2,
        }
        (step,) = self.random.choices(list(weights), list(weights.values()))
        print(step.__name__, step() or "")
        # Between steps the phone is offline, so that only `reconnect` lets it ask after its taps.
        self.relay.cut()
        self.wait(0.4)


@pytest.mark.parametrize("seed", range(3))
def test_what_counts_and_what_is_listed_follow_from_what_was_asked(
    game, open_phone, relay, monkeypatch, seed
):
    PJ.objects.update(pv=PV, pv_max=99)
    evening = Evening(open_phone(game.maelle.seat), relay, seed)
    monkeypatch.setattr(gestures, "time", SimpleNamespace(time=lambda: evening.time))
    model, phone = evening.model, evening.phone

    def check():
        counted = [DELTAS[tap.name] for tap in model.taps if tap.counted]
        assert (now(game.maelle).pv, Card.objects.count()) == (PV + sum(counted), len(counted))
        phone.lists(*(tap.name for tap in model.rows()))
        expect(phone.unsent.get_by_role("button", name="Réessayer")).to_have_count(len(model.retriable()))
        for tap, text in zip(model.rows(), phone.unsent.all_inner_texts(), strict=True):
            assert ("a compté" in text) == (tap.place == "owned")
            assert not (tap.counted and "pas joué" in text.lower())

    for _ in range(25):
        evening.step()
        check()
    evening.reconnect()
    relay.cut()
    evening.deliver()
    evening.reconnect()
    check()
    phone.has(pv=now(game.maelle).pv)
