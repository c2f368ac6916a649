"""Plain forms: no page is the answer to a POST, and long work is kept on the device."""

import re

import pytest
from playwright.sync_api import expect

from rules.moves import Effect, Kind, Move
from rules.text import Text
from sheets.actions import library, safety
from sheets.models import PJ, Campaign, CampaignMove, Link, Marqueur
from tests.browser.chromium import wait_until_live
from tests.browser.relay import canned
from tests.browser.test_library import BOOK
from tests.factories import ArchetypeFactory, MarqueurFactory, MCFactory

RESTORED = "Brouillon retrouvé"


@pytest.fixture
def mc(transactional_db):
    return MCFactory()


def tap(page, name):
    page.get_by_role("button", name=name).click()


def field(page, label):
    return page.get_by_label(label, exact=True)


def drafts(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.includes('/form:'))")


def test_a_refusal_shows_in_place_and_leaves_no_post_in_the_history(open_page, live):
    page = open_page(path="/guide")
    page.goto(live.url)
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request.method))
    tap(page, "Créer la campagne")
    expect(page.locator("[aria-invalid=true]")).to_be_focused()
    assert page.url == f"{live.url}/"
    page.keyboard.type("Les Brumes")
    page.keyboard.press("Enter")
    page.wait_for_url("**/t/**")
    page.go_back()
    expect(page.get_by_role("link", name="Les Brumes")).to_be_visible()
    page.go_back()
    assert (page.url, set(loads), Campaign.objects.count()) == (f"{live.url}/guide", {"GET"}, 1)


def test_a_personal_link_is_made_once_and_its_page_stays_live(mc, open_page):
    page = open_page(mc, "seats")
    make = page.get_by_role("button", name="Lien personnel")
    links = Link.objects.count()
    make.click()
    expect(page).to_have_title(re.compile("^Lien personnel"))
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    safety.pause(mc, None, paused=True)
    expect(page.locator("#paused")).to_be_visible()
    safety.pause(mc, None, paused=False)
    expect(page.get_by_role("img", name="Code QR")).to_be_visible()
    page.go_back()
    expect(make).to_be_visible()
    page.go_forward()
    page.reload()
    expect(make).to_be_visible()
    assert Link.objects.count() == links + 1


def test_a_redirect_to_the_same_page_loads_it_afresh_with_its_fragment(mc, open_page):
    page = open_page(mc, "library")
    field(page, "Définition").fill("Il se voit de loin.")
    tap(page, "Masquer Tirer")
    expect(page.locator("li:target").get_by_role("button", name="Afficher Tirer")).to_be_visible()
    expect(field(page, "Définition")).to_have_value("Il se voit de loin.")


def test_each_failure_leaves_the_form_and_trying_again_counts_once(mc, open_phone, relay):
    page = open_phone(mc, "new-pj").page
    field(page, "Nom du PJ").fill("Odo")
    failures = [
        (canned(502, "<h1>Bad gateway</h1>"), "Rien n’est perdu"),
        (canned(429, "Doucement", "text/plain"), "Doucement"),
        (canned(200, "<main>Wi-Fi</main>"), "Rien n’est perdu"),
        ("unanswered", "Rien n’est perdu"),
    ]
    for relay.posts, message in failures:
        tap(page, "Créer le PJ")
        expect(page.locator("form[inert]")).to_have_count(0)
        expect(page.locator("#toast")).to_contain_text(message)
    relay.cut()
    tap(page, "Créer le PJ")
    expect(page.get_by_role("button", name="Créer le PJ")).to_be_focused()
    relay.restore()
    tap(page, "Créer le PJ")
    page.wait_for_url(re.compile(r"/(pj-\d+)?$"))
    assert ([pj.name for pj in PJ.objects.all()], drafts(page)) == (["Odo"], [])


def test_the_server_s_own_refusal_is_quoted_and_the_work_stays(mc, open_page):
    page = open_page(mc, "library-new")
    field(page, "Nom").fill("Pacte")
    page.context.clear_cookies(name="csrftoken")
    tap(page, "Enregistrer")
    expect(page.locator("#toast")).to_contain_text("Cette page a expiré")
    expect(field(page, "Nom")).to_have_value("Pacte")


def test_a_save_whose_answer_was_lost_is_neither_repeated_nor_taken_for_later_changes(mc, open_phone, relay):
    page = open_phone(mc, "library").page

    def add_unanswered(name):
        field(page, "Marqueur").fill(name)
        field(page, "Définition").fill("Premier jet.")
        relay.posts = "unanswered"
        tap(page, "Ajouter au glossaire")
        expect(page.locator("#toast")).to_contain_text("Rien n’est perdu")
        relay.restore()

    add_unanswered("Lourd")
    page.reload()
    expect(page.get_by_text("Ton dernier envoi a bien été enregistré")).to_be_visible()
    expect(field(page, "Marqueur")).to_have_value("")
    add_unanswered("Bruyant")
    field(page, "Marqueur").fill("Sonore")
    tap(page, "Ajouter au glossaire")
    expect(page.locator("#toast")).to_contain_text("Ton premier envoi est bien arrivé")
    tap(page, "Ajouter au glossaire")
    expect(page.get_by_role("link", name="Sonore")).to_be_visible()
    assert sorted(each.name for each in Marqueur.objects.all()) == ["Bruyant", "Lourd", "Sonore"]


def test_a_paste_keeps_its_choices_and_corrections_through_back_reload_and_a_closed_tab(mc, open_page):
    page = open_page(mc, "library")
    page.get_by_role("link", name="Coller des Moves").click()
    field(page, "Texte à lire").fill(BOOK)
    field(page, "MUSCLE").select_option("SOL")
    page.get_by_role("article", name="Pied marin").get_by_label("Ignorer").check()
    expect(page.get_by_role("button", name="Enregistrer 2 Moves")).to_be_visible()
    page.get_by_role("article", name="Enfoncer").get_by_role("button", name="Corriger").click()
    field(page, "Nom").fill("Défoncer")
    page.go_back()
    expect(field(page, "Texte à lire")).to_have_value(BOOK)
    expect(page).to_have_title(re.compile("^Coller des Moves"))
    page.get_by_role("article", name="Enfoncer").get_by_role("button", name="Corriger").click()
    expect(field(page, "Nom")).to_have_value("Défoncer")
    page.reload()
    expect(field(page, "Nom")).to_have_value("Défoncer")
    tap(page, "Valider la correction")
    expect(page.get_by_role("article", name="Défoncer")).to_be_visible()
    page.wait_for_function("() => history.state.depth === 0")
    address = page.url
    page.go_back()
    assert page.url.endswith("/library")

    context = page.context
    page.close()
    page = context.new_page()
    page.goto(address)
    expect(page.get_by_text(RESTORED).first).to_be_visible()
    tap(page, "Enregistrer 2 Moves")
    expect(page.get_by_text("2 Moves enregistrés")).to_be_visible()
    assert CampaignMove.objects.get(move_id="defoncer").move.attributes == ("SOL",)
    assert drafts(page) == []


def test_a_move_s_draft_keeps_its_rows_and_its_language_and_can_be_discarded(mc, open_page):
    library.add_moves(mc, None, moves=[Move("pacte", "Pacte", trigger=Text("Tu jures.", "You swear."))])
    page = open_page(mc, "library-move-pacte")
    field(page, "Déclencheur").fill("Tu promets.")
    partial = page.get_by_role("group", name="7–9")
    partial.get_by_role("button", name=re.compile(r"Ajouter\s: Effet$")).click()
    field(partial, "Effet").select_option("pv")
    field(partial, "Combien").fill("-3")
    tap(page, "Retirer cet effet")
    expect(page.get_by_role("button", name="Remettre")).to_be_focused()
    page.reload()
    tap(page, "Jeter le brouillon")
    expect(field(page, "Déclencheur")).to_have_value("Tu jures.")
    assert drafts(page) == []
    tap(page, "Reprendre le brouillon")
    tap(page, "Remettre")
    expect(field(partial, "Combien")).to_have_value("-3")
    tap(page, "Menu")
    tap(page, "English")
    expect(page.get_by_text("Draft restored: it is not saved yet")).to_be_visible()
    tap(page, "Save")
    page.wait_for_url("**/library#move-pacte")
    move = CampaignMove.objects.get().move
    assert (move.trigger, list(move.all_effects())) == (
        Text("Tu promets.", "You swear."),
        [Effect(Kind.PV, -3)],
    )


def test_a_draft_that_cannot_be_redrawn_waits(mc, open_phone, relay):
    role = ArchetypeFactory(campaign=mc.campaign)
    page = open_phone(mc, f"library-archetype-{role.ref}").page
    page.get_by_role("button", name=re.compile(r"Ajouter\s: Objet")).click()
    field(page, "Objet").fill("Mousquet")
    relay.posts = canned(503)
    for _ in range(2):
        page.reload()
        expect(page.get_by_text("Un brouillon t’attend")).to_be_visible()
    relay.restore()
    tap(page, "Reprendre le brouillon")
    expect(field(page, "Objet")).to_have_value("Mousquet")


def test_an_old_draft_shows_the_newer_version_before_it_may_replace_it(mc, open_page):
    row = MarqueurFactory(campaign=mc.campaign)
    page = open_page(mc, f"library-marqueur-{row.ref}")
    field(page, "Définition").fill("La mienne.")
    Marqueur.objects.update(text="La sienne.")
    for _ in range(2):
        page.reload()
        expect(page.get_by_text("l’original a changé depuis")).to_be_visible()
    tap(page, "Enregistrer")
    expect(page.get_by_text("La sienne.")).to_be_visible()
    assert Marqueur.objects.get().text == "La sienne."
    tap(page, "Enregistrer")
    page.wait_for_url("**/library#marqueurs")
    assert (Marqueur.objects.get().text, drafts(page)) == ("La mienne.", [])


def test_house_rules_are_kept_until_they_are_saved(mc, open_page):
    page = open_page(mc, "house-rules")
    refused = page.get_by_role("group", name="Vrais dés").get_by_role("radio", name="Refusés")
    refused.check()
    page.get_by_role("main").get_by_role("link", name="Les règles").click()
    page.go_back()
    wait_until_live(page)
    expect(refused).to_be_checked()
    assert drafts(page) == [f"/t/{mc.slug}/form:house-rules"]
    tap(page, "Enregistrer")
    expect(page.get_by_text("Règles maison enregistrées")).to_be_visible()
    assert (Campaign.objects.get().house.real_dice, drafts(page)) == (False, [])
