"""An open page keeps about a hundred cards, and fetches the others on demand."""

from playwright.sync_api import expect

from sheets.actions import mc as mc_actions
from sheets.actions import texts
from sheets.models import Audience, Card
from sheets.models.tokens import version_of
from tests.actions.game import card_of
from tests.browser.people import Person

MOST_HELD = 120
# Fewer than a screen may miss before it is told to reload.
BATCH = 20


def write_notes(game, page, count):
    for _ in range(count // BATCH):
        for _ in range(BATCH):
            last = card_of(mc_actions.note(game.mc, None, text="La nuit avance.", audience=Audience.TABLE))
        expect(page.locator(f"#c{last.ref}")).to_be_attached()


def shown(page):
    return page.locator("#journal > article:visible").evaluate_all(
        "all => all.map(card => +card.dataset.ref)"
    )


def show_all_older(page):
    older = page.get_by_role("button", name="Voir plus ancien")
    while older.count():
        oldest = page.locator("#older").get_attribute("data-oldest")
        older.click()
        expect(page.locator("#older")).not_to_have_attribute("data-oldest", oldest)
        journal = list(Card.objects.order_by("-ref").values_list("ref", flat=True))
        assert (refs := shown(page)) == journal[: len(refs)]


def test_old_cards_are_dropped_and_come_back_without_gap_or_duplicate(game, open_page):
    mc, phone = open_page(game.mc), open_page(game.maelle.seat)
    write_notes(game, mc, 160)
    Person(phone).tab("Journal")
    journal = list(Card.objects.order_by("-ref").values_list("ref", flat=True))
    for page in (mc, phone):
        expect(page.locator(f"#c{journal[0]}")).to_be_attached()
        assert 100 <= page.locator("#journal > article").count() <= MOST_HELD
        assert (refs := shown(page)) == journal[: len(refs)]
        show_all_older(page)
        assert shown(page) == journal


def test_a_card_whose_menu_is_open_is_kept(game, open_page):
    card = game.roll(game.ysee, "negocier", 6, 6)
    page = open_page(game.mc)
    page.locator(f"#c{card.ref}-more").click()
    page.get_by_role("textbox", name="Nouvelle note").click()
    # Its reader has gone back to the top, where the journal no longer follows the card.
    write_notes(game, page, 40)
    page.locator(".pane-journal").evaluate("pane => pane.scrollTo(0, 0)")
    write_notes(game, page, 100)
    assert page.locator("#journal > article").count() <= MOST_HELD
    show_all_older(page)
    expect(page.locator(f"#c{card.ref}-pin")).to_be_visible()


def test_a_card_that_is_typed_in_keeps_the_keyboard(game, open_page):
    card = game.roll(game.ysee, "negocier", 3, 3)
    page = open_page(game.mc)
    page.locator(f"#c{card.ref}-more").click()
    field = page.locator(f"#card-{card.ref}-subject")
    field.fill("Une mouette")
    write_notes(game, page, 40)
    page.locator(".pane-journal").evaluate("pane => pane.scrollTo(0, 0)")
    write_notes(game, page, 100)
    page.keyboard.type(" crie.")
    expect(field).to_have_value("Une mouette crie.")
    expect(field).to_be_visible()


def test_a_renamed_pj_is_renamed_on_the_oldest_cards_too(game, open_page):
    card = game.roll(game.ysee, "negocier", 6, 6)
    page = open_page(game.mc)
    write_notes(game, page, 140)
    show_all_older(page)
    texts.edit_text(
        game.mc, None, kind="pj", ref=game.ysee.ref, field="name", value="Iseult", seen=version_of("Ysée")
    )
    expect(page.locator(f"#c{card.ref}")).to_contain_text("Iseult")
