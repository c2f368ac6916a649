"""The Move editor, through the fields that its page really holds."""

from dataclasses import replace

import pytest

from rules import basic_moves
from rules.effects import EFFECTS
from rules.moves import Effect, Kind
from rules.text import Text
from sheets.models import CampaignMove, Entry
from sheets.models.library import basic_move
from tests.factories import MCFactory
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of


@pytest.fixture
def mc(db):
    return Visitor(MCFactory())


def submit(mc, address, **changed):
    return mc.post(address, fields_of(mc.get(address), "editor") | changed)


def stored():
    return CampaignMove.objects.get().move


@pytest.mark.slow
@pytest.mark.parametrize("basic", basic_moves(), ids=lambda move: move.id)
def test_the_editor_can_write_every_basic_move(mc, basic):
    submit(mc, f"library-new?copy={basic.id}")
    assert replace(stored(), id=basic.id, name=basic.name, gloss=basic.gloss) == basic


def test_every_kind_of_effect_is_on_offer():
    assert set(EFFECTS) == set(Kind)


@pytest.mark.parametrize("basic", ["advienne-que-pourra", "acheter", "dernier-soupir", "fin-de-session"])
def test_saving_a_basic_move_untouched_changes_nothing(mc, basic):
    assert submit(mc, f"library-move-{basic}").status_code == 302
    assert not Entry.objects.exists()


def test_a_basic_move_takes_new_words_keeps_the_rest_and_is_restored(mc):
    changed = {
        "full-text": "Pan.",
        "smashing-text": "Entre les yeux.",
        "attributes": "SOL",
        "name": "Flinguer",
    }
    submit(mc, "library-move-tirer", **changed)
    tirer = basic_move("tirer")
    full = tirer.outcomes["10+"]
    outcomes = {"10+": replace(full, text=Text("Pan.")), "12+": replace(full, text=Text("Entre les yeux."))}
    assert stored() == replace(tirer, outcomes=tirer.outcomes | outcomes)
    assert "reformulé" in text_of(mc.get("library"))
    mc.post("library-restore-tirer")
    assert not CampaignMove.objects.exists()


def test_rows_are_added_and_removed_without_losing_what_was_typed(mc):
    fields = fields_of(mc.get("library-new"), "editor") | {"name": "Pacte"}
    for name in ("partial_options", "partial_options", "partial_options_n2_effects"):
        fields = fields_of(mc.post("library-new", fields | {"add": name}))
    fields |= {"partial_options_n2-text": "Ton sang", "partial_options_n2_effects_n1-kind": "pv"}
    fields = fields_of(mc.post("library-new", fields | {"remove": "partial_options_n1"}))
    refused = mc.post("library-new", fields)
    assert (refused.status_code, "De combien ?" in text_of(refused)) == (422, True)
    mc.post("library-new", fields_of(refused, "editor") | {"partial_options_n2_effects_n1-amount": "−3"})
    (option,) = stored().outcomes["7-9"].options
    assert (stored().name, str(option.text), option.effects) == ("Pacte", "Ton sang", (Effect(Kind.PV, -3),))


def test_the_preview_follows_the_fields_and_says_what_is_missing(mc):
    fields = {"name": "Augure", "dice": "2d6", "full_effects": "n1", "full_effects_n1-kind": "questions"}
    page = text_of(mc.post("library-new", fields | {"full_effects_n1-amount": "2", "preview": "1"}))
    assert "Questions à poser 2" in page
    assert "ajoutes-en à sa liste" in page
    assert not CampaignMove.objects.exists()


def test_fields_that_are_out_of_sight_are_left_out(mc):
    hidden = {"attributes": "SOL", "full-text": "Oui.", "full-pick": "?", "unrolled_effects_n1-amount": "?"}
    shown = {"name": "Frappe", "dice": "none", "unrolled_effects": "n1", "unrolled_effects_n1-kind": "damage"}
    mc.post("library-new", hidden | shown)
    assert (stored().attributes, list(stored().outcomes), stored().only_damage) == ((), ["no-roll"], True)


def test_a_text_over_the_limit_is_refused_and_stays_in_its_field(mc):
    refused = submit(mc, "library-new", name="Roman", advice="a" * 20_001)
    assert "20000 caractères au plus" in text_of(refused)
    assert fields_of(refused, "editor")["advice"] == ["a" * 20_001]


def test_an_edit_survives_another_edit_and_a_deletion(mc):
    submit(mc, "library-new", name="Pacte")
    mine = fields_of(mc.get("library-move-pacte"), "editor") | {"trigger": "La mienne."}
    submit(mc, "library-move-pacte", trigger="L’autre.")
    warned = mc.post("library-move-pacte", mine)
    assert ("modifié ailleurs" in text_of(warned), str(stored().trigger)) == (True, "L’autre.")
    mc.post("library-move-pacte", fields_of(warned, "editor"))
    assert str(stored().trigger) == "La mienne."
    mc.post("library-delete-pacte")
    assert mc.get("library-move-pacte").status_code == 404
    mc.post("library-move-pacte", mine | {"key": "again"})
    assert str(stored().trigger) == "La mienne."


def with_effect(mc, **effect):
    fields = {f"full_effects_e1-{name}": value for name, value in effect.items()}
    return submit(mc, "library-new", name="Transe", full_effects="e1", **fields)


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"kind": "give-etat", "etat": "Sonné −1 CEL"}, "Prend un état (Sonné −1 CEL)"),
        ({"kind": "lift-etat", "etat": "Sonné"}, "Perd un état (Sonné)"),
        ({"kind": "charge", "amount": -1}, "Charges −1"),
        ({"kind": "suffer", "formula": "1d6-1", "ignores_armour": True}, "Subit 1d6−1, sans armure"),
        ({"kind": "heal", "formula": "1d4"}, "Récupère 1d4 PV"),
    ],
)
def test_an_effect_is_written_described_and_kept_by_the_next_save(mc, effect, words):
    with_effect(mc, **effect)
    submit(mc, "library-move-transe", name="Extase")
    assert (stored().name, stored().outcomes["10+"].effects) == ("Extase", (Effect(**effect),))
    assert words in text_of(mc.get("print-moves"))


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ({"kind": "heal"}, "Écris un nombre ou une formule"),
        ({"kind": "give-etat", "etat": "Sonné −1 +2"}, "Un seul modificateur"),
        ({"kind": "give-etat", "etat": "Sonné −1 à Tirer"}, "mais pas un Move"),
    ],
)
def test_an_effect_that_cannot_be_played_is_refused_beside_its_field(mc, effect, message):
    assert message in text_of(with_effect(mc, **effect))
    assert not CampaignMove.objects.exists()


def test_more_picks_than_options_are_refused(mc):
    assert "n’en compte que 3" in text_of(submit(mc, "library-new?copy=tirer", **{"partial-pick": 5}))
    assert not CampaignMove.objects.exists()
