import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.dice import parse_dice
from sheets.actions import free_rolls, seating
from sheets.models import PJ, Campaign, Link, Seat, SignIn
from tests.actions.game import Game, now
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


ACTS = {
    "roll": lambda game, by: game.roll(game.corvin, "negocier", 5, 5, by=by),
    "gift": lambda game, by: game.give(game.corvin, game.ysee, game.pistol, by=by),
    "free roll": lambda game, by: free_rolls.roll_freely(
        by, None, pj=game.corvin.ref, formula=parse_dice("1d20")
    ),
}


@pytest.mark.parametrize("act", ACTS)
@pytest.mark.parametrize(("who", "away"), [("owner", False), ("borrower", True), ("mc", True)])
def test_an_absence_ends_when_the_pjs_own_player_acts(db, act, who, away):
    game = Game()
    seating.mark_away(game.mc, None, pj=game.corvin.ref, away=True)
    seating.lend_pj(game.mc, None, pj=game.corvin.ref, to=game.maelle.seat.ref)
    ACTS[act](game, {"owner": game.corvin.seat, "borrower": game.maelle.seat, "mc": game.mc}[who])
    assert now(game.corvin).away is away
    assert now(game.corvin).acted_at


def test_a_secret_roll_does_not_tell_the_table_of_a_return(db):
    game = Game()
    seating.mark_away(game.mc, None, pj=game.corvin.ref, away=True)
    game.roll(game.corvin, "negocier", 5, 5, secret=True)
    assert now(game.corvin).away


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


def test_signing_out_says_that_it_revokes_a_link_and_offers_another(demo):
    mc, phone, warning = Visitor(demo.mc), Client(), "révoque aussi le lien personnel"
    link = link_in(mc.post(f"seat-{demo.mc.ref}-link"))
    assert warning not in text_of(mc.get("seats"))
    phone.post(link)
    assert warning in text_of(mc.get("seats"))
    assert warning in text_of(phone.get(mc.url("seats")))
    after = text_of(mc.post(f"device-{SignIn.objects.latest('pk').pk}-out", follow=True))
    assert "ne marche plus" in after and "Créer un lien personnel pour MC" in after


def test_a_button_tapped_again_from_a_stale_page_says_that_it_is_done(demo):
    mc, odo, pj = Visitor(demo.mc), demo.odo.ref, demo.odo.pj.ref
    mc.post(f"seat-{odo}-link")
    for path, data in [
        (f"device-{SignInFactory(seat=demo.odo).pk}-out", {}),
        (f"seat-{odo}-revoke", {}),
        (f"seat-{odo}-rename", {"name": "Tom"}),
        (f"seat-{odo}-mc", {"on": 1}),
        (f"pj-{pj}-away", {"on": 1}),
        (f"pj-{pj}-lend", {"to": demo.ysee.ref}),
        (f"pj-{pj}-assign", {"to": demo.ysee.ref}),
        (f"seat-{odo}-remove", {}),
        ("invitation-close", {}),
    ]:
        said = ["déjà fait" in text_of(mc.post(path, data, follow=True)) for _ in range(2)]
        assert said == [False, True], path
    for verb in ("link", "revoke", "rename", "mc"):
        assert "Tom n’est plus à la table" in text_of(mc.post(f"seat-{odo}-{verb}", {"name": "x"}))


def test_a_demoted_mc_is_told_what_changed_and_not_that_they_have_no_seat(demo):
    former = Visitor(demo.mc)
    seating.set_mc(demo.mc, None, seat=demo.odo.ref, is_mc=True)
    seating.set_mc(demo.odo, None, seat=demo.mc.ref, is_mc=False)
    for path in ("invitation-close", f"seat-{demo.ysee.ref}-link"):
        page = text_of(former.post(path))
        assert "Tu as toujours ta place" in page and f'href="{former.url()}"' in page
        assert "pas de place" not in page


def test_removing_a_seat_names_what_becomes_of_each_pj(demo):
    seating.lend_pj(demo.mc, None, pj=demo.odo.pj.ref, to=demo.ysee.ref)
    page = text_of(Visitor(demo.mc).get("seats"))
    assert "Odo passe en réserve, et son prêt prend fin." in page
    assert re.search(r"Ysée passe en réserve\.\s+Le prêt de Odo prend fin", page)


def test_namesakes_are_told_apart_when_renamed_or_stored_by_an_older_release(demo):
    mc = Visitor(demo.mc)
    Seat.objects.filter(pk__in=[demo.odo.pk, demo.ysee.pk]).update(name="Bob")
    assert set(re.findall(r'"Donner à (Bob.*?)"', text_of(mc.get("seats")))) == {"Bob", "Bob (2)"}
    page = text_of(mc.post(f"seat-{demo.corvin.ref}-rename", {"name": "maelle"}, follow=True))
    assert "la place s’appelle « maelle (2) »" in page


def test_a_device_learns_which_rows_its_seat_has_lost(demo):
    player, pj = Visitor(demo.ysee), demo.corvin.pj
    theirs = sorted([pj.ref, pj.items.first().ref])
    query = {"ref": [*theirs, demo.ysee.pj.ref, 99999, "x"]}
    seating.lend_pj(demo.mc, None, pj=pj.ref, to=demo.ysee.ref)
    assert player.get("rights", data=query).json()["lost"] == [99999]
    ended = seating.lend_pj(demo.mc, None, pj=pj.ref, to=None)
    expected = {"mc": False, "changed": ended.number, "lost": [*theirs, 99999]}
    assert player.get("rights", data=query).json() == expected
