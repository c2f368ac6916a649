import pytest

from rules.move_data import load_move
from sheets.actions import item_usage, library, rolls
from sheets.actions.refusals import NotYours
from tests.actions.game import card_of, now
from tests.factories import ItemFactory

CAST = load_move(
    {
        "id": "incanter",
        "name": "Incanter",
        "attributes": ["ESP"],
        "outcomes": {
            "7-9": {
                "options": [
                    {
                        "id": "drain",
                        "text": {"fr": "Il s’épuise"},
                        "effects": [{"kind": "charge", "amount": -1}],
                    },
                    {"id": "noise", "text": {"fr": "On t’entend"}},
                ]
            }
        },
    }
)


def charged(pj, charges=3, **fields):
    return ItemFactory(pj=pj, name="Lueur", kind="spell", charges=charges, charges_max=3, **fields)


def use(item, by=None):
    return card_of(item_usage.use_item(by or item.pj.seat, None, item=item.ref))


@pytest.mark.parametrize("faces", [(1, 1), (4, 4), (6, 6)])
def test_a_roll_spends_one_charge_whatever_becomes_of_it(game, faces):
    spell = charged(game.ysee)
    card = game.spend(game.roll(game.ysee, "gamberger", *faces, gear=spell), 2)
    game.correct(card, modifier=1)
    assert now(spell).charges == 2
    game.correct(card, gear=None)
    assert now(spell).charges == 3
    game.correct(card, gear=spell)
    assert now(spell).charges == 2
    game.undo(card)
    assert now(spell).charges == 3


def test_the_nae_test_that_an_echec_owes_spends_no_other(game):
    wand = charged(game.ysee, fiabilite=4, ether=True)
    card = game.roll(game.ysee, "gamberger", 1, 1, gear=wand)
    assert card.result.aggravated
    assert not game.do(rolls.roll_owed_nae_test, card, 3).owed
    assert now(wand).charges == 2


def test_an_option_spends_one_more_and_needs_an_item_that_has_charges(game):
    library.add_moves(game.mc, None, moves=[CAST])
    spell = charged(game.ysee)
    assert [each.id for each in game.roll(game.ysee, "incanter", 4, 4).result.options] == ["noise"]
    game.choose(game.roll(game.ysee, "incanter", 4, 4, gear=spell), "drain")
    assert now(spell).charges == 1


def test_at_0_it_warns_and_an_undo_counts_the_later_use(game):
    spell = charged(game.ysee, 1)
    first, second = use(spell), use(spell)
    assert first.facts.lines(first) == ["utilise Lueur, charges 1 → 0"]
    assert "plus de charge" in second.facts.lines(second)[0]
    game.undo(first)
    assert now(spell).charges == 0
    game.undo(second)
    assert now(spell).charges == 1
    with pytest.raises(NotYours):
        use(spell, by=game.corvin.seat)


def test_fin_de_session_refills_only_those_that_say_so(game):
    spell, potion = charged(game.ysee, refills=True), charged(game.ysee, 1)
    earlier = use(spell)
    use(spell)
    ending = game.end_session()
    assert (now(spell).charges, now(potion).charges) == (3, 1)
    game.undo(earlier)
    assert now(spell).charges == 3
    game.undo(ending)
    assert now(spell).charges == 2


def test_a_refill_stops_at_a_maximum_that_an_undo_has_lowered(game):
    spell = charged(game.ysee, 1, refills=True)
    raised = game.change(spell, "charges_max", 2)
    ending = game.end_session()
    assert now(spell).charges == 5
    game.undo(raised)
    assert (now(spell).charges, now(spell).charges_max) == (3, 3)
    game.undo(ending)
    assert now(spell).charges == 1
