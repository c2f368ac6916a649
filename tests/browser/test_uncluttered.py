"""The MC's screen holds a whole party, points to one thing at a time, and starts as bare as 0.1.0's."""

import pytest
from playwright.sync_api import expect

from sheets.actions import posts, steps
from sheets.models import Etat
from sheets.models.lien import Lien
from tests.actions.game import Game
from tests.browser import chromium
from tests.browser.controls import controls
from tests.browser.people import Person
from tests.factories import ItemFactory, MCFactory, PJFactory

# What release 0.1.0 showed its MC in Chromium, counted by `controls`.
RELEASE = {
    "empty": {"laptop": 24, "journal": 14, "party": 13, "prep": 18},
    "joined": {"laptop": 28, "journal": 14, "party": 17, "prep": 18},
    "rolled": {"laptop": 31, "journal": 17, "party": 17, "prep": 18},
}
RELEASE_MENU = {"laptop": 20, "phone": 19}

BRASS_BUTTONS = """(region) => {
  const brass = getComputedStyle(document.querySelector(".badge")).backgroundColor;
  return [...region.querySelectorAll("button, a")]
    .filter((each) => each.checkVisibility() && getComputedStyle(each).backgroundColor === brass)
    .map((each) => each.innerText);
}"""


class NewGame(Game):
    def __init__(self):
        self.mc = MCFactory()
        self.campaign = self.mc.campaign


def test_a_new_campaign_shows_no_more_controls_than_the_first_release(transactional_db, open_page):
    game = NewGame()
    laptop, phone = open_page(game.mc), open_page(game.mc, device=chromium.PHONE)

    def check(most):
        assert len(controls(laptop)) <= most["laptop"], controls(laptop)
        for tab in ("journal", "party", "prep"):
            phone.click(f".tabs [value={tab}]")
            assert len(controls(phone)) <= most[tab], controls(phone)

    check(RELEASE["empty"])
    assert {"Carnet", "Préparer une scène", "Préparer un PJ"} <= set(controls(laptop))

    maelle, _corvin = (PJFactory(campaign=game.campaign, name=name) for name in ("Maëlle", "Corvin"))
    for page in (laptop, phone):
        page.reload()
        expect(page.locator(".member")).to_have_count(2)
    check(RELEASE["joined"])

    game.roll(maelle, "advienne-que-pourra", 4, 4, attribute="CEL")
    for page in (laptop, phone):
        expect(page.locator("[data-awaits]")).to_have_count(1)
    check(RELEASE["rolled"])

    for name, page in (("laptop", laptop), ("phone", phone)):
        Person(page).tap("Menu")
        assert len(controls(page)) <= RELEASE_MENU[name], controls(page)


@pytest.fixture
def party(game):
    """Five PJs, each with two états, a lien, a drawback and two things to count."""
    names = ("Odo", "Anne-Clotilde de la Roche-Saint-Aubin, dite la Mouette")
    pjs = [game.maelle, game.corvin, game.ysee]
    pjs += [PJFactory(campaign=game.campaign, name=name) for name in names]
    for pj in pjs:
        pj.drawbacks = "Son portrait est affiché à la douane, et dans toutes les tavernes du port."
        pj.save()
        ItemFactory(pj=pj, pistol=True)
        ItemFactory(pj=pj, lantern=True)
        for number, (model, columns) in enumerate(
            (
                (Etat, {"name": "Essoufflé", "modifier": -1, "covers": "SOL", "scope": "SOL"}),
                (Etat, {"name": "Trempée"}),
                (Lien, {"name": "Le capitaine", "text": "me doit une revanche."}),
            )
        ):
            model.objects.create(campaign=game.campaign, pj=pj, ref=1000 + 10 * pj.ref + number, **columns)
    return pjs


@pytest.mark.parametrize("has_touch", [False, True])
def test_five_furnished_pjs_fit_on_a_laptop(game, party, open_page, has_touch):
    mc = Person(open_page(game.mc, has_touch=has_touch))
    assert mc.page.locator(".pane-party").evaluate("(pane) => pane.scrollHeight - pane.clientHeight") == 0
    last = mc.page.locator(".member").nth(4)
    for words in ("PV 12/12", "RIC", "Essoufflé", "Trempée", "Pistolet"):
        expect(last.get_by_text(words).first).to_be_in_viewport(ratio=1)

    last.get_by_role("button", name="Modifier : Anne").click()
    expect(last.get_by_text("me doit une revanche")).to_be_visible()


def test_only_the_latest_card_that_awaits_the_mc_has_a_strong_button(game, open_page):
    game.roll(game.maelle, "advienne-que-pourra", 4, 4, attribute="CEL")
    game.roll(game.corvin, "advienne-que-pourra", 1, 2, attribute="CEL")
    posts.post(game.ysee.seat, None, text="Je garde la clé.", pj=game.ysee.ref)
    mc = Person(open_page(game.mc))
    body = mc.page.locator("body")
    assert body.evaluate(BRASS_BUTTONS) == ["Répondre"]

    mc.tap("Lu")
    expect(mc.page.locator("[data-awaits]")).to_have_count(2)
    assert body.evaluate(BRASS_BUTTONS) == mc.card("Corvin").evaluate(BRASS_BUTTONS) == ["Move du MC"]


def test_a_question_puts_its_answer_forward(game, open_page):
    card = game.roll(game.maelle, "reveler", 6, 6)
    game.do(steps.ask, card, question=card.result.askable[0].id)
    assert open_page(game.mc).locator("body").evaluate(BRASS_BUTTONS) == ["Écrire la réponse"]


def test_a_session_end_that_is_put_off_leaves_no_card(game, open_page):
    mc, player = Person(open_page(game.mc)), Person(open_page(game.maelle.seat))
    mc.tap("Fin de session")
    expect(player.card("Fin de session")).to_be_visible()
    mc.tap("Pas encore")
    for person in (mc, player):
        expect(person.journal.get_by_role("article")).to_have_count(0)

    game.undo(game.end_session())
    expect(mc.card("Fin de session")).to_contain_text("annulé")
