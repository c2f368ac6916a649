import pytest

from sheets.actions.demo import create_demo
from sheets.models import PJ, Adversary, Boon, Card, Clock, Item, SignIn

pytestmark = pytest.mark.django_db


def test_the_demo_is_furnished_and_ready_to_play():
    seats = create_demo()

    assert [name for name, _ in seats] == ["MC", "Maëlle", "Corvin", "Ysée", "Odo"]
    assert [seat.is_mc for _, seat in seats] == [True, False, False, False, False]
    campaign = seats[0][1].campaign
    assert (campaign.name, campaign.demo, campaign.session) == ("Les Brumes du port", True, 2)
    maelle, corvin, ysee, odo = (seat.pjs.get() for _, seat in seats[1:])
    assert (maelle.sol, corvin.cel, ysee.esp, odo.tem, odo.des) == (2, 2, 2, 2, 1)
    assert Item.objects.filter(pj=corvin, kind="firearm", bonus=1, munitions=2).exists()
    assert Item.objects.filter(pj=ysee, fiabilite=4).exists()
    assert all(pj.destin == 3 and pj.lien_set.exists() and pj.drawbacks for pj in PJ.objects.all())
    for model in (Adversary, Clock):
        assert {row.revealed for row in model.objects.all()} == {True, False}
    assert Card.objects.filter(established=True).count() == 3
    assert Card.objects.filter(awaits_mc=True).count() == 1
    assert not Card.objects.filter(open=True).exists()
    assert not Card.objects.filter(pending=True).exists()
    assert not Boon.objects.filter(left__gt=0).exists()
    assert not SignIn.objects.exists()
