import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from sheets.models import PJ, Campaign, Link, Seat, SignIn
from tests.factories import PJFactory, SignInFactory
from tests.visitor import Visitor, text_of


def link_in(response):
    return re.search(r'value="http://[^/]+(/enter/[\w-]+)"', text_of(response))[1]


def test_the_mc_sees_every_seat_and_a_player_only_their_own(demo):
    SignInFactory(seat=demo.odo, label="iPad d’Odo")
    PJFactory(campaign=demo.campaign, seat=None, name="Brune")
    whole, own = (text_of(Visitor(seat).get("seats")) for seat in (demo.mc, demo.ysee))
    for private in (demo.campaign.invitation, "iPad d’Odo", "Brune", "Corvin", "Nommer MC"):
        assert private in whole
        assert private not in own
    assert "joue Ysée" in own
    assert demo.odo.slug not in whole


def test_a_personal_link_is_shown_once_and_opens_the_same_seat(demo):
    mc = Visitor(demo.mc)
    path = f"seat-{demo.maelle.ref}-link"
    assert (mc.get(path).status_code, Link.objects.count()) == (302, 0)
    shown = mc.post(path)
    assert "no-store" in shown["Cache-Control"]
    assert link_in(shown) not in text_of(mc.get("seats"))
    assert Client().post(link_in(shown)).url == f"/t/{demo.maelle.slug}/"


def test_a_revoked_link_opens_nothing(demo):
    player = Visitor(demo.ysee)
    link = link_in(player.post(f"seat-{demo.ysee.ref}-link"))
    assert "1 lien personnel valable" in text_of(player.get("seats"))
    player.post(f"seat-{demo.ysee.ref}-revoke")
    assert Client().get(link).status_code == 404


def test_a_player_cannot_manage_another_seat_or_the_table(demo):
    player, other, pj = Visitor(demo.ysee), demo.odo.ref, demo.ysee.pj.ref
    paths = [f"seat-{other}-{verb}" for verb in ("link", "revoke", "rename", "mc", "remove")]
    paths += [f"pj-{pj}-{verb}" for verb in ("lend", "assign", "away")]
    paths += [f"device-{SignInFactory(seat=demo.odo).pk}-out", "invitation-replace", "invitation-close"]
    for path in paths:
        assert player.post(path, {"name": "x", "on": 1, "to": other}).status_code == 404, path
    assert Campaign.objects.get().last_entry == demo.campaign.last_entry


def test_signing_this_device_out_leads_home(demo):
    player = Visitor(demo.ysee)
    assert player.post(f"device-{SignIn.objects.get().pk}-out").url == "/"
    assert player.get("seats").status_code == 404


@pytest.mark.parametrize(
    ("typed", "message"), [("<b>" * 30, "80 caractères au plus"), ("  ", "remplir ce champ")]
)
def test_a_bad_name_gets_a_message_and_stays_in_its_field(demo, typed, message):
    response = Visitor(demo.ysee).post(f"seat-{demo.ysee.ref}-rename", {"name": typed})
    assert response.status_code == 422
    assert message in text_of(response) and f'value="{typed}"' in text_of(response)
    assert b"<b><b>" not in response.content


def test_the_mc_lends_takes_back_gives_and_shelves_a_pj(demo):
    mc, odo, ysee = Visitor(demo.mc), demo.odo, demo.ysee
    for verb, data, expected in [
        ("away", {"on": 1}, (odo, None, True)),
        ("lend", {"to": ysee.ref}, (odo, ysee, True)),
        ("lend", {}, (odo, None, True)),
        ("away", {"on": ""}, (odo, None, False)),
        ("assign", {"to": ysee.ref}, (ysee, None, False)),
        ("assign", {}, (None, None, False)),
    ]:
        assert mc.post(f"pj-{odo.pj.ref}-{verb}", data, follow=True).status_code == 200
        pj = PJ.objects.get(pk=odo.pj.pk)
        assert (pj.seat, pj.lent_to, pj.away) == expected


def test_a_removed_seat_is_shut_out_at_once(demo):
    mc, player = Visitor(demo.mc), Visitor(demo.odo)
    assert "en réserve" in text_of(mc.post(f"seat-{demo.odo.ref}-remove", follow=True))
    assert player.get().status_code == 404
    assert "n’est plus à la table" in text_of(mc.post(f"pj-{demo.ysee.pj.ref}-lend", {"to": demo.odo.ref}))


def test_the_last_mc_stays_until_a_second_is_named(demo):
    mc, own = Visitor(demo.mc), f"seat-{demo.mc.ref}"
    assert "sans MC" in text_of(mc.post(f"{own}-remove"))
    mc.post(f"seat-{demo.odo.ref}-mc", {"on": 1})
    assert "Ma place et mes appareils</h1>" in text_of(mc.post(f"{own}-mc", follow=True))
    assert Seat.objects.get(is_mc=True) == demo.odo


def test_an_invitation_is_replaced_once_per_tap_and_can_be_closed(demo):
    mc, tokens = Visitor(demo.mc), {demo.campaign.invitation}
    for _ in range(2):
        mc.post("invitation-replace", {"key": "tap"})
        tokens.add(Campaign.objects.get().invitation)
    assert len(tokens) == 2
    assert "L’invitation est fermée" in text_of(mc.post("invitation-close", follow=True))
    assert {Client().get(f"/join/{token}").status_code for token in tokens} == {404}


def test_the_page_costs_the_same_queries_for_a_larger_table(demo, django_assert_num_queries):
    mc = Visitor(demo.mc)
    with CaptureQueriesContext(connection) as small:
        mc.get("seats")
    expected = len(small)
    for _ in range(5):
        SignInFactory(seat=PJFactory(campaign=demo.campaign, lent_to=demo.odo).seat)
    with django_assert_num_queries(expected):
        mc.get("seats")
