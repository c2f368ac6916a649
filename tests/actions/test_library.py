"""A campaign's own Moves, rôles, peuples and Marqueurs."""

from dataclasses import replace

import pytest

from rules import RulesError, basic_moves, read_moves
from rules.move_data import load_move
from rules.moves import GearKind, Outcome
from rules.reader import reword
from rules.text import Text
from sheets.actions import archetypes, library, pjs
from sheets.actions.gear import NewItem
from sheets.actions.library import Scope
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import PJ, Archetype, CampaignMove, Marqueur
from sheets.models.library import basic_move, campaign_moves, move_version, playable
from tests.actions.game import boons, now
from tests.factories import ArchetypeFactory, MarqueurFactory

PACT = load_move(
    {
        "id": "pacte",
        "name": "Pacte",
        "attributes": ["TEM", "ESP"],
        "outcomes": {
            "12+": {"effects": [{"kind": "garde", "amount": 3}]},
            "10+": {"effects": [{"kind": "bonus", "amount": 2}]},
            "7-9": {
                "effects": [{"kind": "garde", "amount": 1}],
                "options": [
                    {"id": "blood", "text": {"fr": "Ton sang"}, "effects": [{"kind": "pv", "amount": -3}]},
                    {
                        "id": "luck",
                        "text": {"fr": "Ta chance"},
                        "effects": [{"kind": "destin", "amount": -1}],
                    },
                ],
            },
            "6-": {"effects": [{"kind": "attribute", "attribute": "RIC", "amount": -1}]},
        },
    }
)
TIRER = basic_move("tirer")


def own_names(pj):
    return [move.name for move in playable(campaign_moves(pj.campaign), now(pj)) if not basic_move(move.id)]


def current(game, move_id):
    return next((each for each in playable(campaign_moves(game.campaign), None) if each.id == move_id), None)


def edit(game, move, **given):
    return library.edit_move(game.mc, None, move=move, seen=move_version(current(game, move.id)), **given)


def test_a_made_up_move_gets_destin_correction_and_undo_from_its_data_alone(game):
    def state():
        pj = now(game.ysee)
        return {"xp": pj.xp, "ric": pj.ric, "pv": pj.pv, "destin": pj.destin, "boons": boons(pj)}

    library.add_moves(game.mc, None, moves=[PACT])
    game.change(game.ysee, "esp", 3)
    start = state()
    card = game.roll(game.ysee, "pacte", 3, 3, attribute="TEM")
    assert state() == start | {"xp": 1, "ric": -1}
    card = game.choose(game.spend(card, 1), "blood")
    assert state() == start | {"destin": 2, "pv": 9, "boons": [("garde", 0, 1)]}
    card = game.correct(card, attribute="ESP")
    assert state() == start | {"destin": 2, "boons": [("bonus", 2, 1)]}
    card = game.spend(card, 3)
    assert (card.band, state()) == ("12+", start | {"destin": 0, "boons": [("garde", 0, 3)]})
    game.undo(card)
    assert state() == start


def test_a_modifier_for_the_next_roll_enters_it_by_itself_once_and_beside_an_aid(game):
    [move] = read_moves("Élan (CEL)\nQuand tu cours, lance CEL.\nSur 10+, tu as +1 à ton prochain jet.")
    library.add_moves(game.mc, None, moves=[move])
    game.roll(game.ysee, move.id, 5, 5)
    game.aid(game.maelle, game.ysee)
    with pytest.raises(Refusal, match="seul le MC"):
        game.change(game.ysee.boons.get(kind="next"), "left", -1)
    card = game.roll(game.ysee, "gamberger", 3, 3)
    assert (card.result.roll.total, boons(game.ysee)) == (8, [])
    assert game.correct(card, boons=[]).result.roll.total == 8
    game.undo(card)
    assert sorted(boons(game.ysee)) == [("aid", 1, 1), ("next", 1, 1)]


def test_two_equal_modifiers_from_one_roll_enter_the_same_next_roll(game):
    effects = [{"kind": "next", "amount": 1}]
    hit = {
        "text": {"fr": "Tu fonces."},
        "effects": effects,
        "options": [{"id": "more", "text": {"fr": "Encore"}, "effects": effects}],
    }
    move = load_move({"id": "elan", "name": "Élan", "attributes": ["CEL"], "outcomes": {"10+": hit}})
    library.add_moves(game.mc, None, moves=[move])
    game.choose(game.roll(game.ysee, "elan", 5, 5), "more")
    assert [game.roll(game.ysee, "gamberger", 4, 4).result.roll.total for _ in range(2)] == [10, 8]


def test_a_pasted_move_plays_at_once(game):
    text = "Rempart\nQuand tu tiens bon, lance SOL. Sur 10+, garde 2. Sur 7-9, garde 1 et perds 2 PV."
    entry = library.add_moves(game.mc, None, moves=read_moves(text))
    assert now(game.campaign).touched["library"] == entry.number
    game.roll(game.maelle, "rempart", 4, 4)
    assert (now(game.maelle).pv, boons(game.maelle)) == (10, [("garde", 0, 1)])


def test_a_move_goes_to_everyone_to_a_role_or_to_one_pj(game):
    witch = ArchetypeFactory(campaign=game.campaign, name="Sorcière")
    PJ.objects.filter(pk=game.ysee.pk).update(role="sorciere")
    for name, scope in {
        "Tous": Scope(),
        "Rôle": Scope(archetype=witch.ref),
        "Lui": Scope(pj=game.corvin.ref),
    }.items():
        library.add_moves(game.mc, None, moves=[replace(PACT, name=name)], scope=scope)
    assert [own_names(pj) for pj in (game.maelle, game.ysee, game.corvin)] == [
        ["Tous"],
        ["Tous", "Rôle"],
        ["Tous", "Lui"],
    ]
    with pytest.raises(Refusal, match="n’a pas ce Move"):
        game.roll(game.maelle, "lui", 3, 3, attribute="TEM")
    edit(game, current(game, "lui"), scope=Scope(pj=game.maelle.ref))
    assert (own_names(game.maelle), own_names(game.corvin)) == (["Tous", "Lui"], ["Tous"])


def test_a_new_move_never_takes_the_id_of_another(game):
    names = ["Tirer", "Damage", "Pacte", "Pacte", "火"]
    library.add_moves(game.mc, None, moves=[replace(PACT, name=name) for name in names])
    ids = [row.move_id for row in campaign_moves(game.campaign)]
    assert (ids, current(game, "tirer")) == (["tirer-2", "damage-2", "pacte", "pacte-2", "move"], TIRER)


def test_a_paste_is_kept_whole_or_not_at_all(game, monkeypatch):
    with pytest.raises(RulesError, match="attributes"):
        library.add_moves(game.mc, None, moves=[PACT, replace(PACT, attributes=("FOR",))])
    with pytest.raises(NotYours):
        library.add_moves(game.mc, None, moves=[PACT], scope=Scope(pj=999))
    monkeypatch.setattr(CampaignMove, "limit", 2)
    with pytest.raises(Refusal, match="plus de 2"):
        library.add_moves(game.mc, None, moves=[PACT] * 3)
    assert not CampaignMove.objects.exists()


def test_editing_or_deleting_a_move_leaves_its_rolls_as_they_were(game):
    library.add_moves(game.mc, None, moves=[PACT])
    card = game.roll(game.ysee, "pacte", 4, 4, attribute="TEM")
    edit(game, replace(PACT, name="Serment", outcomes={}))
    assert own_names(game.ysee) == ["Serment"]
    library.delete_move(game.mc, None, move="pacte")
    card = game.choose(card, "blood")
    assert (own_names(game.ysee), card.move.name, now(game.ysee).pv) == ([], "Pacte", 9)


def test_an_edit_does_not_bury_one_made_meanwhile(game):
    library.add_moves(game.mc, None, moves=[PACT])
    edit(game, replace(PACT, name="Serment"))
    with pytest.raises(Refusal, match="modifié ailleurs"):
        library.edit_move(game.mc, None, move=replace(PACT, name="Vœu"), seen=move_version(PACT))
    assert own_names(game.ysee) == ["Serment"]


def test_a_basic_move_is_reworded_hidden_and_restored(game):
    (pasted,) = read_moves("Tirer\nQuand tu fais feu, lance DEX. Sur 12+, bravo. Sur 10+, pan. Sur 6-, raté.")
    library.add_moves(game.mc, None, rewordings=[reword(TIRER, pasted)])
    card = game.roll(game.corvin, "tirer", 5, 5, weapon=game.pistol)
    assert (str(card.result.outcome.text), card.result.damage_due) == ("Pan.", True)
    library.hide_move(game.mc, None, move="tirer", hidden=True)
    assert current(game, "tirer") is None
    library.hide_move(game.mc, None, move="tirer", hidden=False)
    assert str(current(game, "tirer").outcomes["10+"].text) == "Pan."
    library.restore_move(game.mc, None, move="tirer")
    assert (playable(campaign_moves(game.campaign), None), CampaignMove.objects.count()) == (
        list(basic_moves()),
        0,
    )


def test_a_basic_move_keeps_its_mechanics_and_cannot_be_deleted(game):
    for changed in (
        replace(TIRER, attributes=("SOL",)),
        replace(TIRER, outcomes={"10+": Outcome(Text("Pan."))}),
    ):
        with pytest.raises(Refusal, match="garde ses mécaniques"):
            edit(game, changed)
    with pytest.raises(Refusal, match="masque-le"):
        library.delete_move(game.mc, None, move="tirer")


def test_saving_what_is_already_there_writes_nothing(game):
    assert edit(game, TIRER) is None
    assert library.restore_move(game.mc, None, move="tirer") is None
    assert library.hide_move(game.mc, None, move="tirer", hidden=False) is None


def describe(game, row, **changed):
    given = {"name": row.name, "description": "", "drawbacks": "", "gear": [], "seen": now(row).fingerprint}
    archetypes.edit_archetype(game.mc, None, archetype=row.ref, **given | changed)


def test_a_role_gives_its_gear_at_creation_and_its_pjs_follow_a_new_name(game):
    archetypes.add_archetype(game.mc, None, kind="role", name="Duelliste")
    role = Archetype.objects.get()
    describe(game, role, gear=[NewItem(name="Pistolet", kind=GearKind.FIREARM, munitions=3)])
    library.add_moves(game.mc, None, moves=[PACT], scope=Scope(archetype=role.ref))
    pjs.create_pj(game.ysee.seat, None, name="Odo", attributes={}, role="duelliste")
    odo = PJ.objects.get(name="Odo")
    assert [(item.name, item.munitions) for item in odo.items.all()] == [("Pistolet", 3)]
    describe(game, role, name="Bretteur")
    assert (now(odo).role, own_names(odo), now(game.ysee).role) == ("Bretteur", ["Pacte"], "")


def test_deleting_a_role_hides_its_moves_and_loses_none(game):
    role = ArchetypeFactory(campaign=game.campaign)
    library.add_moves(game.mc, None, moves=[PACT], scope=Scope(archetype=role.ref))
    archetypes.delete_archetype(game.mc, None, archetype=role.ref)
    assert [(row.move, row.hidden, row.archetype) for row in campaign_moves(game.campaign)] == [
        (PACT, True, None)
    ]
    assert not Archetype.objects.exists()


def test_two_entries_of_a_kind_cannot_share_a_name(game):
    ArchetypeFactory(campaign=game.campaign, name="Érudit")
    MarqueurFactory(campaign=game.campaign, name="précis")
    archetypes.add_archetype(game.mc, None, kind="peuple", name="Érudit")
    with pytest.raises(Refusal, match=r"Érudit\s» est déjà"):
        archetypes.add_archetype(game.mc, None, kind="role", name="erudit")
    with pytest.raises(Refusal, match=r"précis\s» est déjà"):
        archetypes.add_marqueur(game.mc, None, name="Precis", text="")


def test_a_marqueur_is_defined_edited_and_deleted(game):
    archetypes.add_marqueur(game.mc, None, name="bruyant", text="On l’entend.")
    row = Marqueur.objects.get()
    given = {"marqueur": row.ref, "name": "bruyant", "seen": row.fingerprint}
    archetypes.edit_marqueur(game.mc, None, text="On l’entend de loin.", **given)
    with pytest.raises(Refusal, match="modifié ailleurs"):
        archetypes.edit_marqueur(game.mc, None, text="Boum.", **given)
    assert now(row).text == "On l’entend de loin."
    archetypes.delete_marqueur(game.mc, None, marqueur=row.ref)
    assert not Marqueur.objects.exists()


@pytest.mark.parametrize(
    ("action", "given"),
    [
        (library.add_moves, {"moves": [PACT]}),
        (library.edit_move, {"move": TIRER, "seen": ""}),
        (library.hide_move, {"move": "tirer", "hidden": True}),
        (library.restore_move, {"move": "tirer"}),
        (library.delete_move, {"move": "pacte"}),
        (archetypes.add_archetype, {"kind": "role", "name": "Roi"}),
        (
            archetypes.edit_archetype,
            dict.fromkeys(["archetype", "name", "description", "drawbacks", "gear", "seen"]),
        ),
        (archetypes.delete_archetype, {"archetype": 1}),
        (archetypes.add_marqueur, {"name": "a", "text": ""}),
        (archetypes.edit_marqueur, dict.fromkeys(["marqueur", "name", "text", "seen"])),
        (archetypes.delete_marqueur, {"marqueur": 1}),
    ],
)
def test_only_the_mc_changes_the_library(game, action, given):
    with pytest.raises(NotYours):
        action(game.ysee.seat, None, **given)
