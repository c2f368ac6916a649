"""What others do at the table never gets in the way of what this player is doing."""

import pytest
from playwright.sync_api import expect

from sheets import limits
from sheets.actions import gear, mc, texts
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from tests.actions.game import now
from tests.visitor import Visitor

CARET = "field => [document.activeElement === field, field.selectionStart, field.selectionEnd]"


def top(control):
    return round(control.bounding_box()["y"])


def write(game, field, value):
    seen = version_of(getattr(now(game.maelle), field))
    texts.edit_text(game.mc, None, kind="pj", ref=game.maelle.ref, field=field, value=value, seen=seen)


def give(game, name):
    gear.add_item(game.mc, None, pj=game.maelle.ref, item=gear.NewItem(name=name, ether=True))


@pytest.mark.quick
def test_text_caret_and_place_survive_saving_and_the_changes_of_others(game, open_phone):
    phone = open_phone(game.maelle.seat)
    # Safari leaves scrolling to the page, and moves an element only by taking it out first.
    phone.page.evaluate("document.body.style.overflowAnchor = 'none'; delete Element.prototype.moveBefore")
    phone.tab("Fiche")
    notes = phone.open_notes()
    phone.stop_clock()
    notes.fill("Le second ment.")
    notes.evaluate("field => field.setSelectionRange(3, 9)")
    place = top(notes)

    give(game, "Corde")
    write(game, "liens", "Corvin\nYsée\nOdo\nBastien\nIsaure")
    expect(phone.page.locator("#sheet .read").filter(has_text="Isaure")).to_be_visible()
    expect(notes).to_have_value("Le second ment.")
    assert (notes.evaluate(CARET), top(notes)) == ([True, 3, 9], place)

    phone.let_pass(1)
    expect(phone.page.locator("[data-local-saved]")).to_have_count(1)
    assert (notes.evaluate(CARET), top(notes)) == ([True, 3, 9], place)
    assert (now(game.maelle).notes, now(game.maelle).liens[:6]) == ("Le second ment.", "Corvin")

    # What the MC writes meanwhile waits until the player leaves the field.
    phone.page.clock.resume()
    write(game, "notes", "Il ment, oui.")
    give(game, "Grappin")
    expect(phone.page.locator(".item").filter(has_text="Grappin")).to_be_visible()
    expect(notes).to_have_value("Le second ment.")
    notes.blur()
    expect(notes).to_have_value("Il ment, oui.")

    # A box that saves as it is ticked is no choice in waiting: it follows the table.
    phone.tap("Modifier : Corde")
    phone.tick("Avec Fiabilité")
    rope = game.maelle.items.get(name="Corde")
    assert rope.fiabilite is not None
    Visitor(game.mc).tap(f"item-{rope.ref}", kind=rope.kind)
    expect(phone.find("Avec Fiabilité", role="checkbox")).not_to_be_checked()


def test_a_panel_keeps_its_choices_its_text_and_its_errors(game, open_phone, dice):
    phone = open_phone(game.maelle.seat)
    phone.move("Enquêter")
    phone.pick("Quel rapport entre")
    phone.tick("−1 MC")
    phone.tap("Plus")
    phone.tick("Secret")
    phone.type("Modificateur libre", "beaucoup")
    phone.tap("Lancer")
    error, blank = phone.panel.locator(".error"), phone.find("Quel rapport entre…", role="textbox")
    message = error.inner_text()
    blank.fill("le second")
    blank.press("ArrowLeft")

    game.aid(game.corvin, game.maelle)
    give(game, "Amulette")
    expect(phone.panel).to_contain_text("aide (Corvin)")
    expect(phone.find("Amulette", role="checkbox")).not_to_be_checked()
    for role, name in [("radio", "Quel rapport entre"), ("checkbox", "−1 MC"), ("checkbox", "Secret")]:
        expect(phone.find(name, role=role)).to_be_checked()
    expect(blank).to_have_value("le second")
    assert blank.evaluate(CARET) == [True, 8, 8]
    expect(error).to_have_text(message)
    expect(phone.find("Modificateur libre", role="textbox")).to_have_attribute("aria-invalid", "true")

    dice(4, 4)
    phone.type("Modificateur libre", "2")
    phone.tap("Lancer 2d6 + 2")
    expect(phone.panel.locator(".total")).to_have_text("10")


def test_nothing_moves_under_a_finger_or_under_the_eyes(game, open_phone):
    for _ in range(8):
        game.roll(game.corvin, "negocier", 5, 5)
    phone = open_phone(game.maelle.seat)
    page = phone.page
    page.evaluate("document.body.style.overflowAnchor = 'none'")

    tile = phone.find("Négocier", page.locator("#move-tiles"))
    page.mouse.move(*phone.middle(tile))
    phone.stop_clock()
    page.mouse.down()
    place = top(tile)
    # Counts what the socket brings, which the screen must not show yet.
    with page.expect_websocket() as opened:
        page.evaluate("dispatchEvent(new Event('online'))")
    messages = []
    opened.value.on("framereceived", lambda message: messages.append(message))
    mc.request(game.mc, None, pjs=[game.maelle.ref], asks=Request())
    phone.until(lambda: any("data-call" in message for message in messages))
    assert (top(tile), page.locator(".call").count()) == (place, 0)
    page.mouse.up()
    page.clock.resume()
    expect(phone.panel.get_by_role("heading")).to_have_text("Négocier")
    expect(page.locator(".call")).to_be_visible()

    phone.tab("Journal")
    read = page.locator(f"#{phone.journal.get_by_role('article').nth(5).get_attribute('id')}")
    read.evaluate("card => card.scrollIntoView({ block: 'center' })")
    place = top(read)
    game.roll(game.ysee, "negocier", 1, 1)
    expect(phone.card("Ysée")).to_be_attached()
    assert abs(top(read) - place) <= 1


def test_the_back_gesture_closes_a_panel_or_a_tab_and_only_then_leaves(game, open_phone):
    for _ in range(6):
        game.roll(game.maelle, "negocier", 5, 5)
    phone = open_phone(game.maelle.seat)
    page = phone.page
    phone.roll("Négocier")
    phone.close()
    page.evaluate("scrollTo(0, 600)")
    page.locator("[data-open=menu]").dispatch_event("click")
    expect(phone.panel).to_be_visible()
    page.go_back()
    expect(phone.panel).to_have_count(0)
    assert (page.url, page.evaluate("scrollY")) == (phone.home, 600)

    # A link to a heading is not mistaken for it.
    page.evaluate("new Promise((done) => { onhashchange = () => done(); location.hash = 'journal'; })")
    phone.move("Négocier")
    assert page.url == f"{phone.home}#journal"
    page.go_back()
    expect(phone.panel).to_have_count(0)
    page.go_back()
    assert page.url == phone.home

    phone.tab("Fiche")
    page.go_back()
    expect(phone.find("Jouer")).to_have_attribute("aria-pressed", "true")

    # A panel closed by hand does not cost a second gesture.
    phone.move("Négocier")
    phone.tap("Fermer")
    page.evaluate("history.back()")
    page.wait_for_url("**/healthz")


def test_the_same_text_edited_by_the_mc_and_the_player_loses_neither(game, open_phone):
    phone = open_phone(game.maelle.seat)
    phone.tab("Fiche")
    phone.tap("Modifier la fiche")
    expect(phone.field("Description")).to_be_visible()
    phone.stop_clock()
    phone.field("Description").fill("Une cicatrice.")
    write(game, "description", "Un manteau rouge.")
    phone.page.clock.resume()
    conflict = phone.page.locator(".error")
    expect(conflict).to_contain_text("Un manteau rouge.")

    # The choice is still offered after a reload, and after more news.
    phone.page.reload()
    expect(conflict).to_contain_text("Un manteau rouge.")
    give(game, "Corde")
    expect(phone.page.locator(".item").filter(has_text="Corde")).to_be_visible()
    expect(phone.field("Description")).to_have_value("Une cicatrice.")
    phone.tap("Garder les deux", conflict)
    expect(conflict).to_have_count(0)
    assert now(game.maelle).description == "Un manteau rouge.\n\nUne cicatrice."

    # Too long a text stays in its field, with the limit beside it.
    long = "a" * (limits.PROSE + 1)
    phone.field("Description").fill(long)
    expect(conflict).to_contain_text(f"{limits.PROSE} caractères au plus")
    give(game, "Grappin")
    expect(phone.page.locator(".item").filter(has_text="Grappin")).to_be_visible()
    phone.field("Description").blur()
    expect(phone.field("Description")).to_have_value(long)
    expect(conflict).to_be_visible()
