"""Changing devices, lending a PJ, looking back, and the house rules."""

import re

from playwright.sync_api import expect

from rules.house import HouseRules
from sheets.actions import rolls
from sheets.models import Campaign
from tests.browser.chromium import wait_until_live


def test_a_player_moves_to_a_borrowed_tablet_which_is_signed_out_later(open_page, demo, dice):
    dice(5, 4)
    rolls.roll(demo.maelle, None, pj=demo.maelle.pj.ref, move="sortir-la-lame", setup=rolls.Setup())
    mc = open_page(demo.mc, "seats")
    place = mc.locator("#places").get_by_role("group", name="Maëlle")
    place.get_by_role("button", name="Lien personnel").click()
    expect(mc.get_by_role("img", name="Code QR")).to_be_visible()

    tablet = open_page(path=mc.get_by_role("textbox", name="Lien personnel").input_value())
    tablet.get_by_role("button", name="Entrer").click()
    wait_until_live(tablet)
    expect(tablet.get_by_role("button", name="Subir la riposte").first).to_be_visible()

    mc.get_by_role("main").get_by_role("link", name="Places et liens").click()
    place.get_by_text("1 appareil").click()
    place.get_by_role("button", name="Déconnecter").click()
    expect(place).to_contain_text("0 appareil")
    expect(tablet.get_by_text("Subir la riposte")).to_have_count(0)


def test_an_absent_player_s_pj_is_lent_and_its_card_says_for_whom_and_by_whom(open_page, demo, dice):
    mc, phone = open_page(demo.mc, "seats"), open_page(demo.ysee)
    odo = mc.locator(f"#cast-{demo.odo.pj.ref}")
    odo.get_by_text("Prêter ou donner").click()
    odo.get_by_role("button", name="Prêter à Ysée").click()
    expect(odo).to_contain_text("prêté à Ysée")

    phone.locator(f'a[href="pj-{demo.odo.pj.ref}"]:visible').first.click()
    phone.wait_for_url(f"**/pj-{demo.odo.pj.ref}")
    wait_until_live(phone)
    dice(4, 4)
    phone.get_by_role("button", name=re.compile("^Négocier")).click()
    phone.get_by_role("button", name="Lancer").click()
    expect(phone.locator("#journal article").first).to_contain_text(
        re.compile(r"Odo\W+Négocier[\s\S]*par Ysée")
    )


def test_a_player_finds_an_old_answer_and_copies_its_session_s_recap(open_page, demo):
    phone = open_page(demo.odo, "history", permissions=["clipboard-read", "clipboard-write"])
    phone.get_by_role("searchbox").fill("CLE")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("article")).to_have_count(1)
    phone.get_by_role("link", name="Résumé", exact=True).click()
    phone.wait_for_url("**/recap-1")
    wait_until_live(phone)
    phone.get_by_role("button", name="Copier le résumé").click()
    expect(phone.get_by_role("button", name="Copié")).to_be_visible()
    assert "coffre de la capitainerie" in phone.evaluate("navigator.clipboard.readText()")
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_mc_changes_one_house_rule_and_the_others_stay(open_page, demo):
    mc = open_page(demo.mc, "house-rules")
    mc.get_by_role("group", name="Vrais dés").get_by_role("radio", name="Refusés").check()
    mc.get_by_role("button", name="Enregistrer").click()
    expect(mc.get_by_text("Règles maison enregistrées")).to_be_visible()
    assert Campaign.objects.get().house == HouseRules(real_dice=False)
