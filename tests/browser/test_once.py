"""A tap counts once, or is reported as not counted."""

import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from sheets.views import gestures
from tests.actions.game import now
from tests.browser import chromium
from tests.browser.people import Person
from tests.browser.phones import rolls
from tests.browser.relay import canned


@pytest.mark.quick
def test_a_roll_sent_as_the_signal_drops_counts_once_or_is_reported(game, open_phone, relay, dice):
    phone = open_phone(game.maelle.seat)

    # It arrives, and its answer is lost.
    dice(5, 5)
    relay.posts = "unanswered"
    phone.roll("Négocier")
    expect(phone.panel).to_contain_text("Réussite franche")
    expect(phone.toast).to_be_hidden()
    assert rolls() == 1

    # It never leaves, and does not leave by itself when the signal is back.
    relay.cut()
    phone.roll("Négocier")
    expect(phone.toast).to_contain_text("pas confirmé")
    relay.restore()
    phone.is_live()
    phone.page.clock.fast_forward("02:00")
    expect(phone.toast).to_contain_text("Pas arrivé, pas joué")
    assert rolls() == 1
    dice(4, 4)
    phone.tap("Réessayer", phone.toast)
    expect(phone.panel).to_contain_text("Réussite partielle")
    expect(phone.toast).to_be_hidden()
    assert rolls() == 2


def test_a_roll_held_up_on_the_way_never_fires_later_nor_twice(game, open_phone, relay, monkeypatch):
    phone = open_phone(game.maelle.seat)

    def gives_up():
        phone.move("Négocier")
        relay.posts = "held"
        with phone.page.expect_request("**/pj-*-roll"):
            phone.find("Lancer").click()
        phone.until(lambda: relay.holds)
        # The button shows that it was pressed before any answer.
        phone.page.mouse.move(0, 0)
        expect(phone.find("Lancer")).not_to_have_css("filter", "none")
        phone.page.clock.fast_forward(8000)
        expect(phone.toast).to_contain_text("pas confirmé")
        relay.restore()

    gives_up()
    with monkeypatch.context() as later:
        later.setattr(gestures, "time", SimpleNamespace(time=lambda: time.time() + 120))
        assert relay.deliver() == [422]
    assert rolls() == 0

    # The player taps « Lancer » again, and the first tap then turns up.
    gives_up()
    phone.tap("Lancer")
    expect(phone.panel.locator(".total")).to_be_visible()
    expect(phone.toast).to_be_hidden()
    assert relay.deliver() == [200]
    assert rolls() == 1


def test_every_failed_request_shows_a_message_and_spoils_nothing(game, open_phone, relay):
    phone = open_phone(game.maelle.seat)
    phone.move("Négocier")
    for answer, message in [
        (canned(502, "<h1>Bad Gateway</h1>"), "pas confirmé"),
        (canned(503, "Le disque est plein.", "text/plain"), "Le disque est plein."),
        (canned(200, "<h1>Wi-Fi</h1>"), "pas confirmé"),
        (canned(429, "Doucement", "text/plain"), "Doucement"),
    ]:
        relay.posts = answer
        phone.tap("Lancer")
        expect(phone.toast).to_contain_text(message)
        expect(phone.find("Réessayer", phone.toast)).to_be_visible()
    relay.restore()
    phone.page.context.clear_cookies(name="csrftoken")
    phone.tap("Lancer")
    expect(phone.toast).to_contain_text("Cette page a expiré")
    assert rolls() == 0

    phone.tap("Fermer", phone.toast)
    phone.close()
    phone.tap("XP")
    relay.cut()
    phone.tap("Dépenses passées")
    expect(phone.toast).to_contain_text("Pas de réponse du serveur.")
    # A number that did not get through does not stay on the sheet.
    phone.field("XP").fill("9")
    phone.page.keyboard.press("Enter")
    expect(phone.toast).to_contain_text("pas confirmé")
    expect(phone.field("XP")).to_have_value("0")


def test_a_double_tap_rolls_once_and_spends_once_while_a_stepper_counts_both(game, open_phone, relay, dice):
    phone = open_phone(game.maelle.seat)
    destin, pv = game.maelle.destin, game.maelle.pv
    dice(4, 5)
    phone.move("Négocier")
    offer = phone.find("1 Destin → 10")
    phone.double_tap(phone.find("Lancer"), offer)
    expect(phone.panel.locator(".total")).to_have_text("9")
    phone.double_tap(offer, phone.find("Garder ce résultat"))
    expect(phone.panel.locator(".total")).to_have_text("10")
    assert (len(relay.requests("POST")), rolls(), now(game.maelle).destin) == (2, 1, destin - 1)

    # The second tap comes before the first is answered.
    relay.delay = 0.15
    phone.move("Négocier")
    phone.find("Lancer").dblclick()
    expect(phone.panel.locator(".total")).to_be_visible()
    assert rolls() == 2

    phone.close()
    phone.tap("PV")
    phone.find("PV −1").dblclick()
    phone.has(pv=pv - 2)
    # A typed number is measured from the one on screen, each time.
    for value in (5, 8):
        phone.field("PV").fill(str(value))
        phone.page.keyboard.press("Enter")
        phone.has(pv=value)
        phone.settle()

    # Taps that wait behind a lost one are not sent by themselves either.
    relay.posts = "held"
    phone.find("PV −1").click(click_count=3)
    phone.until(lambda: relay.holds)
    relay.restore()
    phone.page.clock.fast_forward(8000)
    expect(phone.toast).to_contain_text("pas confirmé")
    phone.settle()
    assert now(game.maelle).pv == 8
    phone.lists("−1 PV", "−1 PV", "−1 PV")
    for pv in (7, 6, 5):
        phone.tap("Réessayer", phone.toast)
        phone.has(pv=pv)


@pytest.mark.quick
def test_two_tabs_cannot_spend_the_same_destin_twice(game, open_phone, open_page, relay):
    game.roll(game.maelle, "negocier", 3, 3)
    relay.sockets = False
    behind, other = open_phone(game.maelle.seat), Person(open_page(game.maelle.seat))
    behind.stop_clock()
    other.tap("1 Destin → 7")
    other.has(destin=game.maelle.destin - 1)
    behind.tap("1 Destin → 7")
    expect(behind.card("Négocier").locator(".total")).to_have_text("7")
    behind.has(destin=game.maelle.destin - 1, xp=0)
    assert now(game.maelle).destin == game.maelle.destin - 1


def test_an_unsaved_text_survives_a_reload_and_a_lost_answer(game, open_phone, relay):
    phone = open_phone(game.maelle.seat)
    phone.tab("Fiche")
    notes = phone.open_notes()
    relay.posts = canned(502)
    notes.fill("Le second ment.")
    expect(phone.toast).to_contain_text("pas encore enregistré")
    phone.page.reload()
    phone.tab("Fiche")
    expect(phone.open_notes()).to_have_value("Le second ment.")
    assert now(game.maelle).notes == ""

    # The save arrives and its answer does not: what is typed next is no conflict with it.
    relay.posts = "unanswered"
    phone.page.clock.fast_forward(3000)
    phone.until(lambda: now(game.maelle).notes == "Le second ment.")
    notes.fill("Le second ment. Odo aussi.")
    relay.restore()
    phone.until(lambda: now(game.maelle).notes == "Le second ment. Odo aussi.")
    expect(phone.page.locator("[data-local-saved]")).to_have_count(1)
    expect(phone.page.get_by_role("alert")).to_have_count(0)
    assert not [name for name in phone.stored() if "draft" in name]


def test_the_mc_s_note_survives_a_reload_and_what_is_typed_as_it_leaves_is_kept(game, open_phone, relay):
    mc = open_phone(game.mc, device=chromium.LAPTOP)
    note = mc.field("Nouvelle note")
    note.fill("Le guet arrive.")
    mc.page.reload()
    expect(note).to_have_value("Le guet arrive.")

    relay.posts = "held"
    mc.find("Noter").click()
    note.press("Control+End")
    note.press_sequentially("Il pleut")
    mc.find("Noter").click()
    mc.until(lambda: relay.holds)
    assert relay.deliver() == [200]
    mc.page.clock.fast_forward(8000)
    expect(note).to_have_value("Il pleut")
    expect(mc.card("Le guet arrive.")).to_be_visible()
    mc.settle()
    expect(mc.toast).to_be_hidden()
    assert len(relay.requests("POST")) == 1


def test_a_slow_double_tap_does_not_confirm_a_death(game, open_phone):
    phone = open_phone(game.maelle.seat)
    phone.page.get_by_text("1 autre Move").click()
    phone.move("Dernier soupir")
    browser = phone.page.context.new_cdp_session(phone.page)
    browser.send("Animation.setPlaybackRate", {"playbackRate": 0})
    phone.tap("Renoncer au jet")
    expect(phone.page.locator("[data-local-busy]")).to_have_count(0)
    expect(phone.find("Confirmer la mort")).to_have_css("pointer-events", "none")

    browser.send("Animation.setPlaybackRate", {"playbackRate": 1})
    phone.tap("Confirmer la mort")
    expect(phone.page.get_by_text("Maëlle n’est plus").first).to_be_attached()
