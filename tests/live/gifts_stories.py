"""Items and money that change hands. Each gift, and each undo of one, leaves the table with as much."""

from collections import Counter as Tally

from sheets.models import PJ, Campaign, Item
from tests.live.stories import add_item, any_pj, card_of, count, story, tap


def wealth(game):
    found = Tally(money=Campaign.objects.get(pk=game.campaign.pk).money)
    found["money"] += sum(game.rows(PJ).values_list("money", flat=True))
    for item in game.rows(Item, present=1):
        found.update({item.name: item.quantity, "munitions": item.munitions or 0})
    return +found


def conserving(game, step):
    """Taken at once, since other stories would add and spend in between. Gives its card, if it wrote."""
    before = wealth(game)
    response, wrote = game.take(step)
    assert wealth(game) == before, step
    return card_of(response) if wrote else None


def give(game, pj, to, item, number=1, money=0):
    things = {f"item-{item.ref}": "on", f"count-{item.ref}": number, "money": money}
    by, path = game.player_of(pj or to), f"pj-{pj.ref}-give" if pj else "pool-give"
    return conserving(game, tap(by, path, to=to.ref if to else "pool", **things))


def undo_in_any_order(game, cards):
    cards = [card for card in cards if card]
    for card in game.random.sample(cards, len(cards)) + cards[::-1]:
        conserving(game, tap(game.mc(), f"card-{card}-undo"))


def two_pjs(game):
    one = any_pj(game)
    return one, game.demo.corvin.pj if one == game.demo.maelle.pj else game.demo.maelle.pj


@story
def a_weapon_goes_round(game):
    giver, taker = two_pjs(game)
    gun = yield from add_item(game, giver, kind="firearm", munitions=3)
    yield count(game.player_of(giver), giver, "money", 30)
    cards = [give(game, giver, taker, gun, money=20), give(game, taker, None, gun, money=5)]
    undo_in_any_order(game, [*cards, give(game, None, giver, gun, money=5)])


@story
def a_stack_is_split(game):
    giver, taker = two_pjs(game)
    torches = yield from add_item(game, giver, kind="thing", quantity=5)
    undo_in_any_order(game, [give(game, giver, taker, torches, 2), give(game, giver, taker, torches, 3)])


@story
def loot(game):
    name = game.words()
    yield tap(game.mc(), "loot", line=f"2 {name}, 60 écus", to="pool")
    found = game.rows(Item, name=name).get()
    give(game, None, any_pj(game), found, money=10)
    yield count(game.mc(), game.campaign, "money", -1)
    card = card_of((yield tap(game.mc(), "loot", line=game.words(), to=any_pj(game).ref)))
    yield tap(game.mc(), f"card-{card}-undo")
