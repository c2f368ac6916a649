import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.actions import changes, mc, steps, texts
from sheets.models import Adversary, Audience, Chapter
from sheets.models.recap import Recap
from sheets.models.tokens import version_of
from sheets.screens.drawing import draw_template
from tests.actions.game import Game, card_of, now
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


def found(seat, query=""):
    return [
        int(ref)
        for ref in re.findall(r'<article id="c(\d+)"', text_of(Visitor(seat).get(f"history?{query}")))
    ]


def pasted(seat, session=1):
    return re.search(
        r'(?s)id="recap-text"[^>]*>(.*?)</textarea>', text_of(Visitor(seat).get(f"recap-{session}"))
    )[1]


def test_filters_combine(game):
    missed = game.roll(game.ysee, "negocier", 1, 1).ref
    game.end_session()
    full = game.roll(game.ysee, "gamberger", 5, 5).ref
    smashing = game.do(mc.pin, game.roll(game.corvin, "negocier", 6, 6), pinned=True).ref
    for query, cards in {
        f"pj={game.ysee.ref}": [full, missed],
        "move=negocier": [smashing, missed],
        "move=negocier&session=1": [missed],
        "band=10%2B": [smashing, full],
        "band=12%2B": [smashing],
        "facts=on": [smashing],
        f"band=6-&pj={game.corvin.ref}": [],
    }.items():
        assert found(game.maelle.seat, query) == cards, query


def test_an_answer_is_found_next_month_whatever_the_accents_and_case(demo):
    for words in ("CAPITAINERIE", "cle coffre", "« Clé »", "ysee enqueter", "ou puis-je"):
        assert len(found(demo.odo, f"q={words}")) == 1, words
    assert "Le groupe accueille Maëlle, Corvin, Ysée et Odo." in text_of(Visitor(demo.odo).get("recap-1"))


@pytest.mark.parametrize("words", ["%25", "_", "'; --", "%00zz"])
def test_search_words_stay_text(game, words):
    game.roll(game.ysee, "negocier", 1, 1)
    assert found(game.mc, f"q={words}") == []


@pytest.mark.parametrize("query", ["session=x", "session=0", "pj=1", "band=7", "before=-1", "q=" + "x" * 201])
def test_a_bad_filter_gets_a_message(game, query):
    response = Visitor(game.mc).get(f"history?{query}")
    assert response.status_code == 422
    assert 'class="error"' in text_of(response)


def test_older_cards_come_a_page_at_a_time_with_the_filter_kept_and_no_more_queries(game):
    reader, counts, rolled = Visitor(game.mc), [], []
    for rolls in (2, 40):
        rolled += [game.roll(game.ysee, "damage", 3).ref for _ in range(rolls)]
        with CaptureQueriesContext(connection) as queries:
            page = text_of(reader.get("history?move=damage"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert found(game.mc, re.search(r'href="\?(move=damage&before=\d+)"', page)[1]) == rolled[1::-1]


def test_nothing_hidden_reaches_a_player_or_any_recap(game):
    Adversary.objects.update(name="MARKER garde")
    game.change(Adversary.objects.get(), "pv", -1)
    secret = game.roll(game.ysee, "acheter", 1, 1, secret=True, subject="MARKER poison")
    game.do(mc.answer, secret, by=game.mc, line="MARKER réponse")
    for audience in (Audience.MC, Audience.SEAT):
        note = mc.note(game.mc, None, text="MARKER note", audience=audience, recipient=game.ysee.seat.ref)
        game.do(mc.pin, card_of(note), pinned=True)

    assert [len(found(seat, "q=marker")) for seat in (game.mc, game.ysee.seat, game.corvin.seat)] == [4, 2, 0]
    for seat, path in ((game.corvin.seat, "history"), (game.corvin.seat, "recap-1"), (game.mc, "recap-1")):
        assert not re.search("MARKER|Acheter", text_of(Visitor(seat).get(path)))


def test_a_recap_tells_the_session_and_leaves_out_what_was_undone(game):
    game.undo(game.roll(game.ysee, "gamberger", 1, 1))
    game.spend(game.roll(game.corvin, "tirer", 2, 3), 2)
    game.do(mc.answer, game.roll(game.ysee, "negocier", 1, 2), by=game.mc, line="Il sonne\nla cloche.")
    changes.spend_xp(game.ysee.seat, None, pj=game.ysee.ref, amount=1, label="Escrime")
    asked = game.do(steps.ask, game.roll(game.ysee, "reveler", 4, 4), question="control")
    game.do(texts.edit_card, asked, by=game.mc, field="answer-0", value="Le <second>.", seen=version_of(""))
    game.harm(game.maelle, "20")
    game.do(steps.confirm_death, game.roll(game.maelle, "dernier-soupir", declined=True))
    game.end_session({game.ysee: 2})
    game.roll(game.ysee, "negocier", 1, 1)

    assert pasted(game.corvin.seat).splitlines() == [
        "Les Brumes du port · Séance 1",
        "",
        "- Corvin · Tirer : réussite partielle, avec 2 Destin.",
        "- Ysée · Négocier : échec. MC : Il sonne la cloche.",
        "- Ysée progresse : Escrime.",
        "- Maëlle tombe à 0 PV.",
        "- Maëlle meurt.",
        "",
        "**Faits établis**",
        "- Qui mène vraiment le jeu ? Le \\<second>.",
        "",
        "**XP et Destin**",
        "- Corvin : +0 XP, 2 Destin dépensés",
        "- Ysée : +3 XP",
    ]
    page = Visitor(game.mc).get("recap-1")
    assert b"<second>" not in page.content
    assert "3 jets, de moyenne 5,3" in text_of(page)


def totals(seat, session=1):
    """By PJ: rolls, XP gained, XP spent and Destin spent."""
    page = text_of(Visitor(seat).get(f"recap-{session}"))
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', page, re.DOTALL)
    return {name: [int(number) for number in re.findall(r">(-?\d+)<", cells)] for name, cells in rows}


def test_a_secret_miss_counts_for_those_who_see_it_and_never_in_the_pasted_text(game):
    game.roll(game.ysee, "negocier", 1, 1)
    game.spend(game.roll(game.ysee, "acheter", 1, 1, secret=True), 1)
    assert now(game.ysee).xp == 2
    assert totals(game.mc) == totals(game.ysee.seat) == {"Ysée": [2, 2, 0, 1]}
    assert totals(game.corvin.seat) == {"Ysée": [1, 1, 0, 0]}
    assert pasted(game.mc) == pasted(game.ysee.seat) == pasted(game.corvin.seat)
    assert pasted(game.mc).endswith("Ysée : +1 XP")


def test_xp_spent_before_the_next_roll_belongs_to_the_game_session_that_ended(game):
    def spend(amount, label):
        changes.spend_xp(game.ysee.seat, None, pj=game.ysee.ref, amount=amount, label=label)

    game.change(game.ysee, "xp", 20)
    spend(1, "Lecture")
    game.end_session({game.ysee: 3})
    game.undo(game.roll(game.corvin, "negocier", 5, 5))
    spend(2, "Escrime")
    game.change(game.ysee, "xp", 1)
    assert [totals(game.mc, number)["Ysée"][1:3] for number in (1, 2)] == [[23, 3], [1, 0]]

    game.roll(game.corvin, "negocier", 5, 5)
    spend(4, "Danse")
    game.end_session()
    spend(8, "Chant")
    assert [totals(game.mc, number).get("Ysée") for number in (1, 2, 3)] == [
        [0, 23, 3, 0],
        [0, 1, 12, 0],
        None,
    ]
    assert now(game.ysee).xp == 23 - 3 + 1 - 12
    assert [re.findall(r"progresse : (\w+)", pasted(game.mc, number)) for number in (1, 2, 3)] == [
        ["Lecture", "Escrime"],
        ["Danse", "Chant"],
        [],
    ]


def test_a_recap_tells_a_pinned_roll_and_a_written_answer_once(game):
    game.do(mc.pin, game.roll(game.corvin, "tirer", 1, 1), pinned=True)
    answered = game.do(mc.pin, game.roll(game.ysee, "gamberger", 5, 5), pinned=True)
    game.do(mc.answer, answered, by=game.mc, line="Le phare ment.")
    text = pasted(game.mc)
    assert (text.count("Tirer"), text.count("Le phare ment.")) == (1, 1)


def test_a_long_session_tells_a_repeated_result_once_with_its_count(game):
    game.harm(game.maelle, "20")
    for _ in range(15):
        game.roll(game.ysee, "negocier", 1, 1)
    text = pasted(game.mc)
    assert (text.count("Négocier"), text.count("tombe à 0 PV")) == (1, 1)
    assert "Ysée · Négocier : échec (15 fois)." in text


def test_a_danger_for_the_whole_party_counts_once_each_time_that_it_comes(game):
    told = []
    for _ in range(2):
        party = [game.maelle.ref, game.corvin.ref, game.ysee.ref]
        Visitor(game.mc).tap("request", pjs=party, move="negocier", danger="La vague")
        told += re.findall("MC : La vague.*", pasted(game.mc))
    assert told == ["MC : La vague", "MC : La vague (2 fois)."]


@pytest.mark.parametrize("narration", ["Halte !", "« Halte ! »"])
def test_a_narration_is_quoted_once(game, narration):
    game.roll(game.ysee, "negocier", 5, 5, narration=narration)
    assert re.findall("«.*»", pasted(game.mc)) == ["« Halte ! »"]


def test_only_a_session_that_has_begun_has_a_recap(game):
    assert [Visitor(game.mc).get(f"recap-{n}").status_code for n in (0, 1, 2, 10**30)] == [404, 200, 404, 404]


def test_a_perfect_spread_of_dice_meets_the_expected_line():
    throws = [a + b for a in range(1, 7) for b in range(1, 7)]
    recap = Recap("", Chapter(), over=True, throws=throws)
    assert recap.spread == [(total, 6 - abs(total - 7), 6 - abs(total - 7)) for total in range(2, 13)]
    html = draw_template("history/chart.html", {"recap": recap})
    tops = [f"{int(x) + 10},{y}" for x, y in re.findall(r'<rect x="(\d+)" y="(\d+)"', html)]
    assert tops == re.search(r'points="([^"]*)"', html)[1].split()
    assert (tops[0], tops[5]) == ("15,103", "165,20")
