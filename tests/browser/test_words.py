"""What is written is never lost or replaced unseen, and what is revealed or put away can be taken back."""

import pytest
from playwright.sync_api import expect

from rules.adversaries import read_adversaries
from sheets.actions import mc as mc_actions
from sheets.actions import prep
from sheets.models import Audience, Card, CardKind, Clock
from sheets.models.facts import Request
from tests.actions.game import now
from tests.browser import chromium
from tests.browser.people import Person


@pytest.fixture
def mc(game, open_page):
    return Person(open_page(game.mc))


def field(person, label):
    return person.find(label, role="textbox")


def from_menu(person, card, name):
    article = person.page.locator(f"#c{card.ref}")
    if not article.locator(f"#c{card.ref}-menu").is_visible():
        person.tap("Plus d’actions", article)
    person.tap(name, article)


def send(person, name):
    person.tap(name)
    expect(person.panel).to_have_count(0)


def reload(person):
    person.page.reload()
    chromium.wait_until_live(person.page)


def test_answering_again_shows_the_answer_and_changes_only_what_is_asked(game, mc):
    card, text = game.roll(game.ysee, "negocier", 1, 1), "Il sonne <la> cloche.\n\nOn accourt & on crie."
    mc.tap("Move du MC", mc.card("Négocier"))
    mc.type("Ce qui arrive", text)
    send(mc, "Sans Move")

    from_menu(mc, card, "Répondre")
    expect(field(mc, "Ce qui arrive")).to_have_value(text)
    send(mc, "Annoncer une menace")
    assert (now(card).mc_move, now(card).answer) == ("threat", text)

    from_menu(mc, card, "Répondre")
    expect(mc.find("Annoncer une menace")).to_have_attribute("aria-pressed", "true")
    mc.type("Ce qui arrive", "Il se tait.")
    field(mc, "Ce qui arrive").press("Enter")
    expect(mc.card("Négocier")).to_contain_text("MC · Annoncer une menace Il se tait.")

    from_menu(mc, card, "Répondre")
    send(mc, "Retirer le Move")
    assert (now(card).mc_move, now(card).answer) == ("", "Il se tait.")


def test_each_card_keeps_its_draft_which_never_buries_a_newer_answer(game, mc):
    hers = game.roll(game.ysee, "negocier", 1, 1)
    game.roll(game.corvin, "gamberger", 1, 1)
    for name in ("Négocier", "Gamberger"):
        mc.tap("Move du MC", mc.card(name))
        expect(field(mc, "Ce qui arrive")).to_have_value("")
        mc.type("Ce qui arrive", f"Pour {name}")
        mc.close()
    game.do(mc_actions.answer, hers, by=game.mc, line="D’un autre onglet")
    reload(mc)

    from_menu(mc, hers, "Répondre")
    expect(field(mc, "Ce qui arrive")).to_have_value("Pour Négocier")
    mc.tap("Annoncer une menace")
    expect(mc.panel.get_by_role("alert")).to_contain_text("D’un autre onglet")
    assert now(hers).answer == "D’un autre onglet"
    send(mc, "Garder les deux")
    assert (now(hers).mc_move, now(hers).answer) == ("threat", "D’un autre onglet\n\nPour Négocier")

    game.do(mc_actions.answer, hers, by=game.mc, line="Plus tard")
    expect(mc.card("Négocier")).to_contain_text("Plus tard")
    from_menu(mc, hers, "Répondre")
    expect(field(mc, "Ce qui arrive")).to_have_value("Plus tard")
    mc.close()
    mc.tap("Move du MC", mc.card("Gamberger"))
    expect(field(mc, "Ce qui arrive")).to_have_value("Pour Gamberger")


def test_a_secret_danger_survives_escape_and_becomes_secret_damage(game, mc):
    mc.tap("Demander à Ysée")
    mc.type("Le danger", "Le poison")
    mc.tick("Secret")
    mc.close()
    mc.tap("Demander à Corvin")
    expect(field(mc, "Le danger")).to_have_value("")
    mc.close()
    reload(mc)
    mc.tap("Demander à Ysée")
    mc.tap("Infliger des dommages…")
    expect(mc.find("Secret", role="checkbox")).to_be_checked()
    mc.type("Nombre ou formule", "2")
    send(mc, "Appliquer aussitôt")
    card = Card.objects.get(kind=CardKind.HARM)
    assert (card.pj, card.text, card.audience) == (game.ysee, "Le poison", Audience.SEAT)

    mc.tap("Demander à Ysée")
    expect(field(mc, "Le danger")).to_have_value("")
    expect(mc.find("Secret", role="checkbox")).not_to_be_checked()


def test_a_move_s_panel_keeps_its_words_until_they_are_rolled(game, open_page):
    ysee = Person(open_page(game.ysee.seat))
    subject = ysee.panel.locator("[name=subject]")
    ysee.move("Lire l")
    subject.fill("Le capitaine")
    ysee.tick("−1 MC")
    ysee.move("Lire l")
    expect(subject).to_have_value("Le capitaine")
    expect(ysee.find("−1 MC", role="checkbox")).not_to_be_checked()
    ysee.tap("Lancer")
    expect(ysee.page.locator("#result")).to_contain_text("Le capitaine")
    ysee.move("Lire l")
    expect(subject).to_have_value("")


def test_the_last_xp_given_counts_and_enter_closes_nothing(game, mc):
    mc.tap("Fin de session")
    ysee, corvin, maelle = (mc.find(f"XP pour {name}", role="group") for name in ("Ysée", "Corvin", "Maëlle"))
    mc.pick("+3", corvin)
    for row in (ysee, corvin, maelle):
        mc.type("Autre montant", "7", row)
    mc.page.keyboard.press("Enter")
    mc.pick("+3", ysee)
    mc.pick("+0", maelle)
    assert now(game.campaign).session == 1
    mc.tap("Confirmer")
    expect(mc.page.locator("#title")).to_contain_text("Séance 2")
    assert [now(pj).xp for pj in (game.ysee, game.corvin, game.maelle)] == [3, 7, 0]


def test_what_was_marked_as_answered_or_declined_comes_back(game, mc, open_page):
    earlier, *cards = (game.roll(pj, "negocier", 1, 1) for pj in (game.maelle, game.ysee, game.corvin))
    todo = mc.page.locator("#todo")
    mc.tap("À toi")
    mc.tap("Répondu à l’oral", mc.card("Maëlle"))
    expect(todo).to_have_text("2")
    mc.tap("Tout marquer")
    expect(todo).to_have_text("")
    mc.tap("Remettre ce que")
    expect(todo).to_have_text("2")
    assert [now(card).awaits_mc for card in (earlier, *cards)] == [False, True, True]
    mc.page.keyboard.press("j")
    from_menu(mc, earlier, "Remettre dans")
    expect(todo).to_have_text("3")

    mc_actions.request(game.mc, None, pjs=[game.ysee.ref], move="tirer", asks=Request())
    ysee = Person(open_page(game.ysee.seat, device=chromium.LAPTOP))
    ysee.tap("Décliner")
    expect(ysee.page.locator(".call")).to_have_count(0)
    from_menu(ysee, Card.objects.last(), "Rouvrir la demande")
    expect(ysee.page.locator(".call")).to_contain_text("Tirer")


def test_a_hidden_name_leaves_an_open_screen_its_result_panel_and_its_offline_copy(game, open_page):
    page = open_page(game.ysee.seat, device=chromium.LAPTOP, service_workers="allow")

    def copy_names_it(wanted):
        read = "async () => (await (await caches.match(location.pathname))?.text())?.includes('Trahison')"
        for _ in range(100):
            if page.evaluate(read) is wanted:
                return True
            page.wait_for_timeout(100)
        return False

    prep.add_clock(game.mc, None, name="Trahison", size=4)
    clock = Clock.objects.get()
    prep.reveal(game.mc, None, model=Clock, ref=clock.ref, revealed=True)
    tick = game.do(mc_actions.pin, game.change(clock, "filled", 1), pinned=True)
    page.locator(f"#fact-{tick.ref}").dispatch_event("click")
    expect(page.locator("#result")).to_contain_text("Trahison")
    assert copy_names_it(True)

    prep.reveal(game.mc, None, model=Clock, ref=clock.ref, revealed=False)
    expect(page.get_by_role("log").get_by_role("article")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert "Trahison" not in page.content()
    assert copy_names_it(False)

    prep.reveal(game.mc, None, model=Clock, ref=clock.ref, revealed=True)
    expect(page.get_by_role("log").get_by_role("article").filter(has_text="Trahison")).to_have_count(2)


def test_namesakes_are_told_apart_and_a_fallen_one_is_offered_to_get_up(game, mc):
    prep.add_adversaries(game.mc, None, lines=read_adversaries("Rat, 2 PV\nRat, 2 PV"))
    second = game.campaign.adversary_set.last()
    game.change(second, "pv", -2)
    box = mc.page.locator(f"#adversary-{second.ref}")
    mc.tap("Rat (2) hors de combat", box)
    expect(box.get_by_role("button", name="Hors de combat", exact=True)).to_have_count(0)
    mc.tap("Se relève", box)
    expect(box).to_contain_text("1/2")
    assert not now(second).down
