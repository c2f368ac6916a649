"""Tablée on the home screen, with no server in reach, and on a home network with no HTTPS."""

import io

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from sheets.actions import liens, portraits, seating, seats
from sheets.actions.pictures import shrink
from sheets.models import SignIn
from tests.actions.game import now
from tests.browser import chromium
from tests.browser.phones import Phone, rolls
from tests.browser.relay import canned
from tests.carnet import picture_file

KEPT = "async (path) => (await caches.match(path))?.text() ?? ''"


def has_kept(phone, words):
    phone.until(lambda: words in phone.page.evaluate(KEPT, phone.home))


def test_offline_the_last_sheet_and_the_rules_are_read_and_no_tap_waits(game, open_phone, relay):
    phone = open_phone(game.maelle.seat, service_workers="allow")
    page = phone.page
    has_kept(phone, "Maëlle")
    game.change(game.maelle, "pv", -3)
    game.roll(game.corvin, "negocier", 5, 5)
    has_kept(phone, "Corvin · Négocier")
    link = f"{relay.url}/enter/{seats.new_link(game.maelle.seat)}"
    page.goto(link)
    phone.is_live()

    relay.cut()
    page.goto(f"{relay.url}/rules")
    expect(page.get_by_role("heading", level=1)).to_have_text("Les règles")
    expect(page.get_by_text("Hors ligne")).to_be_visible()
    with pytest.raises(Error):
        page.context.new_page().goto(link)

    # The installed app starts at the root.
    page.goto(relay.url)
    phone.says_it_is_offline()
    phone.has(pv=game.maelle.pv - 3)
    expect(phone.card("Corvin", "Négocier")).to_be_visible()
    phone.roll("Négocier")
    expect(phone.toast).to_contain_text("pas confirmé")

    phone.mark()
    game.change(game.maelle, "pv", -1)
    relay.restore()
    phone.is_live()
    phone.has(pv=game.maelle.pv - 4)
    assert (phone.is_marked(), rolls()) == (True, 1)
    pages = [name for name in phone.stored() if "/static/" not in name and ":" not in name]
    assert {name for name in pages if name.startswith("/")} == {"/rules", f"/t/{game.maelle.seat.slug}/"}


def test_offline_the_sheet_reads_whole(demo, open_phone, relay):
    seat, pj = demo.ysee, demo.ysee.pj.ref
    phone = open_phone(seat, service_workers="allow")
    page = phone.page
    portraits.set_portrait(seat, None, pj=pj, image=shrink(picture_file()))
    liens.add_lien(seat, None, pj=pj, other=demo.corvin.pj.ref, text="me ment.", secret=True)
    has_kept(phone, "me ment.")

    relay.cut()
    page.reload()
    phone.says_it_is_offline()
    phone.tab("Fiche")
    sheet = page.locator("#sheet")
    for words in ("Trempée", "paie mes recherches", "me ment", "La brume t’enveloppe", "Elle démonte tout"):
        expect(sheet.get_by_text(words)).to_be_visible()
    expect(sheet.locator(".charges")).to_have_accessible_name("2 sur 3")
    assert sheet.locator(".sheet-who img").evaluate("(portrait) => portrait.naturalWidth") > 0


def test_an_upgrade_replaces_the_copies_and_signing_out_clears_them(game, open_phone, relay, settings):
    seat = game.maelle.seat
    phone = open_phone(seat, service_workers="allow")
    page, old = phone.page, settings.RELEASE
    has_kept(phone, f'data-release="{old}"')

    settings.RELEASE = "next"
    game.change(game.maelle, "pv", -1)
    expect(page.locator("body")).to_have_attribute("data-release", "next")
    has_kept(phone, 'data-release="next"')
    assert page.evaluate("caches.keys()") == ["tablee-next-fr"]

    relay.posts = canned(502)
    phone.tab("Fiche")
    phone.open_notes().fill("Un secret.")
    assert any("draft" in name for name in phone.stored())
    seats.sign_out(game.mc, None, sign_in=SignIn.objects.get(seat=seat).pk)
    expect(page.get_by_role("heading", level=1)).to_have_text("Tu n’as pas de place à cette table")
    phone.until(lambda: not [name for name in phone.stored() if seat.slug in name])


def secrets_of(phone, seat):
    """The screens and drafts that the device keeps for this seat."""
    return [name for name in phone.stored() if seat.slug in name and ("draft" in name or ":" not in name)]


def demote(game):
    seating.set_mc(game.mc, None, seat=game.ysee.seat.ref, is_mc=True)
    seating.set_mc(game.ysee.seat, None, seat=game.mc.ref, is_mc=False)


@pytest.mark.parametrize("place", ["the screen", "a form in progress", "a public page"])
def test_a_demoted_mc_keeps_neither_screen_nor_draft(game, open_phone, relay, place):
    mc = open_phone(game.mc, service_workers="allow", device=chromium.LAPTOP)
    has_kept(mc, 'data-screen="mc"')
    mc.field("Nouvelle note").fill("Le traître est Odo.")
    assert any("draft" in name for name in secrets_of(mc, game.mc))
    if place == "a form in progress":
        mc.page.goto(f"{mc.home}new-pj")
        mc.field("Nom du PJ").fill("Brune")
    elif place == "a public page":
        mc.page.goto(f"{relay.url}/healthz")
    demote(game)
    if place == "a public page":
        mc.page.goto(f"{relay.url}/guide")
    elif place == "the screen":
        mc.page.wait_for_url("**/new-pj")
    mc.until(lambda: not secrets_of(mc, game.mc))


def test_a_demoted_mc_s_screen_goes_even_if_the_network_fails_before_the_reload(game, open_phone):
    mc = open_phone(game.mc, service_workers="allow", device=chromium.LAPTOP)
    has_kept(mc, 'data-screen="mc"')
    mc.page.route("**/t/**", lambda route: route.abort())
    demote(game)
    mc.until(lambda: mc.page.evaluate(KEPT, mc.home) == "")


def test_the_end_of_a_loan_takes_that_pj_s_screen_and_drafts_and_no_other(game, open_phone, relay):
    seat, lent = game.maelle.seat, game.corvin.ref
    seating.lend_pj(game.mc, None, pj=lent, to=seat.ref)
    phone = open_phone(seat, service_workers="allow")
    relay.posts = canned(502)
    for ref in (game.maelle.ref, lent):
        phone.page.goto(f"{phone.home}pj-{ref}")
        phone.tab("Fiche")
        phone.open_notes().fill("Un secret.")
    phone.until(lambda: f"/t/{seat.slug}/pj-{lent}" in phone.stored())
    phone.page.goto(f"{relay.url}/healthz")
    seating.lend_pj(game.mc, None, pj=lent, to=None)
    phone.page.goto(f"{relay.url}/guide")
    phone.until(lambda: secrets_of(phone, seat) == [f"/t/{seat.slug}/draft:pj-{game.maelle.ref}-notes"])


def test_chromium_finds_the_app_installable_with_icons_of_the_sizes_that_it_declares(open_page, live):
    page = open_page()
    system = page.context.new_cdp_session(page)
    assert system.send("Page.getAppManifest")["errors"] == []
    faults = system.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    manifest = page.request.get(f"{live.url}/manifest.webmanifest").json()
    apple = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for icon in [*manifest["icons"], {"src": apple, "sizes": "180x180", "purpose": "apple"}]:
        image = Image.open(io.BytesIO(page.request.get(live.url + icon["src"]).body())).convert("RGBA")
        assert "{}x{}".format(*image.size) == icon["sizes"]
        # The system cuts these to its own shape, so they must fill their corners.
        assert (image.getpixel((0, 0))[3] == 255) == (icon["purpose"] != "any")
    assert "maskable" in [icon["purpose"] for icon in manifest["icons"]]


def test_the_bars_keep_clear_of_a_notch_and_of_the_home_indicator(game, open_phone):
    phone = open_phone(game.maelle.seat)
    system = phone.page.context.new_cdp_session(phone.page)
    system.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"top": 47, "bottom": 34}})
    floor = chromium.PHONE["viewport"]["height"] - 34

    def bottom(name):
        box = phone.find(name).bounding_box()
        return box["y"] + box["height"]

    assert phone.find("Menu").bounding_box()["y"] >= 47
    assert bottom("Jouer") <= floor
    phone.move("Advienne que pourra")
    assert bottom("Lancer") <= floor


@pytest.fixture
def at_home(browser, live, settings):
    """`at_home(seat)` reaches the server by a name that a browser does not trust as it trusts localhost."""
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "salon.test"]
    options = [*chromium.QUIET, "--no-proxy-server", "--host-resolver-rules=MAP salon.test 127.0.0.1"]
    own, errors = browser.browser_type.launch(executable_path=chromium.find(), args=options), []

    def at_home(seat):
        device = chromium.LAPTOP if seat.is_mc else chromium.PHONE
        page = chromium.new_page(own, device, service_workers="allow")
        page.on("pageerror", lambda error: errors.append(error.message))
        return Phone(page, seat, f"http://salon.test:{live.port}")

    yield at_home
    own.close()
    assert errors == []


def test_play_needs_no_secure_context(game, at_home, dice):
    player, mc = at_home(game.maelle.seat), at_home(game.mc)
    assert player.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    dice(3, 3)
    player.roll("Négocier")
    player.tap("1 Destin → 7")
    expect(mc.card("Négocier")).to_contain_text("Réussite partielle")
    player.tab("Fiche")
    player.open_notes().fill("Au salon.")
    player.until(lambda: now(game.maelle).notes == "Au salon.")
    player.tap("Menu")
    player.page.get_by_text("Thème, son et réglages").click()
    expect(player.panel.get_by_text("Garder l’écran allumé")).to_be_hidden()

    mc.tap("Inviter")
    mc.tap("Copier")
    expect(mc.find("Copié")).to_be_visible()
