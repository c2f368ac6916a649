"""Pasting Moves with the browser's own clipboard, and getting about in a long preview."""

import re

from playwright.sync_api import expect

from tests.browser import chromium

WIKI = """\
<style>.stress { font-weight: 700 } .title { font-size: 1.5em }</style>
<h2>Forcer un sas</h2>
<p>Quand tu <span class="stress">forces un sas</span>, lance SOL. Sur 10+, il cède. Sur 7-9, choisis 1 :</p>
<ul><li>Tu perds <a href="#pv">2 PV</a>.</li><li>On t’entend &lt;de loin&gt;.</li></ul>
<p class="title">Pied marin</p>
<p>Le roulis ne te gêne jamais.</p>"""
AS_MARKDOWN = """\
## Forcer un sas

Quand tu **forces un sas**, lance SOL. Sur 10+, il cède. Sur 7-9, choisis 1 :

- Tu perds 2 PV.
- On t’entend <de loin>.

## Pied marin

Le roulis ne te gêne jamais."""


def chapter(marked=()):
    return "\n".join(
        f"## Ruse {n}\n\nQuand tu tentes la ruse {n}, lance ESP.\n"
        f"Sur 10+, {'ton allié récupère 2 PV' if n in marked else 'tu passes'}.\nSur 7-9, tu glisses.\n"
        for n in range(1, 41)
    )


def copy_from(page, html):
    source = page.context.new_page()
    source.set_content(html)
    source.keyboard.press("Control+A")
    source.keyboard.press("Control+C")
    source.close()


def paste(page):
    field = page.get_by_label("Texte à lire")
    field.focus()
    with page.expect_request_finished(lambda request: "library-clipboard" in request.url):
        page.keyboard.press("Control+V")
    return field


def test_a_selection_keeps_its_structure_and_undo_gives_the_plain_text(demo, open_page):
    page = open_page(demo.mc, "library-paste")
    copy_from(page, WIKI)
    field = paste(page)
    expect(field).to_have_value(re.compile(rf"^{re.escape(AS_MARKDOWN)}\s*$"))
    expect(page.get_by_role("article", name="Forcer un sas")).to_contain_text("PV −2")
    page.keyboard.press("Control+Z")
    expect(field).to_have_value(re.compile("^Forcer un sas\n"))


def test_the_plain_text_stays_when_the_server_cannot_convert(demo, open_page):
    page = open_page(demo.mc, "library-paste")
    page.route("**/library-clipboard", lambda route: route.fulfill(status=502, body="<h1>Proxy</h1>"))
    copy_from(page, WIKI)
    field = paste(page)
    expect(page.get_by_role("article", name="Forcer un sas")).to_be_visible()
    expect(field).to_have_value(re.compile("^Forcer un sas\n"))


def test_marks_are_reached_in_one_tap_and_settled_in_another_on_a_phone(demo, open_page):
    page = open_page(demo.mc, "library-paste", chromium.PHONE)
    page.get_by_label("Texte à lire").fill(chapter(marked=(25, 38)))
    page.get_by_role("button", name="2 points à vérifier").click()
    offer = page.get_by_role("article", name="Ruse 25").get_by_label("Appliquer")
    expect(offer).to_be_in_viewport()
    offer.click()
    following = page.get_by_role("button", name="Point suivant (1)")
    expect(following).to_be_visible()
    expect(offer).to_be_in_viewport()
    following.click()
    expect(page.get_by_role("article", name="Ruse 38").get_by_label("Appliquer")).to_be_in_viewport()


def test_a_join_is_taken_back_by_its_own_box(demo, open_page):
    page = open_page(demo.mc, "library-paste")
    page.get_by_label("Texte à lire").fill(AS_MARKDOWN)
    page.get_by_label("Joindre au précédent").click()
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_label(re.compile(r"Joint\s: Pied marin")).click()
    expect(page.get_by_role("article")).to_have_count(2)
    page.get_by_role("article", name="Forcer un sas").get_by_text("Couper en deux").click()
    page.get_by_label("Couper ici On t’entend").click()
    expect(page.get_by_role("article")).to_have_count(3)
    page.get_by_label("Coupé ici").click()
    expect(page.get_by_role("article")).to_have_count(2)


def test_a_corrected_move_stays_in_sight_while_its_title_is_changed(demo, open_page):
    page = open_page(demo.mc, "library-paste")
    page.get_by_label("Texte à lire").fill(chapter())
    page.get_by_role("article", name="Ruse 30").get_by_role("button", name="Corriger").click()
    page.get_by_label("RIC", exact=True).check()
    page.get_by_role("button", name="Valider la correction").click()
    page.wait_for_function("() => history.state.depth === 0")
    corrected = page.get_by_role("article", name="Ruse 30")
    expect(corrected).to_be_in_viewport()
    corrected.get_by_role("button", name="Voir le texte").click()
    page.keyboard.type("## Feinte")
    renamed = page.get_by_role("article", name="Feinte")
    expect(renamed).to_contain_text("RIC")
    expect(renamed).to_be_in_viewport()
