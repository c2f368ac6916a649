import pytest

from sheets.actions import mc, pjs, seating, seats
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import Card, Link, Seat, SignIn
from sheets.models.facts import Request
from sheets.models.tokens import digest
from tests.actions.game import card_of, now

PHONE, TABLET = seats.Device("phone"), seats.Device("tablet")


def refreshed(entry):
    return set(Seat.objects.filter(rights_changed=entry.number))


def test_a_form_sent_twice_makes_one_campaign_and_one_seat(db):
    (host,) = {seats.create_campaign(name="Brumes", device=PHONE, key="a") for _ in range(2)}
    invitation = host.campaign.invitation
    (guest,) = {seats.join(invitation=invitation, name="MC", device=PHONE, key="b") for _ in range(2)}
    assert (host.is_mc, guest.is_mc, SignIn.objects.filter(device="phone").count()) == (True, False, 2)


def test_a_replaced_or_closed_invitation_seats_nobody(game):
    old = game.campaign.invitation
    seating.replace_invitation(game.mc, None)
    new = now(game.campaign).invitation
    assert seats.join(invitation=new, name="Léa", device=None).name == "Léa"
    seating.close_invitation(game.mc, None)
    for invitation in (old, new, "", None):
        with pytest.raises(NotYours):
            seats.join(invitation=invitation, name="Tom", device=None)


def test_signing_a_device_out_revokes_the_link_that_it_came_by(game):
    seat = game.ysee.seat
    token = seats.new_link(game.mc, for_seat=seat.ref)
    link = Link.objects.get(digest=digest(token))
    seats.enter(seat, None, device=PHONE, link=None)
    seats.enter(seat, None, device=TABLET, link=link)
    tablet = SignIn.objects.get(device="tablet")
    with pytest.raises(NotYours):
        seats.sign_out(game.corvin.seat, None, sign_in=tablet.pk)
    seats.sign_out(seat, None, sign_in=tablet.pk)
    with pytest.raises(NotYours):
        seats.enter(seat, None, device=TABLET, link=link)
    assert [each.device for each in SignIn.objects.all()] == ["phone"]


def test_a_lent_pj_is_played_by_both_seats_until_taken_back(game):
    owner, borrower = game.ysee.seat, game.corvin.seat
    assert refreshed(seating.lend_pj(game.mc, None, pj=game.ysee.ref, to=borrower.ref)) == {owner, borrower}
    card = game.roll(game.ysee, "negocier", 3, 3, by=borrower)
    assert (card.seat, game.spend(card, 1, by=owner).band) == (borrower, "7-9")
    assert borrower in refreshed(seating.lend_pj(game.mc, None, pj=game.ysee.ref, to=None))
    with pytest.raises(NotYours):
        game.undo(card, by=borrower)


def test_a_reassigned_pj_leaves_its_seat_and_takes_its_secret_request_along(game):
    old, new = game.ysee.seat, game.corvin.seat
    asked = card_of(
        mc.request(game.mc, None, pjs=[game.ysee.ref], move="negocier", asks=Request(secret=True))
    )
    assert refreshed(seating.assign_pj(game.mc, None, pj=game.ysee.ref, to=new.ref)) == {old, new}
    assert asked not in Card.objects.visible_to(old)
    assert game.roll(game.ysee, "", 5, 5, by=new, request=asked).recipient == new
    with pytest.raises(NotYours):
        game.roll(game.ysee, "negocier", 5, 5, by=old)


def test_a_pj_in_reserve_goes_to_the_first_who_picks_it(game):
    seating.assign_pj(game.mc, None, pj=game.ysee.ref, to=None)
    pjs.pick_pj(game.corvin.seat, None, pj=game.ysee.ref)
    with pytest.raises(Refusal, match="vient de choisir"):
        pjs.pick_pj(game.maelle.seat, None, pj=game.ysee.ref)
    assert now(game.ysee).seat == game.corvin.seat


def test_a_removed_seat_loses_every_way_in_and_its_pjs_are_kept(game):
    seat = game.ysee.seat
    seats.new_link(seat)
    seats.enter(seat, None, device=PHONE, link=None)
    seating.lend_pj(game.mc, None, pj=game.corvin.ref, to=seat.ref)
    assert seat in refreshed(seating.remove_seat(game.mc, None, seat=seat.ref))

    assert not Link.objects.exists() and not SignIn.objects.exists()
    assert (now(game.ysee).in_reserve, now(game.corvin).lent_to) == (True, None)
    with pytest.raises(NotYours):
        seats.new_link(seat)
    with pytest.raises(Refusal, match="plus à la table"):
        seating.assign_pj(game.mc, None, pj=game.ysee.ref, to=seat.ref)


def test_the_pj_of_a_removed_seat_goes_into_reserve_even_if_it_is_lent(game):
    borrower = game.corvin.seat
    seating.lend_pj(game.mc, None, pj=game.ysee.ref, to=borrower.ref)
    assert borrower in refreshed(seating.remove_seat(game.mc, None, seat=game.ysee.seat.ref))
    assert (now(game.ysee).seat, now(game.ysee).lent_to) == (None, None)


def test_namesakes_get_a_number_whether_they_join_or_are_renamed(game):
    def join(name, **more):
        return seats.join(invitation=game.campaign.invitation, name=name, device=PHONE, **more)

    first = join("Zoé", key="a", ask=True)
    assert join("Zoé", key="a", ask=True) == first
    with pytest.raises(seats.Namesake) as asked:
        join("ZOE", ask=True)
    assert (asked.value.seat.name, asked.value.offered) == ("Zoé", "ZOE (2)")
    assert [join(name).name for name in ("zoe", "Zoé")] == ["zoe (2)", "Zoé (3)"]
    assert [join("x" * 80).name for _ in range(2)] == ["x" * 80, "x" * 76 + " (2)"]

    seating.rename_seat(game.mc, None, seat=game.ysee.seat.ref, name="Zoë")
    seating.rename_seat(first, None, seat=first.ref, name="ZOÉ")
    assert (now(game.ysee.seat).name, now(first).name) == ("Zoë (4)", "ZOÉ")
    seating.remove_seat(game.mc, None, seat=first.ref)
    assert join("Zoé", ask=True).name == "Zoé"


def test_an_invitation_that_the_mc_has_not_seen_is_not_replaced(game):
    old = game.campaign.invitation
    seating.replace_invitation(game.mc, None, shown=old)
    new = now(game.campaign).invitation
    for shown in (old, ""):
        with pytest.raises(Refusal, match="a changé entre-temps"):
            seating.replace_invitation(game.mc, None, shown=shown)
    assert old != new == now(game.campaign).invitation


def test_a_table_is_never_left_without_an_mc(game):
    second = game.ysee.seat
    with pytest.raises(Refusal, match="sans MC"):
        seating.remove_seat(game.mc, None, seat=game.mc.ref)
    assert refreshed(seating.set_mc(game.mc, None, seat=second.ref, is_mc=True)) == {second}
    seating.set_mc(second, None, seat=game.mc.ref, is_mc=False)
    with pytest.raises(NotYours):
        seating.set_mc(game.mc, None, seat=second.ref, is_mc=False)
    with pytest.raises(Refusal, match="sans MC"):
        seating.set_mc(second, None, seat=second.ref, is_mc=False)


def test_a_player_manages_their_own_seat_and_no_more(game):
    seat, pj, other = game.ysee.seat, game.ysee.ref, game.corvin.seat.ref
    seating.rename_seat(seat, None, seat=seat.ref, name=" Léa  B ")
    assert now(seat).name == "Léa B"
    for action, given in [
        (seating.rename_seat, {"seat": other, "name": "x"}),
        (seating.revoke_links, {"seat": other}),
        (seating.remove_seat, {"seat": other}),
        (seating.set_mc, {"seat": seat.ref, "is_mc": True}),
        (seating.lend_pj, {"pj": pj, "to": other}),
        (seating.assign_pj, {"pj": pj, "to": other}),
        (seating.mark_away, {"pj": pj, "away": True}),
        (seating.replace_invitation, {}),
        (seating.close_invitation, {}),
    ]:
        with pytest.raises(NotYours):
            action(seat, None, **given)
    with pytest.raises(NotYours):
        seats.new_link(seat, for_seat=other)
