import pytest
from websockets.exceptions import InvalidStatus

from sheets.actions import campaigns, seating, seats
from sheets.live.socket import SOCKETS_PER_SEAT
from sheets.models import SignIn
from sheets.models.tokens import digest, new_token
from tests.bench.campaigns import new_table, roll
from tests.bench.screens import cards_in
from tests.visitor import sign_in


def assert_refused(listen, seat, **options):
    with pytest.raises(InvalidStatus, match="403"):
        listen(seat, **options)


def test_only_our_own_pages_may_open_a_socket(live, listen, table):
    mc = table[0]
    assert "data-entry" in listen(mc).greeting
    for origin in (None, "null", "https://elsewhere.example", "http://127.0.0.1", f"{live.url}.example"):
        assert_refused(listen, mc, origin=origin)
    assert_refused(listen, mc, host="elsewhere.example")


def test_a_device_listens_at_its_own_seat_alone(listen, table):
    mc, ana, _ = table
    for cookie in ("", new_token(), sign_in(ana), sign_in(new_table(0)[0]), digest(sign_in(mc))):
        assert_refused(listen, mc, cookie=cookie)
    cookie = sign_in(mc)
    for slug in ("0" * 12, "unknown", f"{mc.slug}/x"):
        mc.slug = slug
        assert_refused(listen, mc, cookie=cookie)


def test_a_malformed_query_is_refused_or_made_harmless(listen, table):
    ana = table[1]
    for since in ("", "-1", "x", "9" * 30, "٣"):
        assert_refused(listen, ana, query={"since": since})
    for screen in ("", "pj-", "pj-²", "pj-" + "9" * 500, "\0"):
        assert "data-refresh" in listen(ana, query={"screen": screen}).greeting
    odd = listen(ana, query={"language": "../xx"})
    roll(ana, 1, 1)
    assert "Annuler" in odd.news()


def test_a_removed_seat_is_cut_at_once_and_cannot_come_back(listen, table):
    mc, ana, ben = table
    hers, his = listen(ana), listen(ben)
    seating.remove_seat(mc, None, seat=ana.ref)
    hers.assert_cut()
    assert_refused(listen, ana, cookie=hers.cookie)
    assert_refused(listen, ana)
    card = roll(ben, 6, 6)
    assert card.ref in cards_in(his.news())


def test_a_signed_out_device_is_cut_at_once_and_the_seats_other_device_is_not(listen, table):
    ana = table[1]
    phone, tablet = listen(ana), listen(ana)
    seats.sign_out(ana, None, sign_in=SignIn.objects.get(device=digest(phone.cookie)).pk)
    phone.assert_cut()
    assert_refused(listen, ana, cookie=phone.cookie)
    card = roll(ana, 6, 6)
    assert card.ref in cards_in(tablet.news())


def test_deleting_a_campaign_closes_its_sockets_and_no_others(listen, table):
    neighbour = new_table(1)[1]
    sockets, next_door = [listen(seat) for seat in table], listen(neighbour)
    campaigns.delete_campaign(table[0])
    for socket in sockets:
        socket.assert_cut()
    card = roll(neighbour, 6, 6)
    assert card.ref in cards_in(next_door.news())


def test_a_socket_past_a_seats_cap_closes_its_oldest(listen, table):
    _, ana, ben = table
    his, cookie = listen(ben), sign_in(ana)
    oldest, *others = (listen(ana, cookie=cookie) for _ in range(SOCKETS_PER_SEAT + 1))
    oldest.assert_cut()
    card = roll(ana, 6, 6)
    assert all(card.ref in cards_in(socket.news()) for socket in (his, *others))


def test_a_socket_that_speaks_is_closed(listen, table):
    socket = listen(table[1])
    socket.connection.send("roll")
    socket.assert_cut()
