"""The panels that give, and where a gift is read afterwards."""

import pytest
from lxml import html

from tests.factories import PJFactory
from tests.visitor import Visitor, text_of


def test_the_pool_is_out_of_sight_while_it_is_empty(demo):
    odo = Visitor(demo.odo)
    torches = demo.campaign.item_set.get(pj=None).ref
    assert "pool-title" in text_of(odo.get())
    odo.tap("pool-give", to=demo.odo.pj.ref, money=40, **{f"item-{torches}": "on", f"pick-{torches}": 3})
    assert "pool-title" not in text_of(odo.get())
    assert "Le pot commun est vide" in text_of(odo.get("pool-giving"))


def test_a_player_is_offered_the_party_and_the_mc_the_reserve_too(demo):
    demo.campaign.refresh_from_db()
    spare = PJFactory(campaign=demo.campaign, seat=None)

    def offered(seat, path):
        return html.fromstring(text_of(Visitor(seat).get(path))).xpath("//button[@name='to']/@value")

    others = [str(seat.pj.ref) for seat in (demo.maelle, demo.corvin, demo.ysee)]
    assert offered(demo.odo, f"pj-{demo.odo.pj.ref}-giving") == [*others, "pool"]
    assert offered(demo.mc, f"pj-{demo.odo.pj.ref}-giving") == [*others, str(spare.ref), "pool"]
    assert offered(demo.odo, "pool-giving") == [str(demo.odo.pj.ref)]


@pytest.mark.parametrize("typed", [{}, {"money": "beaucoup"}, {"money": "-3"}, {"money": 1, "to": ""}])
def test_a_gift_of_nothing_or_to_nobody_is_refused(demo, typed):
    response = Visitor(demo.odo).tap(f"pj-{demo.odo.pj.ref}-give", **{"to": "pool"} | typed)
    demo.campaign.refresh_from_db()
    assert (response.status_code, demo.campaign.money) == (422, 40)


def test_a_gift_is_found_by_its_item_or_its_receiver_and_retold_in_the_recap(demo):
    corvin = Visitor(demo.corvin)
    picks = demo.corvin.pj.items.get(name__startswith="Crochets")
    corvin.tap(f"pj-{demo.corvin.pj.ref}-give", to=demo.ysee.pj.ref, **{f"item-{picks.ref}": "on"})
    told = "donne à Ysée : Crochets de serrurier"
    for path in ("history?q=crochets", "history?q=donne+ysee", "recap-2"):
        assert told in text_of(corvin.get(path))
    assert told not in text_of(corvin.get("history?q=torches"))
    assert "Butin pour le pot commun : Torches ×3, 60 écus" in text_of(corvin.get("recap-1"))
