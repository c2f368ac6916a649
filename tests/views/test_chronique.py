"""A game session's title and summary, its draft, and the book of them all."""

import re

import pytest
from markdown_it import MarkdownIt

from rules.adversaries import read_adversaries
from sheets.actions import mc, posts, prep, scenes
from sheets.archive.export import export_campaign
from sheets.archive.faults import BadFile
from sheets.models import Adversary, Audience, Campaign, Chapter, Scene
from sheets.models.recap import recap_of
from sheets.models.table import Table
from sheets.views.history import book
from tests import carnet
from tests.actions.game import Game, card_of, now
from tests.archive.files import bring, exported, written
from tests.chronique import write
from tests.visitor import Visitor, text_of


@pytest.fixture
def game(db):
    return Game()


def draft(seat, session=1):
    return text_of(Visitor(seat).get(f"recap-{session}-draft"))


def reveal_all(game, lines):
    prep.add_adversaries(game.mc, None, lines=read_adversaries(lines))
    for foe in Adversary.objects.exclude(pk=game.guard.pk):
        prep.reveal(game.mc, None, model=Adversary, ref=foe.ref, revealed=True)


def test_a_player_is_told_once_that_a_summary_is_theirs_to_write(game):
    game.end_session()
    for _ in range(2):
        Visitor(game.mc).tap("recap-1-scribe", scribe=game.ysee.seat.ref)
    screens = [Visitor(pj.seat).get().text for pj in (game.ysee, game.corvin)]
    assert [each.count('<a href="recap-1">Le MC confie') for each in screens] == [1, 0]


def test_only_the_mc_and_the_player_they_name_write_a_summary(game):
    host, ysee, corvin = (Visitor(seat) for seat in (game.mc, game.ysee.seat, game.corvin.seat))
    game.end_session()
    assert write(ysee, 1, "title", "Trop tôt").status_code == 404
    host.tap("recap-1-scribe", scribe=ysee.seat.ref)
    assert write(ysee, 1, "summary", "La **cloche** <sonne>.").status_code == 200
    assert write(host, 1, "title", " La  douane ").status_code == 200
    refused = [write(corvin, 1, "title", "Non", "La douane"), write(ysee, 2, "title", "Non")]
    refused += [
        write(host, 1, "search", "Non"),
        write(host, 0, "title", "Non"),
        write(host, 9, "title", "Non"),
    ]
    host.tap("recap-1-scribe", scribe=0)
    refused.append(write(ysee, 1, "title", "Non", "La douane"))
    assert {each.status_code for each in refused} == {404}

    page = corvin.get("recap-1").content.decode()
    assert "<h1>La douane</h1>" in page
    assert "La <strong>cloche</strong> &lt;sonne&gt;." in page
    assert "session-1-summary" not in page


@pytest.mark.parametrize(("field", "most"), [("title", 80), ("summary", 20_000)])
def test_a_text_that_is_too_long_is_refused_with_its_length(game, field, most):
    host = Visitor(game.mc)
    assert f"ce texte en compte {most + 1}" in text_of(write(host, 1, field, "é" * (most + 1)))
    assert not Chapter.objects.exists()
    assert write(host, 1, field, "é" * most).status_code == 200


def test_the_second_of_two_writers_is_shown_the_first_ones_words(game):
    host, ysee = Visitor(game.mc), Visitor(game.ysee.seat)
    host.tap("recap-1-scribe", scribe=ysee.seat.ref)
    write(host, 1, "summary", "Le guet arrive.")
    late = write(ysee, 1, "summary", "Nous fuyons.")
    assert late.status_code == 422
    assert "Le guet arrive." in text_of(late)
    assert Chapter.objects.get().summary == "Le guet arrive."


def test_an_open_recap_is_sent_the_summary_as_it_is_written(game):
    reader, since = Visitor(game.corvin.seat), now(game.campaign).last_entry
    reader.screen = "recap-1"
    assert "Personne n’a encore raconté" in text_of(reader.get("recap-1"))
    write(Visitor(game.mc), 1, "summary", "Le guet arrive.")
    assert "Le guet arrive." in text_of(reader.updates(since))


def test_an_undone_fin_de_session_loses_neither_summary(game):
    host, ending = Visitor(game.mc), game.end_session()
    write(host, 1, "summary", "Le premier soir.")
    write(host, 2, "summary", "Le second soir.")
    game.undo(ending)
    assert 'href="recap-2"' in text_of(host.get("recap-1"))
    assert write(host, 2, "summary", "Le second soir, enfin.", "Le second soir.").status_code == 200
    for _ in range(2):
        assert "Le premier soir." in text_of(host.get("recap-1"))
        assert "Le second soir, enfin." in text_of(host.get("recap-2"))
        assert re.findall(r"Le \w+ soir", text_of(host.get("export-chronique"))) == [
            "Le premier soir",
            "Le second soir",
        ]
        game.end_session()


def test_the_draft_tells_what_mattered_in_order(game):
    host = Visitor(game.mc)
    scenes.add_scene(game.mc, None, name="Le quai")
    scenes.bring_on(game.mc, None, scene=Scene.objects.get().ref)
    letter = carnet.new_page(host, "La lettre")
    for _ in range(2):
        host.tap(f"page-{letter.ref}-show")
    missed = game.roll(game.ysee, "negocier", 1, 2, narration="Je tends\nma bourse.")
    game.do(mc.answer, missed, by=game.mc, mc_move="threat", line="Il sonne la cloche.")
    posts.post(game.maelle.seat, None, pj=game.maelle.ref, text="Je **dégaine**.")
    game.spend(game.roll(game.corvin, "tirer", 2, 3), 2)
    game.roll(game.corvin, "gamberger", 5, 5)
    game.give(game.corvin, game.ysee, game.pistol)
    game.change(game.maelle, "dead", 1)
    assert draft(game.corvin.seat).splitlines() == [
        "**Le quai**",
        "- Montré à la table : La lettre.",
        "- Ysée · Négocier : échec. « Je tends ma bourse. » MC (Annoncer une menace) : Il sonne la cloche.",
        "- Maëlle : Je dégaine.",
        "- Corvin · Tirer : réussite partielle, avec 2 Destin.",
        "- Corvin donne à Ysée : Pistolet.",
        "- Maëlle meurt.",
    ]
    assert "Le journal garde aussi 1 carte ordinaire." in text_of(host.get("recap-1"))


def test_the_draft_has_backslashes_only_where_they_are_needed(game):
    host = Visitor(game.mc)
    carnet.new_page(host, "Varn")
    posts.post(game.ysee.seat, None, pj=game.ysee.ref, text="- Halte ! 2*3")
    game.roll(game.ysee, "negocier", 1, 2, narration="@everyone <3 a_b @Varn")
    assert draft(game.mc).splitlines() == [
        r"- Ysée : - Halte ! 2\*3",
        r"- Ysée · Négocier : échec. « @everyone <3 a_b \@Varn »",
    ]
    write(host, 1, "summary", draft(game.mc))
    assert "«\u00a0@everyone &lt;3 a_b @Varn\u00a0»</li>" in host.get("recap-1").content.decode()
    assert r"\@everyone" in text_of(host.get("recap-1"))


@pytest.mark.parametrize("lines", ["Sbire ×6", "Sbire\n" * 6, "\n".join(f"Sbire {n}" for n in range(1, 7))])
def test_six_mooks_are_named_once(game, lines):
    reveal_all(game, f"{lines}\nMolosse")
    assert draft(game.mc) == "- Entrée en scène : Sbire ×6 et Molosse."


def test_a_draft_that_has_no_room_keeps_the_weightiest_and_counts_the_rest(game):
    for number in range(30):
        mc.note(game.mc, None, text=f"Rumeur numéro {number}", audience=Audience.TABLE)
    game.change(game.maelle, "dead", 1)
    text = recap_of(Table(now(game.campaign)), None, 1).draft(400)
    assert len(text) <= 400
    assert "Maëlle meurt." in text
    assert 0 < text.count("Rumeur") == 30 - int(re.search(r"(\d+) moments ne figurent pas", text)[1])
    assert draft(game.mc).count("Rumeur") == 30


def test_typed_words_stay_words_in_the_draft_and_in_the_file(game):
    words = "# <b>*a*</b> [x](http://e.test) @Odo [[Odo]] &amp; `c` \\"
    game.roll(game.ysee, "negocier", 1, 2, narration=words)
    game.end_session()
    host = Visitor(game.mc)
    write(host, 2, "summary", "# Acte I\n<img src=x> ![a](http://e.test/a.png) `<i>`\n```")
    write(host, 3, "title", "<i>Fin</i>")
    html = MarkdownIt().render(host.get("export-chronique").content.decode())
    assert words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") in html
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "h3", "ul", "li", "p", "a", "code"}
    assert html.count("<h2>") == 3


def test_nothing_hidden_is_in_a_draft_or_in_the_book_even_for_the_mc(game):
    host, ysee = Visitor(game.mc), game.ysee
    game.roll(ysee, "negocier", 1, 1)
    before = draft(game.mc)
    secret = game.roll(ysee, "acheter", 1, 1, secret=True, subject="MARKER", narration="MARKER")
    game.do(mc.answer, secret, by=game.mc, line="MARKER")
    game.undo(game.roll(ysee, "acheter", 1, 1, narration="MARKER"))
    posts.post(ysee.seat, None, pj=ysee.ref, text="MARKER", secret=True)
    game.do(posts.withdraw_post, card_of(posts.post(ysee.seat, None, pj=ysee.ref, text="MARKER")))
    game.do(mc.pin, card_of(mc.note(game.mc, None, text="MARKER", audience=Audience.MC)), pinned=True)
    scenes.add_scene(game.mc, None, name="MARKER")
    host.tap(f"page-{carnet.new_page(host, 'MARKER lettre').ref}-show", seats=ysee.seat.ref)
    taken = carnet.new_page(host, "MARKER reprise")
    host.tap(f"page-{taken.ref}-show")
    reveal_all(game, "MARKER")
    assert text_of(host.get("chronique")).count("MARKER") == 2
    host.tap(f"page-{taken.ref}-take-back")
    prep.reveal(game.mc, None, model=Adversary, ref=Adversary.objects.last().ref, revealed=False)
    for on in (1, ""):
        Visitor(ysee.seat).tap("pause", on=on)

    for seat in (game.mc, ysee.seat, game.corvin.seat):
        assert draft(seat) == before
        for path in ("recap-1", "chronique", "export-chronique"):
            # The bar above a page offers Ysée the letter that was shown to her.
            text = text_of(Visitor(seat).get(path)).split("<main")[-1]
            assert not re.search("MARKER|Acheter", text), path


def test_a_summary_links_a_page_only_for_those_who_know_it(game):
    host, corvin = Visitor(game.mc), Visitor(game.corvin.seat)
    page = carnet.new_page(host, "MARKER")
    write(host, 1, "summary", "Nous suivons [[MARKER|un inconnu]].")
    host.tap("recap-1-scribe", scribe=corvin.seat.ref)
    assert "MARKER" not in text_of(write(corvin, 1, "summary", "En retard."))
    assert f'href="page-{page.ref}"' in text_of(host.get("chronique"))
    for path in ("recap-1", "chronique", "export-chronique"):
        text = text_of(corvin.get(path))
        assert "Nous suivons un inconnu." in text
        assert not re.search(f"MARKER|page-{page.ref}", text)
    assert "Dans la Chronique" not in text_of(corvin.get("history?q=marker"))
    assert "Dans la Chronique" in text_of(corvin.get("history?q=INCONNU"))
    assert write(corvin, 1, "summary", "Un inconnu !", "Nous suivons un inconnu.").status_code == 200


def test_the_book_has_every_game_session_and_a_draft_where_nobody_wrote(demo):
    response = Visitor(demo.odo).get("export-chronique")
    text = response.content.decode()
    assert response["Content-Disposition"] == 'attachment; filename="les-brumes-du-port-chronique.md"'
    assert re.findall(r"(?m)^#+ .*", text) == [
        "# Les Brumes du port",
        "## Séance 1 · La cloche du douanier",
        "## Séance 2",
    ]
    assert "- Entrée en scène : Docker et Molosse.\n- Le temps presse : Le guet arrive.\n" in text
    assert "a accosté à la Vieille Darse" in text
    assert "Son crochet te laboure l’épaule." in text


def test_a_book_that_stops_drafting_says_so(game, monkeypatch):
    monkeypatch.setattr(book, "MOST_DRAFTED_CARDS", 50)
    game.roll(game.ysee, "negocier", 1, 1)
    game.end_session()
    game.roll(game.corvin, "tirer", 1, 1)
    first, second = text_of(Visitor(game.mc).get("export-chronique")).split("## ")[1:]
    assert "sur sa propre page" in first
    assert "Corvin · Tirer" in second


def test_the_chronique_and_the_next_game_move_house(demo):
    moved = bring(written(export_campaign, demo.mc))
    assert exported(moved) == exported(demo.mc)
    assert Campaign.objects.get(pk=moved.campaign_id).next_game == demo.campaign.next_game
    assert Chapter.objects.get(campaign=moved.campaign_id).scribe.name == "Odo"
    assert "Séance 1 · La cloche du douanier" in text_of(Visitor(moved).get("history?q=aplomb"))


def test_an_archive_with_two_chapters_for_one_game_session_is_refused(demo):
    write(Visitor(demo.mc), 2, "title", "Bis")
    Chapter.objects.update(session=1)
    with pytest.raises(BadFile, match="cette séance est répétée"):
        bring(written(export_campaign, demo.mc))
