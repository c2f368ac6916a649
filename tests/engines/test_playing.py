"""The heart of play, on a phone, in WebKit and in Firefox."""

import pytest

from sheets.models import PJ
from tests.actions.game import now
from tests.engines.browsing import until

pytestmark = pytest.mark.slow

PANEL, JOURNAL = "dialog[open]", "[role=log]"


def test_a_newcomer_joins_and_rolls(game, phone, dice):
    phone.visit(f"/join/{game.campaign.invitation}")
    phone.type("Ton nom", "Camille")
    phone.tap("Rejoindre")
    phone.type("Nom du PJ", "Odile")
    phone.tap("Créer le PJ")
    phone.sees("Odile", "h1")
    phone.loaded()

    dice(6, 4)
    phone.tap("Négocier")
    phone.tap("Lancer")
    phone.sees("Réussite franche", PANEL)
    assert phone.text(f"{PANEL} .total") == "10"
    assert game.campaign.pj_set.get(name="Odile").seat.name == "Camille"


def test_real_dice_are_raised_by_destin_and_an_option_is_chosen(game, phone):
    PJ.objects.filter(pk=game.maelle.pk).update(destin=2, des=2)
    phone.sit(game.maelle.seat)
    phone.tap("Sortir la lame")
    phone.tap("Mes dés")
    for die, face in (("Dé 1", 2), ("Dé 2", 3)):
        phone.tap("", f"[value='{face}']", phone.find(die, "[role=radiogroup]"))
    phone.tap("Valider")
    phone.sees("Échec", PANEL)
    phone.tap("2 Destin → 7")
    phone.sees("Réussite partielle", PANEL)
    assert now(game.maelle).destin == 0

    phone.tap("Fermer")
    phone.tap("Sortir la lame")
    # The faces stay open for whoever used them last time.
    for die in ("Dé 1", "Dé 2"):
        phone.tap("", "[value='5']", phone.find(die, "[role=radiogroup]"))
    phone.tap("Valider")
    phone.tap("Subir la riposte")
    phone.sees("riposte", f"{PANEL} .chosen")


def test_typing_goes_on_through_someone_elses_roll(game, phone):
    phone.sit(game.maelle.seat)
    notes = phone.open_notes()
    phone.keys(notes, "Le passeur ")
    game.roll(game.corvin, "negocier", 5, 5)
    phone.wait(f"document.querySelector('{JOURNAL}').textContent.includes('Corvin')")
    assert phone.driver.switch_to.active_element == notes
    phone.keys(notes, "ment")
    until(lambda: now(game.maelle).notes == "Le passeur ment")


def test_back_closes_a_panel_and_comes_back_to_a_live_table(game, phone):
    phone.sit(game.maelle.seat)
    table = phone.driver.current_url
    phone.tap("Négocier")
    phone.sees("Négocier", PANEL)
    phone.run("history.back()")
    phone.wait(f"!document.querySelector('{PANEL}')")
    assert phone.driver.current_url == table

    phone.tap("Menu")
    phone.tap("Les règles")
    phone.wait("location.pathname === '/rules' && document.readyState === 'complete'")
    game.roll(game.corvin, "negocier", 5, 5)
    phone.run("history.back()")
    phone.sees("Corvin", JOURNAL)
    game.roll(game.ysee, "negocier", 5, 5)
    phone.sees("Ysée", JOURNAL)


def test_a_phone_that_lost_the_signal_catches_up_with_its_panel_open(game, phone, relay, dice):
    phone.sit(game.maelle.seat)
    phone.tap("Négocier")
    relay.cut()
    phone.sees("Hors ligne", "#signal")
    game.roll(game.corvin, "negocier", 5, 5)
    relay.restore()
    phone.sees("Corvin", JOURNAL)
    phone.sees("En direct", "#signal")
    dice(4, 4)
    phone.tap("Lancer")
    phone.sees("Réussite partielle", PANEL)
