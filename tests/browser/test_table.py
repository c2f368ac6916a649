"""One MC and two phones."""

from playwright.sync_api import expect

from rules import read_moves
from sheets.actions import library
from sheets.screens.own_moves import READY_MOVES
from tests.browser.people import Person
from tests.factories import PJFactory


def test_everyone_sees_the_same_card_change(open_page, demo, dice):
    mc, corvin, odo = (Person(open_page(seat)) for seat in (demo.mc, demo.corvin, demo.odo))
    dice(2, 3)
    with corvin.takes(2):
        corvin.tap("ESP")
        expect(corvin.panel.get_by_role("group", name="Chances")).to_contain_text("7–9 44")
        corvin.tap("Lancer 2d6 + 1")
    for other in (mc, odo):
        expect(other.card("Jet d'attribut")).to_contain_text("Échec · +1 XP")
    corvin.tap("1 Destin → 7")
    corvin.type("Qu’a fait le destin", "Une mouette crie au bon moment.")
    for other in (mc, odo):
        expect(other.card("Jet d'attribut", "Réussite partielle")).to_contain_text("Une mouette crie")
        expect(other.card("Jet d'attribut", "Échec")).to_have_count(0)
    corvin.tap("Ajuster le Destin")
    corvin.tap("2 points : 8")
    corvin.has(destin=1, xp=2)


def test_the_mc_plays_out_a_roll_and_hits_several_adversaries(open_page, demo, dice):
    mc, maelle = Person(open_page(demo.mc)), Person(open_page(demo.maelle))
    dice(4, 4, 2)
    maelle.roll("Sortir la lame")
    for name in ("Plus d’actions", "Imposer −1", "Plus d’actions", "Jouer pour Maëlle"):
        mc.tap(name, mc.card("Sortir la lame", "4 + 4"))
    mc.tap("Dommages")
    expect(maelle.panel).to_contain_text("Réussite partielle")
    mc.tap("Autres")
    mc.tick("Molosse")
    mc.tick("Le second")
    mc.tap("Infliger")
    mc.close()
    expect(mc.find("Molosse")).to_contain_text("2/6")
    expect(mc.find("Le second")).to_contain_text("10/12")
    mc.tap("Molosse")
    mc.tap("Hors de combat")
    maelle.tab("Table")
    expect(maelle.page.get_by_role("listitem").filter(has_text="Molosse")).to_contain_text("hors de combat")


def test_the_moves_of_a_long_book_are_folded_away_and_still_roll(open_page, demo, dice):
    book = "\n\n".join(
        f"Botte {n} (CEL)\nQuand tu feintes, lance CEL.\nSur 10+, touché {n}." for n in range(20)
    )
    library.add_moves(demo.mc, None, moves=read_moves(book))
    corvin = Person(open_page(demo.corvin))
    corvin.page.get_by_text(f"{13 + 20 - READY_MOVES} autres Moves").click()
    dice(4, 4)
    corvin.move("Botte 19")
    corvin.tap("Lancer 2d6 + 2")
    expect(corvin.panel).to_contain_text("ouché 19")


def test_six_pjs_fit_the_mcs_laptop(demo, open_page):
    PJFactory.create_batch(2, campaign=demo.campaign)
    members = open_page(demo.mc).locator(".member")
    expect(members).to_have_count(6)
    expect(members.last.locator(".gauges")).to_be_in_viewport(ratio=1)
