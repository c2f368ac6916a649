"""Giving, the pool and loot: what changes hands, who may, and what an undo gives back."""

import io

import pytest

from sheets.actions import gifts, texts
from sheets.actions.refusals import Blocked, NotYours, Refusal
from sheets.archive.export import export_campaign
from sheets.archive.spreadsheet import export_journal
from sheets.models import Card, Item
from sheets.models.tokens import version_of
from tests.actions.game import Game, now
from tests.actions.test_journal import at_once
from tests.archive.files import bring, written
from tests.factories import ItemFactory, PJFactory


def held(pj):
    """None stands for the pool."""
    return list(Item.objects.filter(pj=pj, present=1).values_list("name", "quantity"))


def test_an_item_and_money_make_one_card_and_one_undo(game):
    carried = {"munitions": 3, "fiabilite": 4, "charges": 1, "charges_max": 2, "refills": True}
    carried |= {"description": "Elle montre le nord.", "move": "enqueter", "marqueurs": "fragile"}
    compass = ItemFactory(pj=game.maelle, name="Boussole", **carried)
    game.change(game.maelle, "money", 50)

    card = game.give(game.maelle, game.ysee, compass, money=30)
    assert card.title.split() == ["Maëlle", "donne", "à", "Ysée", ":", "Boussole,", "30", "écus"]
    assert Item.objects.filter(pj=game.ysee, name="Boussole", **carried).count() == 1
    assert (held(game.maelle), now(game.maelle).money, now(game.ysee).money) == ([("Rapière", 1)], 20, 30)

    game.undo(card)
    assert Item.objects.filter(pj=game.maelle, name="Boussole", **carried).count() == 1
    assert (held(game.ysee), now(game.maelle).money, now(game.ysee).money) == ([("Lanterne", 1)], 50, 0)


def test_part_of_a_stack_joins_its_like_and_nothing_else(game):
    torches = ItemFactory(pj=game.maelle, name="Torche", quantity=5)
    ItemFactory(pj=game.corvin, name="Torche", quantity=1, marqueurs="magique")
    assert game.give(game.maelle, game.corvin, (torches, 1)).title.endswith("Torche (un exemplaire)")
    game.give(game.maelle, game.corvin, (torches, 1))
    last = game.give(game.maelle, game.corvin, (torches, 3))
    assert (held(game.maelle)[1:], held(game.corvin)[1:]) == ([], [("Torche", 1), ("Torche", 5)])
    game.undo(last)
    assert (held(game.maelle)[1:], held(game.corvin)[2:]) == ([("Torche", 3)], [("Torche", 2)])


def test_part_of_a_stack_takes_its_share_of_munitions_and_charges(game):
    wands = ItemFactory(pj=game.maelle, name="Baguette", quantity=3, munitions=7, charges=5, charges_max=6)
    counts = Item.objects.filter(name="Baguette", present=1).values_list("quantity", "munitions", "charges")
    card = game.give(game.maelle, game.corvin, wands)
    assert list(counts.all()) == [(2, 5, 4), (1, 2, 1)]
    game.undo(card)
    assert list(counts.all()) == [(3, 7, 5)]


@pytest.mark.parametrize(
    ("charges", "most", "split"),
    [(6, 6, [(4, 4), (2, 2)]), (2, 7, [(2, 5), (0, 2)]), (1, 1, [(1, 1), (0, 1)])],
)
def test_part_of_a_stack_takes_its_share_of_the_maximum(game, charges, most, split):
    wands = ItemFactory(pj=game.maelle, name="Baguette", quantity=3, charges=charges, charges_max=most)
    counts = Item.objects.filter(name="Baguette", present=1).values_list("charges", "charges_max")
    card = game.give(game.maelle, game.corvin, wands)
    assert list(counts.all()) == split
    game.undo(card)
    assert list(counts.all()) == [(charges, most)]


def test_a_split_stack_keeps_count_through_undos_and_refills_no_more_than_the_whole(game):
    wands = ItemFactory(pj=game.maelle, name="Baguette", quantity=3, charges=6, charges_max=6, refills=True)
    counts = Item.objects.filter(name="Baguette", present=1).values_list("charges", "charges_max")
    spent = game.change(wands, "charges", -2)
    gift = game.give(game.maelle, game.corvin, wands)
    game.change(wands, "charges", -2)
    assert list(counts.all()) == [(1, 4), (1, 2)]
    game.undo(spent)
    assert list(counts.all()) == [(3, 4), (1, 2)]
    game.undo(gift)
    assert list(counts.all()) == [(4, 6)]

    game.give(game.maelle, game.corvin, wands)
    game.end_session()
    assert list(counts.all()) == [(4, 4), (2, 2)]


def test_sharing_out_one_charge_does_not_make_three(game):
    wands = ItemFactory(pj=game.maelle, name="Baguette", quantity=3, charges=1, charges_max=1, refills=True)
    for pj in (game.corvin, game.ysee):
        game.give(game.maelle, pj, wands)
    game.end_session()
    assert list(Item.objects.filter(name="Baguette").values_list("charges", flat=True)) == [1, 0, 0]


@pytest.mark.parametrize(("field", "delta", "given"), [("charges_max", 5, 1), ("charges", -3, 2)])
def test_an_undo_that_would_overfill_a_split_stack_waits_for_the_gift(game, field, delta, given):
    wands = ItemFactory(pj=game.maelle, name="Baguette", quantity=3, charges=4, charges_max=4)
    change = game.change(wands, field, delta)
    gift = game.give(game.maelle, game.corvin, (wands, given))
    with pytest.raises(Blocked):
        game.undo(change)
    game.undo(gift)
    game.undo(change)
    assert (now(wands).charges, now(wands).charges_max) == (4, 4)


def test_loot_goes_to_the_pool_or_to_a_pj_and_only_the_mc_gives_it(game):
    card = game.loot("Le registre volé, 3 torches, 60 écus")
    assert (held(None), now(game.campaign).money) == ([("Le registre volé", 1), ("Torches", 3)], 60)
    game.loot("une dague (mêlée, 2 charges, discrète) et 5 écus", game.ysee)
    dagger = game.ysee.items.values_list("kind", "charges", "charges_max", "marqueurs").last()
    assert (now(game.ysee).money, dagger) == (5, ("melee", 2, 2, "discrète"))
    with pytest.raises(NotYours):
        gifts.give_loot(game.ysee.seat, None, line="1000 écus", to=game.ysee.ref)
    with pytest.raises(NotYours):
        game.undo(card, by=game.ysee.seat)
    game.undo(card)
    assert (held(None), now(game.campaign).money) == ([], 0)


def test_a_player_moves_only_what_is_theirs_or_the_pools_and_the_mc_anything(game):
    game.loot("10 écus")
    with pytest.raises(NotYours):
        game.give(game.corvin, game.maelle, game.pistol, by=game.maelle.seat)
    with pytest.raises(NotYours):
        game.give(None, game.corvin, money=1, by=game.maelle.seat)
    for giver in (game.maelle, None):
        with pytest.raises(Refusal, match="plus là"):
            game.give(giver, game.ysee, game.pistol)
    game.give(game.corvin, game.maelle, game.pistol, by=game.mc)
    assert now(game.pistol).pj == game.maelle


@pytest.mark.parametrize(
    ("to", "count", "money", "message"),
    [
        ("corvin", 2, 0, "il n’en reste que 1"),
        ("corvin", 1, 1, "il reste 0 écu"),
        ("corvin", 0, 0, "Choisis un objet"),
        ("corvin", 1, -5, "Choisis un objet"),
        ("maelle", 1, 0, "Choisis à qui"),
        ("ysee", 1, 0, "plus de ce monde"),
    ],
)
def test_a_gift_that_cannot_be_made_whole_is_refused(game, to, count, money, message):
    game.change(game.ysee, "dead", 1)
    with pytest.raises(Refusal, match=message):
        game.give(game.maelle, getattr(game, to), (game.rapier, count), money=money)
    assert held(game.maelle) == [("Rapière", 1)]


def test_a_dead_pjs_belongings_can_be_shared_out(game):
    game.change(game.ysee, "dead", 1)
    game.give(game.ysee, None, game.lantern)
    assert held(None) == [("Lanterne", 1)]


def test_a_pj_in_reserve_stays_the_mcs_secret(game):
    spare = PJFactory(campaign=game.campaign, seat=None)
    with pytest.raises(Refusal, match="Choisis un autre PJ"):
        game.give(game.maelle, spare, game.rapier)
    assert not game.loot("Une carte", spare).visible_to(game.maelle.seat)


def test_a_gift_does_not_come_back_once_it_is_used_spent_or_passed_on(game):
    game.loot("3 torches, 10 écus", game.corvin)
    torches = game.corvin.items.last()
    ItemFactory(pj=game.maelle, name="Torches", quantity=0)
    card = game.give(game.corvin, game.maelle, game.pistol, (torches, 2), money=10)
    joined = game.maelle.items.get(name="Torches")
    for since in (
        lambda: game.roll(game.maelle, "tirer", 6, 6, weapon=game.pistol),
        lambda: game.change(game.maelle, "money", -1),
        lambda: game.change(joined, "quantity", -1),
        lambda: game.change(joined, "present", -1),
        lambda: game.give(game.maelle, None, game.pistol),
        lambda: game.give(game.maelle, game.ysee, (joined, 2)),
        lambda: game.change(game.corvin, "present", -1),
    ):
        later = since()
        with pytest.raises(Blocked) as refused:
            game.undo(card, by=game.mc)
        assert list(refused.value.cards) == [later.ref]
        game.undo(later, by=game.mc)
    game.undo(card)
    assert (held(game.corvin), now(game.corvin).money) == ([("Pistolet", 1), ("Torches", 3)], 10)


def test_what_was_given_away_cannot_be_unmade_behind_the_gift(game):
    more = game.change(game.rapier, "quantity", 2)
    loot = game.loot("Une carte", game.maelle)
    gift = game.give(game.maelle, game.ysee, (game.rapier, 2), game.maelle.items.last())
    for card in (more, loot):
        with pytest.raises(Blocked) as refused:
            game.undo(card, by=game.mc)
        assert list(refused.value.cards) == [gift.ref]


def test_an_undone_shot_gives_its_munition_back_to_whoever_has_the_weapon(game):
    shot = game.choose(game.roll(game.corvin, "tirer", 4, 4, weapon=game.pistol), "several-tries")
    game.give(game.corvin, game.ysee, game.pistol)
    game.undo(shot)
    assert (now(game.pistol).pj, now(game.pistol).munitions) == (game.ysee, 2)


def test_of_three_who_take_the_last_one_at_once_one_gets_it(transactional_db):
    game = Game()
    pjs = game.maelle, game.corvin, game.ysee
    for turn in range(1, 5):
        game.loot(f"Potion n°{turn}, 10 écus")
        potion = Item.objects.get(pj=None, present=1)
        outcomes = at_once(*[lambda pj=pj, potion=potion: game.give(None, pj, potion) for pj in pjs])
        [winner] = [each.pj for each in outcomes if isinstance(each, Card)]
        assert [winner.name in str(each) for each in outcomes if isinstance(each, Refusal)] == [True, True]
        assert list(Item.objects.filter(name=potion.name).values_list("pj", "quantity")) == [(winner.pk, 1)]

        at_once(*[lambda pj=pj: game.give(None, pj, money=10) for pj in pjs])
        assert (sum(now(pj).money for pj in pjs), now(game.campaign).money) == (10 * turn, 0)


def test_an_imported_campaign_has_its_pool_and_undoes_its_gifts(game):
    game.loot("3 torches, 60 écus")
    card = game.give(game.corvin, None, game.pistol)
    mc = bring(written(export_campaign, game.mc))
    pool = Item.objects.filter(campaign=mc.campaign, pj=None).values_list("name", "quantity")
    assert (list(pool.all()), mc.campaign.money) == ([("Pistolet", 1), ("Torches", 3)], 60)
    game.undo(card, by=mc)
    assert list(pool.all()) == [("Torches", 3)]


def test_the_spreadsheet_tells_a_gift_in_words(game):
    game.give(game.corvin, game.ysee, game.pistol)
    out = io.BytesIO()
    export_journal(game.maelle.seat, out)
    assert "Corvin donne à Ysée : Pistolet" in " ".join(out.getvalue().decode().split())


def test_a_corrected_roll_takes_nothing_from_the_sheet_of_its_weapons_new_holder(game):
    card = game.roll(game.maelle, "sortir-la-lame", 4, 4, weapon=game.rapier)
    game.give(game.maelle, game.ysee, game.rapier)
    game.change(now(game.rapier), "bonus", 3)
    assert game.correct(card, modifier=1).roll.weapon == card.roll.weapon


def test_a_purchase_that_was_given_away_is_no_longer_renamed_from_its_roll(game):
    card = game.roll(game.maelle, "acheter", 6, 6, subject="Boussole")
    game.choose(card, card.result.outcome.options[0].id)
    game.give(game.maelle, game.ysee, Item.objects.get(name="Boussole"))
    game.do(texts.edit_card, card, field="subject", value="Caillou", seen=version_of("Boussole"))
    assert held(game.ysee) == [("Lanterne", 1), ("Boussole", 1)]


def test_rolling_with_what_was_just_given_away_says_so(game):
    game.give(game.maelle, game.ysee, game.rapier, by=game.mc)
    with pytest.raises(Refusal, match="Rapière n’est plus sur la fiche"):
        game.roll(game.maelle, "sortir-la-lame", 4, 4, weapon=game.rapier)
    with pytest.raises(NotYours):
        game.roll(game.corvin, "sortir-la-lame", 4, 4, weapon=game.rapier)
