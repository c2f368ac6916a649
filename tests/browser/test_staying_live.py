"""A screen is current, or says that it is not. Seconds are counted on the page's own stopped clock."""

import re
from itertools import pairwise

import pytest
from django.apps import apps
from django.core import serializers
from playwright.sync_api import expect

from sheets.actions import safety
from sheets.models import Card, Entry
from sheets.screens import screen
from tests.browser.phones import rolls
from tests.browser.relay import canned
from tests.browser.test_offline import has_kept


def begin_a_roll(phone):
    phone.move("Advienne que pourra")
    phone.pick("TEM")
    phone.tick("−1 MC")
    phone.tap("Plus")
    phone.type("Modificateur libre", "+3")


def the_roll_is_as_it_was_left(phone):
    expect(phone.find("TEM", phone.panel, "radio")).to_be_checked()
    expect(phone.find("−1 MC", phone.panel, "checkbox")).to_be_checked()
    expect(phone.field("Modificateur libre")).to_have_value("+3")
    expect(phone.find("Lancer 2d6 + 2", phone.panel)).to_be_visible()


@pytest.mark.quick
def test_after_a_lost_signal_a_sleep_or_a_restart_the_screen_heals_by_itself(game, open_phone, relay, live):
    phone = open_phone(game.maelle.seat)
    begin_a_roll(phone)
    phone.mark()
    phone.stop_clock()

    def heals(pv):
        phone.let_pass(2)
        phone.has(pv=pv)
        phone.is_live()
        the_roll_is_as_it_was_left(phone)

    relay.cut()
    phone.says_it_is_offline()
    game.change(game.maelle, "pv", -1)
    relay.restore()
    heals(pv=game.maelle.pv - 1)

    relay.go_silent()
    game.change(game.maelle, "pv", -1)
    phone.page.clock.fast_forward("01:00:00")
    phone.let_pass(1)
    phone.says_it_is_offline()
    relay.restore()
    heals(pv=game.maelle.pv - 2)

    live.stop()
    phone.let_pass(1)
    phone.says_it_is_offline()
    game.change(game.maelle, "pv", -1)
    live.start()
    heals(pv=game.maelle.pv - 3)
    assert phone.is_marked()


@pytest.mark.parametrize("outage", [0, 3, 12])
def test_connections_that_die_without_a_sign_delay_neither_the_screen_nor_the_next_tap(
    game, open_phone, relay, outage
):
    phone = open_phone(game.maelle.seat)
    phone.stop_clock()
    phone.open_idle_connections()
    relay.go_silent()
    phone.let_pass(outage)
    game.change(game.maelle, "pv", -1)
    relay.restore()
    phone.let_pass(2)
    phone.has(pv=game.maelle.pv - 1)
    phone.is_live()

    phone.let_pass(10)
    phone.page.clock.resume()
    phone.roll("Négocier")
    expect(phone.find("Garder ce résultat")).to_be_visible()


def test_a_slow_link_is_given_time_for_its_handshake(game, open_phone, relay):
    phone = open_phone(game.maelle.seat)
    sockets, frames = [], []
    phone.page.on("websocket", lambda each: (sockets.append(each), each.on("framereceived", frames.append)))
    relay.delay = 1.3
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.until(lambda: frames)
    assert len(sockets) < 6


def test_where_a_proxy_drops_sockets_the_screen_polls_and_believes_only_the_server(game, open_phone, relay):
    relay.sockets = False
    phone = open_phone(game.maelle.seat)
    phone.mark()
    game.roll(game.corvin, "negocier", 5, 5)
    expect(phone.card("Corvin", "Négocier")).to_be_visible()

    # A hotel's sign-in page, and a tunnel that has closed.
    for answer in (canned(200, "<h1>Wi-Fi</h1>"), canned(404, "No such tunnel")):
        relay.everything = answer
        phone.says_it_is_offline()
        relay.restore()
        phone.is_live()

    relay.sockets = True
    phone.page.clock.fast_forward(16_000)
    phone.until(lambda: any("/live" in request and size for request, size in relay.log))
    assert phone.is_marked()


@pytest.mark.parametrize("way", ["socket", "poll", "offline copy"])
def test_a_phone_that_was_away_during_a_restore_gets_a_fresh_page(game, open_phone, relay, live, way):
    relay.sockets = way != "poll"
    backup = serializers.serialize(
        "json", [row for model in apps.get_app_config("sheets").get_models() for row in model.objects.all()]
    )
    phone = open_phone(game.maelle.seat, service_workers="allow" if way == "offline copy" else "block")
    game.change(game.maelle, "pv", -5)
    game.roll(game.corvin, "negocier", 5, 5)
    expect(phone.card("Corvin", "Négocier")).to_be_visible()
    if way == "offline copy":
        has_kept(phone, "Corvin · Négocier")
    relay.cut()
    if way == "offline copy":
        phone.page.reload()
        phone.has(pv=game.maelle.pv - 5)

    live.stop()
    Entry.objects.all().delete()
    Card.objects.all().delete()
    for row in serializers.deserialize("json", backup):
        row.save()
    live.start()
    for _ in range(3):
        game.change(game.corvin, "pv", -1)
    relay.restore()
    phone.has(pv=game.maelle.pv)
    phone.is_live()
    expect(phone.card("Corvin", "Négocier")).to_have_count(0)
    expect(phone.page.get_by_text("La table est revenue à une sauvegarde")).to_be_visible()


# Counts on the page's own clock, and stands in for the server's answers to polls when `window.answer` is set.
WATCH_REQUESTS = """
window.sent = { polls: [], sockets: [], presence: [], most: 0 };
let pending = 0;
const realFetch = fetch;
window.fetch = async (address, options) => {
  const kind = /updates$/.test(address) ? "polls" : /presence$/.test(address) && "presence";
  if (!kind) return realFetch(address, options);
  sent[kind].push(Date.now());
  pending += kind === "polls";
  sent.most = Math.max(sent.most, pending);
  let done = kind !== "polls";
  const finish = () => { pending -= !done; done = true; };
  options.signal.addEventListener("abort", finish);
  try {
    return window.answer ? new Response("", answer) : await realFetch(address, options);
  } finally {
    finish();
  }
};
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    sent.sockets.push(address);
  }
};
"""


def watch_requests(phone):
    phone.page.evaluate(f"() => {{{WATCH_REQUESTS}}}")
    return lambda: phone.page.evaluate("sent")


def set_hidden(phone, hidden):
    phone.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def gaps(times):
    return [later - earlier for earlier, later in pairwise(times)]


def test_a_silent_server_is_asked_by_one_poll_at_a_time(game, open_phone, relay):
    phone = open_phone(game.maelle.seat)
    phone.stop_clock()
    sent = watch_requests(phone)
    relay.go_silent()
    phone.let_pass(15)
    assert len(sent()["polls"]) > 5
    assert sent()["most"] == 1


def test_a_busy_server_is_left_alone_as_long_as_it_asks_and_then_longer(game, open_phone, relay):
    phone = open_phone(game.maelle.seat)
    phone.stop_clock()
    sent = watch_requests(phone)
    phone.page.evaluate("window.answer = { status: 503, headers: { 'Retry-After': '3' } }")
    relay.cut()
    phone.says_it_is_offline()
    phone.let_pass(60)
    waits = gaps(sent()["polls"])
    assert min(waits) >= 3000
    assert len(set(waits)) > 2
    assert len(sent()["sockets"]) <= len(sent()["polls"]) + 1

    phone.page.evaluate("window.answer = null")
    relay.restore()
    game.change(game.maelle, "pv", -1)
    phone.page.clock.fast_forward(34_000)
    phone.has(pv=game.maelle.pv - 1)
    phone.is_live()


def test_a_hidden_page_only_keeps_a_quiet_socket_and_still_tells_of_a_roll(game, open_phone, relay):
    phone = open_phone(game.maelle.seat)
    phone.stop_clock()
    sent, frames = watch_requests(phone), []
    phone.page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    set_hidden(phone, True)
    phone.let_pass(4)
    phone.until(lambda: frames)
    phone.let_pass(30)
    game.roll(game.corvin, "negocier", 5, 5)
    expect(phone.page).to_have_title(re.compile("^●"))
    [address] = sent()["sockets"]
    assert "hidden=1" in address

    relay.cut()
    for _ in range(12):
        phone.let_pass(5)
    assert sent()["polls"] == []
    assert 2 < len(sent()["sockets"]) < 15

    game.change(game.maelle, "pv", -1)
    relay.restore()
    set_hidden(phone, False)
    phone.has(pv=game.maelle.pv - 1)
    assert "hidden" not in sent()["sockets"][-1]


def test_presence_is_not_asked_of_a_busy_server_or_by_a_hidden_page(game, open_phone):
    laptop = open_phone(game.mc)
    sent = watch_requests(laptop)
    laptop.page.evaluate("window.answer = { status: 503, headers: { 'Retry-After': '20' } }")

    def let_pass(seconds):
        for _ in range(seconds // 4):
            laptop.page.clock.fast_forward(4000)

    # A page that knows itself offline asks nothing at all, which would prove nothing here.
    laptop.page.evaluate(
        "Object.defineProperty(document.getElementById('signal'), 'dataset', { get: () => ({}) })"
    )
    let_pass(80)
    asked = sent()["presence"]
    assert min(gaps(asked)) >= 20_000
    set_hidden(laptop, True)
    let_pass(60)
    assert sent()["presence"] == asked


def test_an_upgrade_reloads_the_page_with_its_open_choices(game, open_phone, relay, settings, dice):
    phone = open_phone(game.maelle.seat)
    begin_a_roll(phone)
    relay.cut()
    settings.RELEASE = "next"
    relay.restore()
    expect(phone.page.locator("body")).to_have_attribute("data-release", "next")
    phone.is_live()
    the_roll_is_as_it_was_left(phone)

    # A roll that the next release answers is shown by the next page.
    settings.RELEASE = "after-next"
    dice(3, 4)
    phone.find("Lancer").click()
    expect(phone.page.locator("body")).to_have_attribute("data-release", "after-next")
    expect(phone.page.locator("[data-ref]").first).to_contain_text("3 + 4")
    assert rolls() == 1


def test_an_upgrade_leaves_a_form_being_filled_in_alone(game, open_phone, settings):
    phone = open_phone(game.maelle.seat, "new-pj")
    phone.type("Nom du PJ", "Isaure")
    settings.RELEASE = "next"
    safety.pause(game.mc, None, paused=True)
    expect(phone.page.get_by_text("La table est en pause")).to_be_visible()
    expect(phone.find("Nom du PJ", role="textbox")).to_have_value("Isaure")


def test_a_phone_that_missed_a_lot_gets_a_fresh_page_and_no_flood(game, open_phone, relay, monkeypatch):
    monkeypatch.setattr(screen, "MOST_MISSED_CARDS", 6)
    phone = open_phone(game.maelle.seat)

    def misses(count):
        relay.cut()
        for _ in range(count):
            game.roll(game.corvin, "negocier", 5, 5)
        relay.restore()

    phone.stop_clock()
    misses(5)
    phone.let_pass(1)
    expect(phone.journal.get_by_role("article")).to_have_count(5)
    expect(phone.page.locator("#ticker span")).to_have_count(3)

    phone.page.clock.resume()
    phone.tab("Journal")
    phone.mark()
    misses(7)
    expect(phone.journal.get_by_role("article")).to_have_count(12)
    assert not phone.is_marked()
    expect(phone.page.locator("#ticker span")).to_have_count(0)
    expect(phone.find("Journal")).to_have_attribute("aria-pressed", "true")
