"""Writing the Chronique on two devices, sharing it, and coming back to it."""

import re

from playwright.sync_api import expect

from sheets.actions import prep, sessions
from sheets.models import Adversary, Chapter
from tests.browser.people import Person
from tests.chronique import days_go_by, in_days


def test_two_people_write_a_summary_from_the_draft_and_lose_nothing(open_page, demo):
    mc, odo = (Person(open_page(seat, "recap-2")) for seat in (demo.mc, demo.odo))
    mc.tap("Confier la plume")
    mc.pick("Odo")
    odo.tap("Partir du brouillon")
    his, theirs = (each.page.get_by_label("Résumé", exact=True) for each in (odo, mc))
    expect(his).to_have_value(re.compile("Docker.*Molosse"))
    expect(mc.page.locator(".story")).to_contain_text("Son crochet te laboure l’épaule.")
    expect(mc.page.locator(".drafted-from li").first).to_be_hidden()

    mc.tap("Modifier")
    draft = his.input_value()
    theirs.fill(f"La nuit tombe.\n{draft}")
    expect(odo.page.locator(".story")).to_contain_text("La nuit tombe.")
    his.fill(f"{draft}\nNous fuyons.")
    odo.tap("Garder les deux")
    mc.tap("Terminé")
    expect(mc.page.locator(".story")).to_contain_text("Nous fuyons.")
    assert Chapter.objects.get(session=2).summary == f"La nuit tombe.\n{draft}\nNous fuyons."
    expect(mc.page.locator("#recap-text")).to_have_value(re.compile("La nuit tombe.*Nous fuyons", re.S))


def test_a_name_that_is_hidden_again_leaves_an_open_recap_whose_folds_stay_as_they_are(open_page, demo):
    page = open_page(demo.odo, "recap-2")
    moments, facts = page.locator(".drafted-from").all()
    facts.locator("summary").click()
    expect(moments).to_contain_text("Molosse")
    hound = Adversary.objects.get(name="Molosse")
    prep.reveal(demo.mc, None, model=Adversary, ref=hound.ref, revealed=False)
    expect(page.get_by_role("main")).not_to_contain_text("Molosse")
    expect(page.locator("#recap-text")).to_have_value(re.compile("^(?!.*Molosse).*Docker", re.S))
    expect(page.locator("#next-game time")).to_contain_text(re.compile("2[01]:00"))
    expect(moments).to_have_attribute("open", "")
    expect(facts).not_to_have_attribute("open", "")


def test_an_open_recap_learns_that_its_game_session_has_ended(open_page, demo):
    page = open_page(demo.odo, "recap-2")
    expect(page.get_by_role("main")).to_contain_text("Séance en cours")
    ending = sessions.open_session_end(demo.mc, None).card
    sessions.confirm_session_end(demo.mc, None, card=ending.ref, xp={})
    expect(page.get_by_role("link", name="Séance suivante")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text("Séance en cours")


def test_a_copied_link_and_the_next_date_reach_a_player_in_another_time_zone(open_page, demo):
    mc = Person(open_page(demo.mc, "chronique", timezone_id="Asia/Tokyo", permissions=["clipboard-read"]))
    mc.tap("Copier le lien")
    expect(mc.page.get_by_text("Lien copié")).to_be_visible()
    odo = open_page(demo.odo, timezone_id="America/Guadeloupe")
    odo.goto(mc.page.evaluate("navigator.clipboard.readText()"))
    assert odo.url.endswith(f"/t/{demo.odo.slug}/chronique")

    mc.tap("Date de la prochaine séance")
    expect(mc.page.get_by_label("Jour et heure")).to_have_value(re.compile("T04:00"))
    mc.page.get_by_label("Jour et heure").fill(f"{in_days(20)}T21:30")
    mc.tap("Fixer la date")
    expect(mc.page.locator("#next-game")).to_contain_text("21:30")
    expect(odo.locator("#next-game")).to_contain_text("8:30")


def test_previously_is_shown_once_even_to_a_page_that_slept_through_the_week(open_page, demo):
    asleep = open_page(demo.ysee)
    days_go_by(7)
    odo = Person(open_page(demo.odo))
    expect(odo.page.locator("#previously")).to_contain_text("La cloche du douanier")
    with odo.page.expect_response("**/previously"):
        odo.tap("Reprendre la partie")
    expect(odo.page.locator("#previously")).to_have_count(0)
    odo.page.reload()
    expect(odo.page.locator("#previously")).to_have_count(0)

    asleep.evaluate("""() => {
      for (const hidden of [true, false]) {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        const now = Date.now;
        Date.now = () => now() + 7200000;
      }
    }""")
    expect(asleep.locator("#previously")).to_contain_text("La cloche du douanier")
