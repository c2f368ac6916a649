"""The list of unsent taps: each has a name, and is retried or dropped by choice."""

import pytest
from playwright.sync_api import expect

from sheets.actions import safety
from sheets.hosting import histories
from sheets.models import Card, CardKind, Entry
from tests.actions.game import now
from tests.browser import chromium
from tests.browser.phones import rolls
from tests.browser.relay import canned
from tests.browser.test_accessibility import AXE, SMALL_TARGETS, VIOLATIONS

COVERED = """(control) => {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const x = (left + right) / 2;
  return [top + 2, bottom - 2].some((y) => !control.contains(document.elementFromPoint(x, y)));
}"""


@pytest.fixture
def phone(game, open_phone):
    return open_phone(game.maelle.seat)


def is_covered(control):
    expect(control.page.locator("[data-local-busy]")).to_have_count(0)
    return control.evaluate(COVERED)


def suffer(phone, formula):
    phone.type("Dommages ou soins", formula)
    phone.tap("Subir")


def test_dismissed_taps_are_gone_for_good(game, phone, relay):
    phone.tap("PV")
    relay.cut()
    for _ in range(3):
        phone.tap("PV −1")
    phone.lists("−1 PV", "−1 PV", "−1 PV")
    phone.tap("Fermer", phone.toast)
    relay.restore()
    phone.find("PV −1").click(click_count=3)
    phone.has(pv=9)

    relay.cut()
    phone.tap("PV −1")
    relay.restore()
    phone.lists("−1 PV")
    phone.tap("Réessayer", phone.toast)
    phone.has(pv=8)
    expect(phone.toast).to_be_hidden()
    assert len(relay.requests("POST .*/change")) == 4


def test_each_tap_is_named_on_a_small_phone_and_hides_nothing_in_use(game, open_phone, relay, dice):
    small = {**chromium.PHONE, "viewport": {"width": 320, "height": 568}}
    phone = open_phone(game.maelle.seat, device=small)
    relay.cut()
    phone.tap("PV")
    suffer(phone, "1")
    phone.tap("PV +1")
    assert not is_covered(phone.find("PV +1"))
    phone.roll("Gamberger")
    assert not is_covered(phone.find("Lancer"))
    assert not is_covered(phone.find("Carte X", phone.page))
    phone.lists("Subir 1", "+1 PV", "Gamberger")
    assert phone.page.evaluate(SMALL_TARGETS) == []
    if AXE.exists():
        phone.page.evaluate(AXE.read_text())
        assert phone.page.evaluate(VIOLATIONS, None) == []

    relay.restore()
    dice(5, 5)
    phone.tap("Réessayer · Gamberger", phone.toast)
    phone.lists("Subir 1", "+1 PV")
    assert not is_covered(phone.panel.locator(".total"))
    phone.tap("Abandonner · +1 PV", phone.toast)
    phone.tap("Réessayer · Subir 1", phone.toast)
    expect(phone.toast).to_be_hidden()
    assert (now(game.maelle).pv, rolls()) == (11, 1)


def test_a_dropped_tap_cannot_arrive_later_and_one_that_had_counted_is_owned_up_to(game, phone, relay):
    def drop_a_held_tap():
        relay.posts = "held"
        phone.find("PV −1").click()
        phone.until(lambda: relay.holds)
        relay.cut()
        phone.tap("Abandonner", phone.toast)
        expect(phone.toast).to_be_hidden()

    phone.tap("PV")
    drop_a_held_tap()
    relay.restore()
    phone.until(Entry.objects.filter(action="drop").exists)
    assert set(relay.deliver()) == {422}
    assert now(game.maelle).pv == 12

    drop_a_held_tap()
    assert set(relay.deliver()) == {200}
    relay.restore()
    expect(phone.unsent).to_contain_text("il a compté")
    phone.has(pv=11)


def test_a_reload_keeps_the_list_and_a_restore_expires_it(game, phone, relay):
    relay.posts = canned(502)
    phone.tap("PV")
    suffer(phone, "2")
    phone.tap("PV −1")
    phone.page.reload()
    relay.restore()
    phone.lists("Subir 2", "−1 PV")
    phone.tap("Réessayer · Subir 2", phone.toast)
    expect(phone.panel).to_be_visible()
    phone.has(pv=10)

    # The retry reaches the restored server before the screen has heard of the restore.
    phone.stop_clock()
    relay.cut()
    histories.begin_after_restore("default")
    relay.restore()
    phone.find("Réessayer", phone.toast).dispatch_event("click")
    phone.page.clock.resume()
    expect(phone.unsent).to_contain_text("périmé")
    expect(phone.find("Réessayer", phone.toast)).to_have_count(0)
    assert now(game.maelle).pv == 10


def test_an_x_card_whose_pause_is_over_is_not_offered_again(game, phone, relay):
    relay.posts = "held"
    phone.find("Carte X").click()
    phone.until(lambda: relay.holds)
    relay.cut()
    phone.lists("Carte X : mettre la table en pause")
    relay.deliver()
    safety.pause(game.mc, None, paused=False)
    relay.restore()
    expect(phone.card("La partie reprend")).to_be_attached()
    expect(phone.toast).to_be_hidden()
    assert Card.objects.filter(kind=CardKind.EVENT).count() == 2
    assert not Entry.objects.exclude(key=None).exists()


def test_a_late_result_leaves_a_form_that_was_filled_in_anew(game, phone, relay):
    phone.tap("PV")
    relay.posts = "held"
    phone.type("Dommages ou soins", "2")
    phone.find("Subir").click()
    phone.until(lambda: relay.holds)
    relay.cut()
    phone.lists("Subir 2")
    phone.type("Dommages ou soins", "1d6")
    relay.deliver()
    relay.restore()
    expect(phone.toast).to_be_hidden()
    phone.has(pv=10)
    expect(phone.field("Dommages ou soins")).to_have_value("1d6")


def test_asking_after_taps_backs_off_heeds_retry_after_and_stops_while_hidden(phone, relay):
    asked = []
    phone.page.on("request", lambda each: "tablee-key" in each.headers and asked.append(each.method))

    def asks_in(seconds):
        asked.clear()
        for _ in range(seconds // 2):
            phone.let_pass(2)
            phone.page.wait_for_timeout(25)
        return asked.count("GET")

    def set_hidden(hidden):
        phone.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    phone.tap("PV")
    phone.stop_clock()
    relay.posts = canned(503, "Le serveur est débordé.", "text/plain", retry_after=12)
    phone.tap("PV −1")
    expect(phone.toast).to_contain_text("Le serveur est débordé.")
    expect(phone.unsent).to_contain_text("pas joué")
    assert asks_in(10) == 0

    relay.cut()
    phone.tap("PV −1")
    phone.tap("PV −1")
    assert 1 <= asks_in(40) <= 7
    set_hidden(True)
    assert asks_in(30) == 0
    set_hidden(False)
    assert asks_in(2) >= 1
