import re

from PIL import Image
from playwright.sync_api import expect

from sheets.models import PJ, Campaign, Marqueur
from tests.browser.chromium import wait_until_live
from tests.factories import ItemFactory, PJFactory


def test_a_campaign_is_exported_deleted_and_imported_again(demo, open_page, tmp_path):
    mc, player = open_page(demo.mc, "data"), open_page(demo.odo)
    mc.get_by_role("link", name="Supprimer la campagne").click()
    with mc.expect_download() as download:
        mc.get_by_role("link", name="Exporter d’abord").click()
    whole, cut = tmp_path / "whole.json", tmp_path / "cut.json"
    download.value.save_as(whole)
    cut.write_bytes(whole.read_bytes()[:5_000])
    mc.get_by_label("Pour confirmer").fill("Les Brumes du port")
    mc.get_by_role("button", name="Supprimer pour de bon").click()
    expect(mc.get_by_role("heading", name="Campagne supprimée")).to_be_visible()
    expect(player.get_by_role("heading", name="Tu n’as pas de place à cette table")).to_be_visible()

    mc.get_by_role("link", name="Mes campagnes").click()
    mc.get_by_role("link", name="Importer une campagne").click()
    send = mc.get_by_role("button", name="Importer", exact=True)
    mc.get_by_label("Fichier de la campagne").set_input_files(cut)
    send.click()
    expect(mc.get_by_role("alert")).to_contain_text("Il est incomplet")
    mc.get_by_label("Fichier de la campagne").set_input_files(whole)
    held = []
    mc.route("**/import", lambda route: held.append(route))
    with mc.expect_request("**/import"):
        send.click()
    expect(mc.get_by_role("progressbar")).to_be_visible()
    expect(send).to_be_disabled()
    held[0].continue_()
    mc.get_by_role("link", name="Aller à la table").click()
    expect(mc.get_by_role("log")).to_contain_text("Son crochet te laboure l’épaule.")
    assert Campaign.objects.count() == 1


def test_a_portrait_is_sent_as_soon_as_it_is_picked_unless_it_is_too_large(open_page, tmp_path):
    pj = PJFactory()
    page = open_page(pj.seat, f"portrait-edit-{pj.ref}")
    (tmp_path / "huge.png").write_bytes(bytes(30_000_001))
    page.get_by_label("Image").set_input_files(tmp_path / "huge.png")
    expect(page.get_by_role("alert")).to_contain_text("dépasse 30 Mo")
    Image.new("RGB", (600, 800), "red").save(tmp_path / "face.jpg")
    page.get_by_label("Image").set_input_files(tmp_path / "face.jpg")
    expect(page.locator("img.avatar")).to_have_js_property("naturalWidth", 384)
    wait_until_live(page)
    page.get_by_role("button", name="Retirer le portrait").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("link", name="Télécharger ce portrait").click()
    assert Image.open(download.value.path()).size == (384, 384)
    page.get_by_role("button", name="Retirer pour de bon").click()
    expect(page.locator("span.avatar")).to_be_visible()
    assert PJ.objects.get().portrait == ""


def pages_of(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def test_a_sheet_prints_on_one_page_or_on_as_many_as_it_needs(open_page, live):
    pj = PJFactory(notes="Une note.\n" * 5, liens="Corvin me doit une revanche.")
    ItemFactory.create_batch(8, pj=pj)
    page = open_page(pj.seat, f"print-{pj.ref}")
    assert (pages_of(page, "A4"), pages_of(page, "Letter")) == (1, 1)
    ItemFactory.create_batch(32, pj=pj)
    page.reload()
    assert (pages_of(page, "A4"), pages_of(page, "Letter")) == (2, 2)
    page.goto(f"{live.url}/rules")
    page.get_by_role("link", name="Révéler").click()
    expect(page.get_by_role("heading", name="Révéler")).to_be_in_viewport()
    page.get_by_role("link", name="Fiche vierge").click()
    page.wait_for_url("**/print/sheet")
    assert (pages_of(page, "A4"), pages_of(page, "Letter")) == (1, 1)


def test_a_portrait_that_met_a_cut_network_is_sent_again_without_being_picked_again(
    open_phone, relay, tmp_path
):
    pj = PJFactory()
    page = open_phone(pj.seat, f"portrait-edit-{pj.ref}").page
    Image.new("RGB", (600, 800), "red").save(tmp_path / "face.jpg")
    relay.cut()
    page.get_by_label("Image").set_input_files(tmp_path / "face.jpg")
    expect(page.locator("#toast")).to_contain_text("Rien n’est perdu")
    relay.restore()
    page.get_by_role("button", name="Envoyer").click()
    expect(page.locator("img.avatar")).to_have_js_property("naturalWidth", 384)


def test_a_pack_s_report_shows_in_place_and_a_reload_imports_nothing(demo, open_page, tmp_path):
    page = open_page(demo.mc, "data")
    with page.expect_download() as download:
        page.get_by_role("link", name="Un pack de Moves").click()
    download.value.save_as(tmp_path / "pack.json")
    Marqueur.objects.all().delete()
    page.get_by_label("Fichier à importer").set_input_files(tmp_path / "pack.json")
    page.get_by_role("button", name="Importer", exact=True).click()
    expect(page.get_by_role("heading", name="Pack importé")).to_be_visible()
    assert Marqueur.objects.all().delete()[0] > 0
    page.reload()
    assert (page.url.endswith("/data"), Marqueur.objects.count()) == (True, 0)
