"""A save keeps what its form did not show, and what is removed or replaced is shown first."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.moves import Effect, Kind, Move, Option, Outcome, Question
from rules.text import Text
from sheets.actions import library
from sheets.models import Archetype, CampaignMove, Entry, Marqueur
from tests.factories import ArchetypeFactory, MarqueurFactory, MCFactory
from tests.views.library_forms import fields_of
from tests.visitor import Visitor, text_of

OPTIONS = (
    Option("n1", Text("Ton sang", "Your blood"), (Effect(Kind.PV, -3),), calls_mc=True),
    Option("n2", Text("Ton sang", "Your kin")),
)
PACTE = Move(
    "pacte",
    "Pacte",
    attributes=("TEM",),
    trigger=Text("Tu jures.", "You swear."),
    risks={"RIC": Text("La ruine.")},
    questions=(Question("who", Text("Qui\nécoute ?")),),
    outcomes={"7-9": Outcome(Text("À un prix."), options=OPTIONS), "no-roll": Outcome(Text("Il attend."))},
)
EDITOR = "library-move-pacte"


@pytest.fixture
def mc(db):
    seat = MCFactory()
    library.add_moves(seat, None, moves=[PACTE])
    return Visitor(seat)


@pytest.fixture
def fields(mc):
    return fields_of(mc.get(EDITOR), "editor")


def stored():
    return CampaignMove.objects.get(move_id="pacte").move


def test_a_save_changes_only_what_was_changed(mc, fields):
    assert "En anglais : You swear." in text_of(mc.get(EDITOR))
    assert fields["questions_who-text"] == ["Qui écoute ?"]
    mc.post(EDITOR, fields | {"trigger": "Tu promets."})
    assert stored() == replace(PACTE, trigger=Text("Tu promets.", "You swear."))


def test_an_emptied_text_goes_in_both_languages(mc, fields):
    mc.post(EDITOR, fields | {"trigger": ""})
    assert stored().trigger == Text()


def test_a_removed_row_is_put_back_whole_and_in_its_place(mc, fields):
    steps = [
        {"remove": "partial_options_n1_effects_e1"},
        {"remove": "partial_options_n1"},
        {"add": "partial_options"},
        {"add": "partial_options", "row": "n1"},
        {"add": "partial_options_n1_effects", "row": "e1"},
    ]
    pages = []
    for step in steps:
        pages.append(mc.post(EDITOR, fields | step))
        fields = fields_of(pages[-1]) | {"seen": fields["seen"]}
    assert ["Remettre « Ton sang »" in text_of(page) for page in pages] == [False, True, True, False, False]
    assert fields["partial_options"] == ["n1", "n2", "n3"]
    mc.post(EDITOR, fields | {"name": "Serment"})
    assert stored() == replace(PACTE, name="Serment")


def test_words_that_another_roll_leaves_out_are_named_in_the_preview(mc, fields):
    previews = [text_of(mc.post(EDITOR, fields | {"dice": dice, "preview": 1})) for dice in ("2d6", "none")]
    assert "ne sera pas enregistré" not in previews[0]
    assert "ce qui est écrit pour 7–9 ne sera pas enregistré" in previews[1]


def test_a_conflict_shows_the_version_that_would_be_replaced(mc, fields):
    mc.post(EDITOR, fields | {"advice": "Le conseil d’un autre.", "key": "other"})
    assert "Le conseil d’un autre." in text_of(mc.post(EDITOR, fields | {"name": "Serment"}))


def test_a_draft_is_shown_and_never_saved(mc, fields):
    role = f"library-archetype-{ArchetypeFactory(campaign=mc.seat.campaign).ref}"
    entries = Entry.objects.count()
    for address, form in ((EDITOR, "editor"), ("library-new", "editor"), (role, "archetype")):
        sent = fields_of(mc.get(address), form) | {"name": ["Serment"], "draft": "1"}
        shown = mc.post(address, sent)
        assert (shown.status_code, fields_of(shown, form)["name"]) == (200, ["Serment"])
    assert Entry.objects.count() == entries


def test_starting_gear_keeps_the_numbers_that_its_kind_seldom_has(mc):
    gear = [{"name": "Fiole", "bonus": 1, "formula": "1d4", "munitions": 3}]
    address = f"library-archetype-{ArchetypeFactory(campaign=mc.seat.campaign, gear=gear).ref}"
    mc.post(address, fields_of(mc.get(address), "archetype") | {"name": "Apothicaire"})
    assert Archetype.objects.get(name="Apothicaire").gear == gear


def test_the_pack_that_a_confirmation_offers_brings_back_what_is_then_deleted(mc):
    role = ArchetypeFactory(campaign=mc.seat.campaign, drawbacks="Susceptible.")
    marqueur = MarqueurFactory(campaign=mc.seat.campaign, text="Pèse.")
    mc.post("library-move-tirer", {"trigger": "Pan."})
    assert 'href="export-pack"' in text_of(mc.get(EDITOR))
    pack = SimpleUploadedFile("pack.json", mc.get("export-pack").getvalue())
    deletions = (
        f"archetype-{role.ref}-delete",
        f"marqueur-{marqueur.ref}-delete",
        "delete-pacte",
        "restore-tirer",
    )
    for address in deletions:
        mc.post(f"library-{address}")
    assert not CampaignMove.objects.exists()
    mc.post("import", {"file": pack})
    assert (stored(), CampaignMove.objects.get(move_id="tirer").move.trigger) == (PACTE, Text("Pan."))
    assert (Archetype.objects.get().drawbacks, Marqueur.objects.get().text) == ("Susceptible.", "Pèse.")
