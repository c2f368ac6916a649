"""États, charges and two throws, as a player and the MC tap them."""

from playwright.sync_api import expect

from tests.actions.game import now
from tests.browser.people import Person
from tests.factories import AdversaryFactory, ItemFactory


def with_real_dice(person, *faces):
    person.tap("Mes dés")
    for number, face in enumerate(faces, 1):
        person.panel.get_by_role("radiogroup", name=f"Dé {number}").get_by_role("radio").nth(face - 1).check()


def test_an_etat_is_read_as_it_is_typed_and_enters_the_odds_of_what_it_covers(game, open_page):
    player, mc = Person(open_page(game.maelle.seat)), Person(open_page(game.mc))
    player.tab("Fiche")
    player.tap("Ajouter un état")
    expect(player.page.get_by_label("État", exact=True)).to_be_focused()
    player.page.keyboard.type("béni (+1 tem)")
    expect(player.panel.get_by_role("status")).to_contain_text("+1 aux jets de TEM")
    player.page.keyboard.press("Enter")
    expect(mc.page.get_by_text("béni +1 TEM").first).to_be_visible()

    player.tab("Jouer")
    player.move("En imposer")
    player.pick("SOL")
    expect(player.panel.get_by_text("+1 béni")).to_be_hidden()
    player.pick("TEM")
    expect(player.panel.get_by_text("+1 béni")).to_be_visible()
    # 26 throws in 36 make 6 or more.
    expect(player.panel.locator(".odds [data-band='6-']")).to_contain_text("28")

    mc.page.get_by_role("button", name="Modifier : Maëlle").click()
    mc.tap("béni +1 TEM")
    mc.tap("Retirer")
    expect(player.panel.locator(".odds [data-band='6-']")).to_contain_text("42")
    player.tab("Fiche")
    with player.takes(2):
        player.tap("Ajouter un état")
        player.tap("béni +1 TEM")
    expect(player.page.locator("#sheet-etats")).to_contain_text("béni +1 TEM")


def test_utiliser_opens_the_items_move_and_its_roll_spends_the_charge(game, open_page, dice):
    spell = ItemFactory(pj=game.ysee, name="Lueur", kind="spell", charges=1, charges_max=3, move="gamberger")
    player = Person(open_page(game.ysee.seat))
    player.tab("Fiche")
    dice(5, 5)
    with player.takes(2):
        player.tap("Utiliser Lueur")
        expect(player.find("Lueur", role="checkbox")).to_be_checked()
        player.tap("Lancer")
    expect(player.panel).to_contain_text("Lueur, charges 1 → 0")
    assert now(spell).charges == 0
    player.close()
    player.tap("Utiliser Lueur")
    expect(player.panel).to_contain_text("n’a plus de charge")


def test_the_best_of_two_takes_real_dice_and_a_foes_marqueurs_act(game, open_page):
    AdversaryFactory(campaign=game.campaign, name="Spectre", formula="4", marqueurs="ignore l’armure")
    game.change(game.maelle, "armour", 2)
    player, mc = Person(open_page(game.maelle.seat)), Person(open_page(game.mc))
    player.move("Dommages")
    player.tap("Plus…")
    player.pick("Meilleur de deux")
    with_real_dice(player, 2, 5)
    player.tap("Valider")
    expect(player.panel).to_contain_text("5 dommages")

    mc.tap("Spectre frappe")
    mc.tick("Maëlle")
    mc.tap("Appliquer aussitôt")
    player.has(pv=8)
