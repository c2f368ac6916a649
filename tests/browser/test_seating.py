"""Changing devices, lending a PJ, looking back, and the house rules."""

import re

from playwright.sync_api import expect

from rules.house import HouseRules
from sheets.actions import rolls, seating, seats
from sheets.models import PJ, Campaign, Seat
from tests.browser.chromium import PHONE, wait_until_live
from tests.browser.people import Person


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

    mc.get_by_role("main").get_by_role("link", name="Places et appareils").click()
    place.get_by_text("1 appareil").click()
    place.get_by_role("button", name="Déconnecter").click()
    expect(place).to_contain_text("0 appareil")
    expect(mc.get_by_role("button", name="Créer un lien personnel pour Maëlle")).to_be_visible()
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


def test_the_seats_page_follows_the_table_around_a_name_being_typed(open_page, demo):
    mc = open_page(demo.mc, "seats")
    odo = mc.locator(f"#seat-{demo.odo.ref}")
    odo.get_by_text("Gérer la place").click()
    odo.get_by_text("Retirer de la table…").click()
    field = odo.get_by_label("Nom à la table")
    field.fill("Tho")

    seating.remove_seat(demo.mc, None, seat=demo.maelle.ref)
    seating.rename_seat(demo.odo, None, seat=demo.odo.ref, name="Tom")
    seats.join(invitation=demo.campaign.invitation, name="Léa", device=None)
    expect(mc.locator("#places").get_by_role("group", name="Léa")).to_be_visible()
    expect(mc.locator(f"#seat-{demo.maelle.ref}")).to_have_count(0)
    expect(odo.get_by_role("button", name="Oui, retirer Tom")).to_be_visible()
    mc.keyboard.type("mas")
    expect(field).to_have_value("Thomas")
    mc.keyboard.press("Enter")
    expect(odo.get_by_role("heading")).to_have_text("Thomas")


def test_a_second_odo_is_asked_and_then_told_apart(open_page, demo):
    phone = open_page(path=f"/join/{demo.campaign.invitation}")
    phone.get_by_label("Ton nom").fill("odo")
    phone.keyboard.press("Enter")
    phone.get_by_text("Oui, c’est moi").click()
    expect(phone.get_by_text("Donne ce code au MC")).to_contain_text("Odo")
    phone.get_by_role("button", name="Annuler ma demande").click()
    phone.get_by_role("link", name="Prendre une nouvelle place").click()
    phone.get_by_label("Ton nom").fill("odo")
    phone.get_by_role("button", name="Rejoindre").click()
    phone.get_by_role("button", name="Non").click()
    wait_until_live(phone)
    assert Seat.objects.latest("ref").name == "odo (2)"


def test_loans_and_long_names_cover_neither_counters_nor_result_on_a_small_phone(open_page, demo, dice):
    PJ.objects.update(name="Aldebrand de Montfaucon-Castelnau, dit le Borgne des Sept Marais du Grand Nord")
    phone = open_page(demo.ysee, device={**PHONE, "viewport": {"width": 320, "height": 568}})
    for count, lender in enumerate([demo.odo, demo.corvin], 1):
        seating.lend_pj(demo.mc, None, pj=lender.pj.ref, to=demo.ysee.ref)
        expect(phone.get_by_role("navigation", name="Mes autres PJ").get_by_role("link")).to_have_count(count)
        wait_until_live(phone)
        bar = phone.get_by_role("banner").bounding_box()
        assert bar["height"] <= min(phone.locator("#counters").bounding_box()["y"], 568 / 5)
    assert phone.evaluate("document.documentElement.scrollWidth") == 320

    dice(3, 3)
    Person(phone).roll("Sortir la lame")
    expect(phone.locator("#mirror .total")).to_be_in_viewport(ratio=1)
    assert phone.locator("#result .panel-head").bounding_box()["height"] < 568 / 8
