"""A name or a wording that changes is changed wherever an open page shows it."""

from dataclasses import replace

from playwright.sync_api import expect

from rules.adversaries import AdversaryLine
from rules.text import Text
from sheets.actions import library, prep, seating, steps, texts
from sheets.models import Adversary
from sheets.models.library import basic_move, move_version
from sheets.models.tokens import version_of
from tests.browser.people import Person


def test_a_renamed_seat_is_renamed_on_every_card(game, open_page):
    seat = game.corvin.seat
    for _ in range(3):
        game.roll(game.corvin, "negocier", 4, 4)
        game.undo(game.change(game.corvin, "pv", -1))
    pages = [open_page(each) for each in (game.mc, seat, game.ysee.seat)]
    name = "<b>Zoé</b> $& {}"
    seating.rename_seat(game.mc, None, seat=seat.ref, name=name)
    for page in pages:
        cards = page.locator("#journal > article")
        expect(cards.filter(has_text=f"par {name}")).to_have_count(6)
        expect(cards.filter(has_text=f"annulé par {name}")).to_have_count(3)
        expect(page.locator("body")).not_to_contain_text(seat.name)


def test_a_reworded_question_of_an_open_fin_de_session_shows_on_both_screens(game, open_page):
    mc, maelle = Person(open_page(game.mc)), Person(open_page(game.maelle.seat))
    mc.tap("Fin de session")
    move = basic_move("fin-de-session")
    first, *others = move.questions
    expect(maelle.page.get_by_role("listitem").filter(has_text=first.text.fr)).to_be_visible()
    mc.pick("+2")
    reworded = replace(move, questions=(replace(first, text=Text(fr="Qui as-tu trahi")), *others))
    library.edit_move(game.mc, None, move=reworded, seen=move_version(move))
    for screen in (mc.panel, maelle.page):
        expect(screen.get_by_role("listitem").filter(has_text="Qui as-tu trahi")).to_be_visible()
        expect(screen.get_by_role("listitem").filter(has_text=first.text.fr)).to_have_count(0)
    expect(mc.find("+2", role="radio")).to_be_checked()


def test_a_damage_card_offers_the_adversaries_that_stand(game, open_page):
    game.do(steps.roll_damage, game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol), 3)
    mc = Person(open_page(game.mc))
    card = mc.card("Tirer")

    def offers(*names):
        expect(card.get_by_role("button", name="→")).to_have_text([f"→ {name}" for name in names])
        expect(card.locator("label:has([name=adversaries])")).to_have_text(list(names))

    mc.tap("Autres", card)
    offers("Garde")
    prep.add_adversaries(game.mc, None, lines=[AdversaryLine(name, 9) for name in ("Rat", "Ours", "Loup")])
    offers("Garde", "Rat", "Ours", "Loup")
    rat, bear, wolf = Adversary.objects.exclude(pk=game.guard.pk).order_by("ref")
    mc.tick("Loup", card)
    renaming = {"field": "name", "value": "<i>Surmulot</i>", "seen": version_of("Rat")}
    texts.edit_text(game.mc, None, kind="adversary", ref=rat.ref, **renaming)
    offers("Garde", "<i>Surmulot</i>", "Ours", "Loup")
    game.change(rat, "pv", -9)
    offers("Garde", "Ours", "Loup")
    game.change(bear, "present", -1)
    offers("Garde", "Loup")
    prep.reveal(game.mc, None, model=Adversary, ref=wolf.ref, revealed=True)
    offers("Loup", "Garde")
    expect(mc.find("Loup", card, "checkbox")).to_be_checked()
    mc.tap("Infliger", card)
    expect(card).to_contain_text("PV 9 → 5")
    expect(card.get_by_role("button", name="→")).to_have_text(["→ Garde"])
