"""A Move's panel, which the page puts together from what it holds once."""

from playwright.sync_api import expect

from rules.dice import parse_dice
from sheets.actions import changes, harm
from sheets.models.counters import Counter
from tests.actions.game import now
from tests.visitor import Visitor


def test_an_open_panel_follows_the_sheet_and_keeps_its_choices(game, open_phone):
    phone, other = open_phone(game.ysee.seat), open_phone(game.ysee.seat)
    phone.move("Tirer")
    phone.tick("−1 MC")
    phone.tap("Plus…")
    phone.type("Modificateur libre", "+2")

    other.tab("Fiche")
    other.tap("Ajouter un objet")
    other.type("Nom de l’objet", "Tromblon")
    other.find("Type", role="combobox").select_option("firearm")
    other.type("Munitions", "1")
    other.tap("Ajouter")
    phone.pick("Tromblon")
    other.tap("Modifier : Tromblon")
    other.tap("Munitions · Tromblon −1")
    expect(phone.panel.get_by_text("Plus de munitions")).to_be_visible()
    game.change(game.ysee, "cel", -1)

    expect(phone.find("Lancer")).to_contain_text(f"+ {now(game.ysee).cel + 1}")
    expect(phone.find("Tromblon", role="radio")).to_be_checked()
    expect(phone.find("−1 MC", role="checkbox")).to_be_checked()
    expect(phone.field("Modificateur libre")).to_have_value("+2")

    picked = now(game.ysee).items.get(name="Tromblon")
    Visitor(game.mc).tap("change", counter=f"item:{picked.ref}:present", delta=-1)
    expect(phone.panel.get_by_label("Arme improvisée")).to_be_checked()


def test_a_dead_pj_is_no_longer_asked_to_roll_damage(game, open_phone):
    phone = open_phone(game.ysee.seat)
    harm.harm(game.mc, None, pjs=[game.ysee.ref], formula=parse_dice("1d6"), wait=True)
    expect(phone.page.locator(".call")).to_be_visible()
    changes.change(game.mc, None, counter=Counter.of(game.ysee, "dead"), delta=1)
    expect(phone.page.locator(".call")).to_have_count(0)


def test_a_panel_opens_without_the_server(game, open_phone):
    phone = open_phone(game.ysee.seat)
    phone.page.context.set_offline(True)
    phone.move("Tirer")
    expect(phone.panel.get_by_text("Arme improvisée")).to_be_visible()
    expect(phone.find("Lancer")).to_be_visible()


def test_enter_neither_harms_nor_heals(game, open_phone):
    phone, before = open_phone(game.ysee.seat), now(game.ysee).pv
    game.change(game.ysee, "pv", -5)
    phone.tap("PV")
    phone.type("Dommages ou soins", "3")
    phone.page.keyboard.press("Enter")
    phone.tap("Soigner")
    phone.until(lambda: now(game.ysee).pv == before - 2)


def test_an_open_panel_shows_the_terms_that_the_mc_asks_for(game, open_phone):
    phone = open_phone(game.ysee.seat)
    phone.move("Advienne que pourra")
    phone.tap("Plus…")
    phone.tick("Ether")
    ask = {"pjs": game.ysee.ref, "move": "advienne-que-pourra", "attribute": "CEL", "penalty": "on"}
    Visitor(game.mc).tap("request", **ask)

    expect(phone.panel.get_by_role("radiogroup", name="Attribut")).to_have_count(0)
    expect(phone.panel.locator(".tag.on")).to_have_text("−1 MC")
    expect(phone.find("Ether", role="checkbox")).to_be_checked()
    expect(phone.page.locator("#tile-advienne-que-pourra")).to_contain_text("CEL")
    phone.tap("Lancer")
    expect(phone.page.locator("#tile-advienne-que-pourra")).to_contain_text("au choix")
