"""Links that go round the table, and the date of the next game."""

import re

import pytest
from django.test import Client

from sheets.actions import mc
from sheets.models import Audience, Card, Seat
from tests import carnet
from tests.actions.game import card_of, now
from tests.chronique import in_days
from tests.factories import MCFactory
from tests.visitor import Visitor, text_of

FROM_A_BROWSER = {"Accept": "text/html"}


def follow(client, address):
    return client.get(address, follow=True, headers=FROM_A_BROWSER)


def test_a_link_opens_in_its_readers_own_seat_with_their_own_rights(demo):
    host, odo = Visitor(demo.mc), Visitor(demo.odo)
    page = carnet.new_page(host, "Le phare", text="Il est éteint.", secret="MARKER", shown=True)
    card = Card.objects.filter(answer__contains="douanier").get()
    copied = re.search(r'data-links="([^"]*)"', text_of(host.get()))[1]
    assert copied.startswith("http://testserver/t/")
    assert demo.mc.slug not in copied
    for base in (copied, host.url()):
        for path, words in {
            "recap-1": "La cloche du douanier",
            f"page-{page.ref}?edit": "Il est éteint.",
            f"card-{card.ref}": "sonne la cloche",
        }.items():
            response = follow(odo.client, base + path)
            text = text_of(response)
            assert response.redirect_chain == [(odo.url(path), 302)]
            assert words in text
            assert f'data-link="{path.removesuffix("?edit")}"' in text
            assert not re.search(f"MARKER|{demo.mc.slug}", text)


def test_a_hidden_thing_and_a_missing_one_get_the_same_answer(demo):
    host, odo = Visitor(demo.mc), Visitor(demo.odo)
    page = carnet.new_page(host, "Le masque")
    note = card_of(mc.note(demo.mc, None, text="Le masque", audience=Audience.MC))
    for kind, hidden in (("page", page.ref), ("card", note.ref)):
        answers = []
        for path in (f"{kind}-{hidden}", f"{kind}-999999"):
            response = follow(odo.client, host.url(path))
            text = re.sub(r'(data-csrf|value)="[^"]*"', "", text_of(response))
            answers.append((response.status_code, len(response.redirect_chain), text))
        assert answers[0] == answers[1]
        assert answers[0][0] == 404


def test_a_stranger_learns_nothing_from_a_link(demo):
    gone = Visitor(demo.odo)
    Seat.objects.filter(pk=demo.odo.pk).update(removed=True)
    for client in (Client(), Visitor(MCFactory()).client, gone.client):
        for slug in (demo.mc.slug, demo.campaign.slug, "0" * 12):
            response = follow(client, f"/t/{slug}/recap-1")
            assert (response.status_code, response.redirect_chain) == (404, [])
            assert "Ce lien ne mène nulle part" in text_of(response)
    assert follow(Visitor(demo.ysee).client, gone.url("recap-1")).status_code == 200


def test_a_page_that_has_lost_its_seat_is_not_fed_from_another(demo):
    address = Visitor(demo.mc).url(f"card-{Card.objects.first().ref}")
    assert Visitor(demo.odo).client.get(address, headers={"Tablee-Screen": "mc"}).status_code == 404


@pytest.mark.parametrize(
    ("given", "offset", "utc"),
    [("20:30", 120, "1830"), ("14:00", -300, "1900"), ("20:30+01:00", 120, "1930")],
)
def test_the_next_game_is_kept_in_utc_and_comes_as_a_calendar_file(demo, given, offset, utc):
    day, odo, since = in_days(10), Visitor(demo.odo), demo.campaign.last_entry
    type(demo.campaign).objects.update(name="Brumes; sel, et " + "é" * 60)
    assert Visitor(demo.mc).tap("next-game", when=f"{day}T{given}", offset=offset).status_code == 200
    assert f'datetime="{day}T{utc[:2]}:{utc[2:]}:00+00:00"' in text_of(odo.updates(since))
    file = odo.get("next-game.ics").content
    assert max(map(len, file.split(b"\r\n"))) <= 75
    lines = file.replace(b"\r\n ", b"").decode().split("\r\n")
    assert f"DTSTART:{day:%Y%m%d}T{utc}00Z" in lines
    assert "SUMMARY:Brumes\\; sel\\, et " + "é" * 60 in lines


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("", "Il faut remplir"),
        ("jeudi", "Choisis un jour"),
        ("2031-02-30T20:00", "Choisis un jour"),
        ("0001-01-01T00:00+14:00", "Vérifie l’année"),
        ("9999-12-31T23:59", "Vérifie l’année"),
        ("yesterday", "déjà passée"),
    ],
)
def test_a_bad_date_gets_a_message_and_changes_nothing(demo, when, message):
    response = Visitor(demo.mc).tap("next-game", when=when.replace("yesterday", f"{in_days(-1)}T20:00"))
    assert (response.status_code, message in text_of(response)) == (422, True)
    assert now(demo.campaign).next_game == demo.campaign.next_game


def test_a_date_that_is_removed_leaves_no_trace(demo):
    Visitor(demo.mc).tap("next-game-none")
    assert "rochaine séance" not in text_of(Visitor(demo.odo).get()) + text_of(Visitor(demo.mc).get())
    assert Visitor(demo.odo).get("next-game.ics").status_code == 404
