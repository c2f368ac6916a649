"""« Précédemment », for whoever comes back."""

import re

import pytest

from sheets.actions import changes, mc, presence, seats
from sheets.models import Audience, Entry, Seat
from tests.actions.game import Game
from tests.chronique import days_go_by, write
from tests.factories import PJFactory
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    """Everyone has played in the first game session."""
    game = Game()
    mc.note(game.mc, None, text="Préparer la suite", audience=Audience.MC)
    for pj in (game.maelle, game.corvin, game.ysee):
        game.roll(pj, "negocier", 5, 5)
    return game


def previously(seat):
    found = re.search(r'(?s)<section id="previously".*?</section>', text_of(Visitor(seat).get()))
    return " ".join(re.sub("<[^>]*>", " ", found[0]).split()) if found else ""


def test_a_table_that_plays_on_sees_nothing_of_it(game):
    game.end_session()
    game.roll(game.ysee, "negocier", 1, 1)
    days_go_by(1)
    assert [previously(seat) for seat in Seat.objects.all()] == [""] * 4


def test_a_week_later_each_is_told_the_last_game_session_until_they_have_read_it(game):
    game.end_session()
    write(Visitor(game.mc), 1, "title", "La cloche")
    write(Visitor(game.mc), 1, "summary", "Le guet arrive.")
    days_go_by(7)
    entries, ysee = Entry.objects.count(), Visitor(game.ysee.seat)
    for seat in (game.mc, ysee.seat, ysee.seat):
        assert "Séance 1 · La cloche Le guet arrive." in previously(seat)
    assert ysee.get("previously").status_code == 200
    assert Entry.objects.count() == entries
    assert not Seat.objects.exclude(caught_up_at=None)

    ysee.post("previously")
    game.roll(game.corvin, "negocier", 5, 5)
    assert [bool(previously(pj.seat)) for pj in (game.ysee, game.corvin, game.maelle)] == [False, False, True]
    assert ysee.get("previously").status_code == 204


def test_xp_spent_after_a_game_session_is_told_once(game):
    game.end_session({game.corvin: 2})
    changes.spend_xp(game.corvin.seat, None, pj=game.corvin.ref, amount=1, label="Endurance")
    game.roll(game.corvin, "tirer", 1, 1)
    changes.spend_xp(game.corvin.seat, None, pj=game.corvin.ref, amount=1, label="Escrime")
    days_go_by(7)
    halves = previously(game.ysee.seat).split("Depuis ton départ")
    assert [re.findall(r"progresse : (\w+)", half) for half in halves] == [["Endurance"], ["Escrime"]]


def test_it_comes_again_only_with_something_new_to_tell(game):
    game.end_session()
    days_go_by(7)
    Visitor(game.ysee.seat).post("previously")
    days_go_by(7)
    assert previously(game.ysee.seat) == ""
    game.roll(game.corvin, "tirer", 1, 1)
    assert "Depuis ton départ Corvin · Tirer : échec." in previously(game.ysee.seat)


def test_whoever_missed_a_whole_game_session_is_told_at_once_unless_they_were_watching(game):
    game.end_session()
    game.roll(game.corvin, "tirer", 1, 1)
    game.end_session()
    presence.seen([game.maelle.seat.pk])
    assert "Séance 2 Corvin · Tirer : échec." in previously(game.ysee.seat)
    assert previously(game.corvin.seat) == previously(game.maelle.seat) == ""


def test_a_newcomer_is_told_nothing_of_what_came_before_them(game):
    game.end_session()
    days_go_by(7)
    seat = seats.join(invitation=game.campaign.invitation, name="Odo", device=None)
    PJFactory(campaign=game.campaign, seat=seat)
    assert previously(seat) == ""
    days_go_by(7)
    assert previously(seat) == ""


def test_it_lists_what_awaits_that_seat_and_nothing_of_anothers(game):
    host, ysee = Visitor(game.mc), game.ysee
    game.end_session({ysee: 3})
    host.tap("request", pjs=ysee.ref, move="gamberger", secret=1)
    mc.note(game.mc, None, text="MARKER", audience=Audience.SEAT, recipient=ysee.seat.ref)
    game.give(game.corvin, ysee, game.pistol)
    game.roll(game.corvin, "acheter", 1, 1, secret=True)
    days_go_by(7)
    assert previously(ysee.seat).partition("Ce qui t’attend ")[2] == (
        "Le MC te demande : Gamberger 1 message rien que pour toi, dans le journal "
        "Corvin donne à Ysée : Pistolet Ysée a 3 XP à dépenser Reprendre la partie"
    )
    told = previously(game.maelle.seat)
    assert "Pistolet" in told
    assert not re.search("MARKER|Gamberger|Acheter|attend", told)
    assert "1 carte sous « À toi »" in previously(game.mc)
