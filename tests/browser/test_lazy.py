"""What a page fetches only when it is opened: an older card's menu, and the editor of an MC's row."""

import pytest
from playwright.sync_api import expect

from sheets.actions import mc as mc_actions
from sheets.actions import prep
from sheets.models import Adversary
from sheets.screens.journal import WHOLE_CARDS
from tests.actions.game import now
from tests.browser import chromium


@pytest.fixture
def old_roll(game):
    card = game.roll(game.ysee, "negocier", 3, 3)
    for _ in range(WHOLE_CARDS):
        game.change(game.maelle, "pv", -1)
    return card


@pytest.fixture
def mc(game, old_roll, open_phone):
    return open_phone(game.mc, device=chromium.LAPTOP)


def test_an_older_cards_menu_loads_when_opened_stays_live_and_keeps_what_is_typed(game, old_roll, mc):
    card, subject = mc.card("Négocier"), mc.page.locator(f"#card-{old_roll.ref}-subject")
    expect(subject).to_have_count(0)
    mc.tap("Plus d’actions", card)
    expect(mc.find("Épingler", card)).to_be_visible()
    subject.fill("Une mouette")
    game.do(mc_actions.pin, old_roll, pinned=True)
    expect(mc.find("Désépingler", card)).to_be_visible()
    mc.page.keyboard.type(" crie.")
    mc.until(lambda: now(old_roll).facts.subject == "Une mouette crie.")


def test_an_editor_loads_when_opened_stays_live_and_keeps_what_is_typed(game, mc):
    expect(mc.page.locator("#adversaries input")).to_have_count(0)
    mc.tap("Garde")
    pv, notes = mc.field("PV · Garde"), mc.field("Notes")
    expect(pv).to_have_value("8")
    notes.fill("Il boite")
    game.change(game.guard, "pv", -3)
    expect(pv).to_have_value("5")
    prep.reveal(game.mc, None, model=Adversary, ref=game.guard.ref, revealed=True)
    expect(mc.find("Cacher Garde")).to_be_visible()
    mc.page.keyboard.type(" un peu.")
    mc.until(lambda: now(game.guard).notes == "Il boite un peu.")
    expect(notes).to_have_value("Il boite un peu.")


def test_an_editor_that_was_closed_is_up_to_date_when_opened_again(game, mc):
    mc.tap("Garde")
    expect(mc.field("PV · Garde")).to_have_value("8")
    mc.tap("Garde")
    game.change(game.guard, "pv", -3)
    expect(mc.find("Garde")).to_contain_text("5/8")
    mc.tap("Garde")
    expect(mc.field("PV · Garde")).to_have_value("5")


def test_a_pjs_editor_follows_its_player(game, mc):
    mc.page.get_by_role("button", name="Modifier : Corvin").click()
    expect(mc.field("Munitions · Pistolet")).to_have_value("2")
    game.change(game.pistol, "munitions", -1)
    expect(mc.field("Munitions · Pistolet")).to_have_value("1")


@pytest.mark.parametrize(("opener", "content"), [("Garde", "Hors de combat"), ("Plus d’actions", "Épingler")])
def test_offline_a_fold_says_why_it_is_empty_and_fills_once_the_server_is_back(mc, relay, opener, content):
    within = mc.page.locator("#adversaries") if opener == "Garde" else mc.card("Négocier")
    relay.cut()
    mc.says_it_is_offline()
    mc.tap(opener, within)
    expect(mc.toast).to_contain_text("Pas de réponse du serveur.")
    relay.restore()
    expect(mc.find(content, within)).to_be_visible()
    expect(mc.page.get_by_text("Pas de réponse du serveur.")).to_be_hidden()
