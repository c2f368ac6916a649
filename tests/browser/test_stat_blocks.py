import pytest
from playwright.sync_api import expect

from sheets.models import Adversary
from tests.browser.people import Person
from tests.factories import ClockFactory

PASTED = (
    "Crabe vert\nGroupe, Petit\nPinces (d6+1 dégâts, 1 perforant), 7 PV, 2 Armure\nProche\n\n"
    "Mouette\nHorde, Petit\nBec (d4 dégâts)\nInstinct : Voler le déjeuner"
)


@pytest.mark.parametrize(
    ("path", "field", "button"),
    [("", "Ajouter un adversaire", "Ajouter à la scène"), ("scenes", "Ajouter au bestiaire", "Au bestiaire")],
)
def test_pasted_blocks_are_shown_as_read_before_any_is_stored(game, open_page, path, field, button):
    mc = Person(open_page(game.mc, path))
    added = Adversary.objects.exclude(pk=game.guard.pk)
    mc.type(field, PASTED)
    mc.page.keyboard.press("Enter")
    expect(mc.panel).to_contain_text("1 à vérifier")
    assert not added.exists()
    mc.tick("Mouette")
    mc.tap(button)
    expect(mc.panel).to_have_count(0)
    expect(mc.find(field, role="textbox")).to_have_value("")
    assert list(added.values_list("name", "pv", "armour", "formula", "marqueurs", "bestiary")) == [
        ("Crabe vert", 7, 2, "1d6+1", "Groupe, Petit, 1 perforant, Proche", bool(path))
    ]


def test_foes_that_land_out_of_sight_are_brought_into_it(game, open_page):
    ClockFactory.create_batch(12, campaign=game.campaign)
    mc = Person(open_page(game.mc))
    mc.type("Ajouter un adversaire", PASTED)
    mc.page.keyboard.press("Enter")
    mc.tap("Ajouter à la scène", mc.panel)
    expect(mc.page.get_by_role("alert").filter(has_text="Ajouté à la scène")).to_be_visible()
    expect(mc.find("Crabe vert")).to_be_in_viewport()
