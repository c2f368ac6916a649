"""The table's screen, through an evening."""

from playwright.sync_api import expect

from rules.character import ATTRIBUTES
from sheets.actions import etats, pjs, rolls, safety, seats
from sheets.hosting import histories
from sheets.models import PJ
from tests import carnet
from tests.television import link_of
from tests.visitor import Visitor

FULL_HD = {"viewport": {"width": 1920, "height": 1080}}
WHAT_OVERFLOWS = """() => [document.documentElement, ...document.querySelectorAll("main, [data-fit]")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.className || box.tagName)"""
# Headless Chromium grants no wake lock.
WAKE_LOCKS = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: {
  request: async () => locks[locks.push({ released: false }) - 1],
} });"""


def roll(seat, narration):
    rolls.roll(seat, None, pj=seat.pjs.get().ref, move="negocier", setup=rolls.Setup(), narration=narration)


def test_from_a_typed_code_through_a_restart_and_a_restore_to_being_cut_off(live, open_page, demo):
    link_of(demo.mc)
    mc = open_page(demo.mc)
    mc.get_by_role("button", name="Menu").click()
    mc.get_by_role("link", name="Écran de la table").click()
    mc.get_by_role("button", name="Obtenir un code").click()
    tv = open_page(path="/tv", device=FULL_HD)
    tv.context.add_init_script(WAKE_LOCKS)
    tv.get_by_label("Code de l’écran").fill(mc.locator("#tv-code").inner_text())
    tv.keyboard.press("Enter")
    expect(tv.locator("#signal")).to_have_attribute("data-state", "live")
    assert tv.url == f"{live.url}/tv/{demo.campaign.slug}/"
    tv.evaluate("locks[0].released = true; document.dispatchEvent(new Event('visibilitychange'))")
    assert tv.evaluate("locks.length") == 2

    live.stop()
    expect(tv.get_by_text("Hors ligne : pas à jour")).to_be_visible()
    roll(demo.odo, "Pendant la panne")
    live.start()
    expect(tv.get_by_text("Pendant la panne")).to_be_visible()
    expect(tv.get_by_text("Hors ligne : pas à jour")).to_be_hidden()

    live.stop()
    PJ.objects.filter(pk=demo.odo.pj.pk).update(name="Odo d’hier")
    histories.begin_after_restore("default")
    live.start()
    expect(tv.get_by_role("list", name="Personnages")).to_contain_text("Odo d’hier")
    safety.pause(demo.odo, None, paused=True)
    expect(tv.get_by_role("heading", name="La table est en pause.")).to_be_visible()
    safety.pause(demo.odo, None, paused=False)

    mc.reload()
    mc.get_by_role("button", name="Couper l’écran").click()
    mc.get_by_role("dialog").get_by_role("button", name="Couper l’écran").click()
    expect(tv.get_by_role("heading", name="Cet écran est coupé")).to_be_visible()


def test_eight_pjs_with_long_names_and_a_long_text_fit(live, open_page, demo, dice):
    tv = open_page(path=link_of(demo.mc), device=FULL_HD)
    for number in range(4):
        name = f"Anne-Charlotte de la Tour du Pin de Chambly {number}"
        seat = seats.join(invitation=demo.campaign.invitation, name=name, device=None)
        pjs.create_pj(
            seat, None, name=name, attributes=dict(zip(ATTRIBUTES, (2, 1, 0, -1, 1, 0), strict=True))
        )
        for limb in ("bras", "genou", "flanc", "front"):
            etats.add_etat(demo.mc, None, pj=seat.pjs.get().ref, line=f"Blessée au {limb} −1 SOL")
    dice(4, 4)
    roll(seat, "Je plaide longuement. " * 90)
    expect(tv.locator(".narration")).to_contain_text("Je plaide")
    expect(tv.get_by_role("listitem")).to_have_count(8)
    for width, height in ((1920, 1080), (1280, 720)):
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("new Promise(requestAnimationFrame)")
        assert tv.evaluate(WHAT_OVERFLOWS) == []

    carnet.new_page(Visitor(demo.mc), "Le testament", text="Je lègue tout à mon chat. " * 200, shown=True)
    expect(tv.get_by_role("heading", name="Le testament")).to_be_in_viewport(ratio=1)
