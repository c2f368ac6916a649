"""États: by hand, in rolls, as effects, and at Fin de session."""

import pytest

from rules.move_data import load_move
from sheets.actions import etats, library, rolls, steps
from sheets.actions.refusals import NotYours, Refusal
from sheets.archive.export import export_campaign
from sheets.models import PJ, Etat
from sheets.models.roll_words import terms
from tests.actions.game import card_of, now
from tests.archive.files import bring, written

TRANCE = load_move(
    {
        "id": "transe",
        "name": "Transe",
        "attributes": ["ESP"],
        "outcomes": {
            "10+": {"effects": [{"kind": "lift-etat", "etat": "sonne"}]},
            "7-9": {"effects": [{"kind": "give-etat", "etat": "Sonné −1"}]},
        },
    }
)


def add(game, pj, line="", by=None, **given):
    return card_of(etats.add_etat(by or pj.seat, None, pj=pj.ref, line=line, **given))


def remove(game, pj, name):
    return game.change(Etat.objects.get(pj=pj, name=name), "present", -1, by=pj.seat)


def held(pj):
    return [str(each) for each in Etat.objects.filter(pj=pj, present=1)]


def test_each_etat_enters_the_rolls_that_it_covers_by_name(game):
    for line in ("Empoisonnée −1", "béni +2 TEM", "myope -3 Tirer", "trempée"):
        add(game, game.maelle, line)
    talk, shot = game.roll(game.maelle, "negocier", 4, 4), game.roll(game.maelle, "tirer", 4, 4)
    assert [(term.label, term.value) for term in terms(talk.roll)] == [
        ("TEM", 0),
        ("Empoisonnée", -1),
        ("béni", 2),
    ]
    assert (talk.roll.total, shot.roll.total) == (9, 4)
    assert game.roll(game.corvin, "negocier", 4, 4).roll.total == 8


def test_an_etat_touches_neither_damage_nor_the_nae_die(game):
    add(game, game.ysee, "Maudite −3")
    assert game.roll(game.ysee, "damage", 5).damage == 5
    assert game.roll(game.ysee, "abuser-d-un-objet-nae", 4, gear=game.lantern).roll.total == 4


def test_a_roll_keeps_its_etats_unless_a_correction_asks_for_todays(game):
    add(game, game.maelle, "béni +1 TEM")
    card = game.roll(game.maelle, "en-imposer", 3, 3, attribute="SOL")
    remove(game, game.maelle, "béni")
    add(game, game.maelle, "Sonnée −2")
    card = game.correct(card, attribute="TEM")
    assert card.roll.total == 7
    card = game.do(rolls.correct, card, step=card.step, setup=rolls.Setup(), todays_etats=True)
    assert (card.roll.total, now(game.maelle).xp) == (4, 1)


def test_adding_and_removing_are_undone_in_any_order(game):
    added = add(game, game.maelle, "Trempée")
    removed = remove(game, game.maelle, "Trempée")
    again = add(game, game.maelle, "TREMPEE")
    assert held(game.maelle) == ["Trempée"]
    game.undo(removed)
    game.undo(added)
    assert held(game.maelle) == ["Trempée"]
    game.undo(again)
    assert held(game.maelle) == []


def test_the_same_etat_is_not_given_twice_and_only_by_who_may(game):
    add(game, game.maelle, "Sonnée −1", by=game.mc)
    with pytest.raises(Refusal, match="déjà"):
        add(game, game.maelle, "sonnee (-1)")
    with pytest.raises(NotYours):
        add(game, game.maelle, "Maudite", by=game.corvin.seat)
    add(game, game.corvin, like=Etat.objects.get().ref)
    assert held(game.corvin) == held(game.maelle) == ["Sonnée −1"]


def test_a_pj_has_twenty_at_most(game):
    for number in range(20):
        add(game, game.maelle, f"Plaie {number}")
    with pytest.raises(Refusal, match="20"):
        add(game, game.maelle, "Une de trop")


def test_fin_de_session_ends_only_those_that_say_so(game):
    add(game, game.maelle, "Ivre −1 jusqu’à la fin de session")
    add(game, game.maelle, "Borgne −1 Tirer")
    ending = game.end_session()
    assert held(game.maelle) == ["Borgne −1 Tirer"]
    assert "Prend fin · Ivre −1 (Maëlle)" in ending.facts.lines(ending)
    game.undo(ending)
    assert held(game.maelle) == ["Ivre −1", "Borgne −1 Tirer"]


def test_a_campaign_can_be_imported_after_the_longest_etat_has_ended(game):
    add(game, game.maelle, "Ivre −1 jusqu’à la fin de session")
    Etat.objects.update(name="I" * 80, scope="T" * 200)
    PJ.objects.filter(pk=game.maelle.pk).update(name="M" * 80)
    game.end_session()
    twin = bring(written(export_campaign, game.mc))
    assert twin.campaign.session == 2


def test_a_move_gives_an_etat_that_follows_its_result_and_spares_its_own_roll(game):
    library.add_moves(game.mc, None, moves=[TRANCE])
    card = game.roll(game.ysee, "transe", 4, 3)
    assert (held(game.ysee), card.roll.total) == (["Sonné −1"], 7)
    assert (
        game.do(rolls.correct, card, step=card.step, setup=rolls.Setup(), todays_etats=True).roll.total == 7
    )
    game.spend(card, 3)
    assert held(game.ysee) == []
    game.spend(card, 0)
    assert held(game.ysee) == ["Sonné −1"]
    game.undo(card)
    assert held(game.ysee) == []


def test_a_move_lifts_what_the_pj_had_and_nothing_that_came_later(game):
    library.add_moves(game.mc, None, moves=[TRANCE])
    add(game, game.ysee, "Sonné −1")
    card = game.roll(game.ysee, "transe", 6, 6)
    assert held(game.ysee) == []
    add(game, game.ysee, "Sonné −2")
    game.do(steps.keep, card)
    assert held(game.ysee) == ["Sonné −2"]
    game.undo(card)
    assert held(game.ysee) == ["Sonné −1", "Sonné −2"]
