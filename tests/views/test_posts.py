"""Posts, replies and narration, through their routes."""

import io

import pytest
from django.utils import translation
from lxml import html

from sheets.actions.chronique import write_chapter
from sheets.archive.spreadsheet import export_journal
from sheets.models import PJ, Card, Page
from sheets.models.chapter import chapter_of
from sheets.models.recap import recap_of
from sheets.models.table import Table
from sheets.models.tokens import version_of
from tests.carnet import done, new_page, write
from tests.visitor import Visitor, text_of


@pytest.fixture
def mc(demo):
    visitor = Visitor(demo.mc)
    done(visitor.tap("answer-all"))
    return visitor


@pytest.fixture
def odo(demo):
    return Visitor(demo.odo)


@pytest.fixture
def ysee(demo):
    return Visitor(demo.ysee)


def post(visitor, text, to="table"):
    return done(visitor.tap("post", text=text, to=to))


def reply(visitor, card, text):
    return done(visitor.tap(f"card-{card}-reply", text=text))


def roll(visitor, **fields):
    faces = {"face-1": 6, "face-2": 6}
    return done(visitor.tap(f"pj-{visitor.seat.pj.ref}-roll", move="negocier", **faces, **fields))


def page_of(visitor, path=""):
    return html.fromstring(text_of(visitor.get(path)))


def awaiting(mc):
    page = page_of(mc)
    refs = [int(ref) for ref in page.xpath("//article[@data-awaits]/@data-ref")]
    assert int(page.xpath("string(//*[@id='todo']//b)") or 0) == len(refs)
    return refs


def links(visitor, card):
    return [(each.text, each.get("href")) for each in page_of(visitor, f"card-{card}").xpath("//a")]


def found_in(visitor, word):
    """The places where this seat can read a word."""
    sheet = io.BytesIO()
    export_journal(visitor.seat, sheet)
    places = {
        "screen": text_of(visitor.get()),
        "search": page_of(visitor, f"history?q={word}").xpath("string(//article)"),
        "spreadsheet": sheet.getvalue().decode(),
        "recap": text_of(visitor.get("recap-2")),
    }
    return {name for name, text in places.items() if word in text}


def end_session(mc):
    done(mc.tap(f"card-{done(mc.tap('session-end'))}-confirm"))


KEPT = {"screen", "search", "spreadsheet"}


def test_narration_goes_with_the_dice_and_stays_text(odo, ysee):
    card = roll(odo, narration="Je tends <b>la bourse</b>.\r\nIl hésite.")
    shown = html.fromstring(ysee.get(f"card-{card}").content.decode())
    assert shown.xpath("string(//*[@class='narration'])") == "Je tends <b>la bourse</b>.\nIl hésite."
    assert found_in(ysee, "bourse") >= KEPT


def test_a_narration_that_is_too_long_rolls_nothing(odo):
    before = Card.objects.count()
    response = odo.tap(f"pj-{odo.seat.pj.ref}-roll", move="negocier", narration="a" * 2001)
    assert (response.status_code, Card.objects.count()) == (422, before)
    assert 'data-error="narration"' in text_of(response)


def test_narration_is_its_players_and_the_mcs_to_change(mc, odo, ysee):
    card = roll(odo)
    done(odo.tap(f"card-{card}-narrate", text="Un clin d’œil", shown=""))
    assert ysee.tap(f"card-{card}-narrate", text="Non", shown="Un clin d’œil").status_code == 404
    assert ysee.get(f"card-{card}-narrating").status_code == 404
    done(mc.tap(f"card-{card}-narrate", text="", shown="Un clin d’œil"))
    assert found_in(mc, "clin") == set()


def test_narration_outlasts_destin_and_a_correction_but_not_an_undo(mc, odo):
    path = f"pj-{odo.seat.pj.ref}-roll"
    card = done(odo.tap(path, move="negocier", narration="Grimace", **{"face-1": 2, "face-2": 2}))
    done(odo.tap(f"card-{card}-destin", step=0, destin=1))
    done(odo.tap(f"card-{card}-correct", step=Card.objects.get(ref=card).step, modifier=1))
    assert found_in(mc, "Grimace") >= KEPT
    done(odo.tap(f"card-{card}-undo"))
    assert found_in(mc, "Grimace") == set()


def test_a_post_to_the_mc_alone_and_its_replies_reach_no_other_player(demo, mc, odo, ysee):
    since = demo.campaign.entry_set.last().number
    card = post(odo, "xsecret un", to="mc")
    answer = reply(mc, card, "xsecret deux")
    again = reply(odo, answer, "xsecret trois")
    assert found_in(ysee, "xsecret") == set()
    assert "xsecret" not in text_of(ysee.updates(since))
    for ref in (card, answer, again):
        assert "xsecret" in text_of(odo.get(f"card-{ref}"))
        for panel in ("", "-replying", "-rewriting"):
            assert ysee.get(f"card-{ref}{panel}").status_code == 404
        assert ysee.tap(f"card-{ref}-reply", text="Et moi ?").status_code == 404


def test_only_the_mc_writes_to_one_player(demo, mc, odo, ysee):
    post(mc, "xsecret", to=demo.odo.ref)
    assert (found_in(odo, "xsecret") >= KEPT, found_in(ysee, "xsecret")) == (True, set())
    assert odo.tap("post", text="Psst", to=demo.ysee.ref).status_code == 404


def test_a_player_signs_with_their_own_pj_unless_they_pick_one_on_loan(demo, odo):
    lent = demo.ysee.pj.ref
    PJ.objects.filter(pk=demo.ysee.pj.pk).update(lent_to=demo.odo)
    assert page_of(odo, f"writing?pj={lent}").xpath("//input[@name='pj'][@checked]/@value") == [str(lent)]
    cards = post(odo, "Un"), done(odo.tap("post", text="Deux", to="table", pj=lent))
    assert [Card.objects.get(ref=ref).pj.name for ref in cards] == ["Odo", "Ysée"]


def test_nobody_signs_for_anothers_pj(demo, odo):
    assert odo.tap("post", text="Je me rends", to="table", pj=demo.ysee.pj.ref).status_code == 404


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("asking", ["note", "request"])
def test_a_reply_keeps_the_audience_of_what_it_answers(demo, mc, odo, ysee, asking, secret):
    fields = {
        "note": {"text": "Un bruit", "to": demo.odo.ref if secret else "table"},
        "request": {"pjs": demo.odo.pj.ref, "secret": "on" * secret},
    }
    card = reply(odo, done(mc.tap(asking, **fields[asking])), "Je souffle la chandelle")
    assert awaiting(mc) == [card]
    assert bool(found_in(ysee, "chandelle")) is not secret


def test_a_reply_to_a_player_says_to_whom(odo, ysee):
    answer = reply(ysee, post(odo, "Qui vient ?"), "Moi.")
    assert "en réponse à Odo" in text_of(odo.get(f"card-{answer}"))


def test_a_reply_settles_what_it_answers_until_it_is_withdrawn(demo, mc, odo):
    asked = done(mc.tap("request", pjs=demo.odo.pj.ref))
    card = reply(odo, asked, "Je cours")
    assert not page_of(odo).xpath(f"//*[@id='call-{asked}']")
    answer = reply(mc, card, "Tu glisses")
    assert awaiting(mc) == []
    done(mc.tap(f"card-{answer}-withdraw"))
    assert awaiting(mc) == [card]
    done(odo.tap(f"card-{card}-withdraw"))
    assert awaiting(mc) == []
    assert page_of(odo).xpath(f"//*[@id='call-{asked}']")


def test_a_reply_to_a_note_that_was_taken_back_meanwhile_is_refused_with_a_reason(mc, odo):
    note = done(mc.tap("note", text="Un bruit", to="table"))
    done(mc.tap(f"page-{Card.objects.get(ref=note).page}-take-back"))
    response = odo.tap(f"card-{note}-reply", text="J’écoute")
    assert response.status_code == 422
    assert "Le MC a repris cette note" in text_of(response)


def test_an_unread_post_outlasts_one_fin_de_session_unlike_a_roll(mc, odo):
    missed = done(odo.tap(f"pj-{odo.seat.pj.ref}-roll", move="negocier", **{"face-1": 1, "face-2": 1}))
    card = post(odo, "Et ma dette ?", to="mc")
    assert awaiting(mc) == [card, missed]
    end_session(mc)
    assert awaiting(mc) == [card]
    done(mc.tap("answer-all"))
    assert awaiting(mc) == []
    done(mc.tap("unanswer", cards=card))
    assert awaiting(mc) == [card]
    end_session(mc)
    assert awaiting(mc) == []


def test_a_post_is_its_authors_and_the_mcs_to_edit(mc, odo, ysee):
    card = post(odo, "Un")
    for verb in ("rewrite", "withdraw", "undo"):
        assert ysee.tap(f"card-{card}-{verb}", text="Non", shown="Un").status_code == 404
    done(odo.tap(f"card-{card}-rewrite", text="Deux", shown="Un"))
    stale = mc.tap(f"card-{card}-rewrite", text="Trois", shown="Un")
    assert html.fromstring(text_of(stale)).xpath("string(//*[@class='error']/blockquote)") == "Deux"
    done(mc.tap(f"card-{card}-rewrite", text="Trois", shown="Deux"))
    shown = text_of(ysee.get(f"card-{card}"))
    assert ("Trois" in shown, "modifié par le MC" in shown) == (True, True)


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("by", ["mc", "odo"])
def test_withdrawn_words_are_stored_nowhere(request, mc, odo, ysee, by):
    card = post(odo, "Une xinsulte à [[Le capitaine du port]]")
    done(odo.tap(f"card-{card}-pin", on=1))
    reply(ysee, card, "Oh !")
    assert found_in(ysee, "xinsulte") >= KEPT
    done(request.getfixturevalue(by).tap(f"card-{card}-withdraw"))
    assert found_in(mc, "xinsulte") == found_in(odo, "xinsulte") == set()
    assert "xinsulte" not in str(list(Card.objects.values()))
    assert odo.tap(f"card-{card}-rewrite", text="Encore", shown="").status_code == 422


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_summary_made_from_the_draft_follows_the_words_that_it_quotes(demo, mc, odo, ysee, language):
    told = "- Je crie *xjuron* !"
    rolled, card = roll(odo, narration=told), post(odo, "Une **xinsulte**\n\nà 2_000 voix")
    post(ysee, "Oui")
    agreed = post(odo, "Oui")
    demo.campaign.refresh_from_db()
    with translation.override(language):
        summary = recap_of(Table(demo.campaign), None, 2).draft()
    write_chapter(demo.mc, None, session=2, field="summary", value=summary, seen=version_of(""))
    assert ("xjuron" in summary, "xinsulte" in summary, summary.count("Oui")) == (True, True, 2)

    done(odo.tap(f"card-{card}-rewrite", text="Une xpique", shown="Une **xinsulte**\n\nà 2_000 voix"))
    assert "Une xpique" in chapter_of(demo.campaign, 2).summary
    done(mc.tap(f"card-{rolled}-narrate", text="", shown=told))
    for ref in (card, agreed):
        done(odo.tap(f"card-{ref}-withdraw"))
    assert [found_in(mc, word) for word in ("xjuron", "xinsulte", "xpique")] == [set(), set(), set()]
    assert chapter_of(demo.campaign, 2).summary.count("Oui") == 1


def test_a_summary_loses_the_notes_that_are_taken_back_and_the_words_of_an_undone_roll(demo, mc, odo):
    rolled = roll(odo, narration="xcri")
    undone, taken, pinned, tidied = (
        done(mc.tap("note", text=f"Le **{word}** ment.", to="table"))
        for word in ("xmaire", "xjuge", "xmoine", "xgarde")
    )
    done(mc.tap(f"card-{pinned}-pin", on="1"))
    demo.campaign.refresh_from_db()
    summary = recap_of(Table(demo.campaign), None, 2).draft()
    write_chapter(demo.mc, None, session=2, field="summary", value=summary, seen=version_of(""))
    words = ["xcri", "xmaire", "xjuge", "xmoine", "xgarde"]
    assert [word for word in words if word in summary] == words

    pages = dict(Card.objects.values_list("ref", "page"))
    for path in (f"card-{rolled}-undo", f"card-{undone}-undo", f"page-{pages[tidied]}-remove"):
        done(mc.tap(path))
    for card in (taken, pinned):
        done(mc.tap(f"page-{pages[card]}-take-back"))
    # A removed page may be restored, and its quotation could not.
    assert [word for word in words if word in chapter_of(demo.campaign, 2).summary] == ["xgarde"]


@pytest.mark.parametrize("text", ["", " \r\n ", "\u200b", "[[ ]]", "a" * 20_001], ids=range(5))
def test_a_post_with_no_words_or_too_many_is_refused(odo, text):
    response = odo.tap("post", text=text, to="table")
    assert response.status_code == 422
    assert 'data-error="text"' in text_of(response)


def test_text_reads_the_same_however_it_was_typed_and_runs_nothing(mc, odo):
    page = new_page(mc, "Éloi", shown=True)
    card = post(odo, "\ufeff=1+1 <script>x</script> [a](javascript:x) @E\u0301loi\r\nfin\x00 ")
    shown = html.fromstring(odo.get(f"card-{card}").content.decode())
    assert shown.xpath("string(//*[@class='prose'])").strip() == (
        "=1+1 <script>x</script> [a](javascript:x) Éloi\nfin"
    )
    assert shown.xpath("//a/@href") == [f"page-{page.ref}"]


def test_a_mention_is_a_link_only_while_its_reader_knows_the_page(demo, mc, odo, ysee):
    page = new_page(mc, "xsecret Varn")
    card = post(mc, "[[xsecret Varn|Un homme]] entre.")
    link = [("Un homme", f"page-{page.ref}")]
    assert (links(mc, card), links(odo, card)) == (link, [])
    assert found_in(odo, "xsecret") == set()
    assert "xsecret" not in text_of(odo.get(f"card-{card}-replying"))
    done(mc.tap(f"page-{page.ref}-show", seats=demo.odo.ref))
    assert (links(odo, card), links(ysee, card)) == (link, [])
    done(mc.tap(f"page-{page.ref}-take-back"))
    assert links(odo, card) == []


def test_a_mention_follows_a_rename_that_only_those_who_know_the_page_learn(mc, odo):
    page = new_page(mc, "Varn")
    card = post(mc, "@Varn entre.")
    write(mc, page, name="xsecret")
    assert links(mc, card) == [("xsecret", f"page-{page.ref}")]
    assert found_in(odo, "xsecret") == set()
    assert "<p>Varn entre." in text_of(odo.get(f"card-{card}"))


def test_a_player_who_guesses_a_hidden_name_finds_no_page_and_makes_none(mc, odo):
    new_page(mc, "Varn")
    before = Page.objects.count()
    card = post(odo, "@Varn et @Personne")
    assert (links(odo, card), links(mc, card), Page.objects.count()) == ([], [], before)


def test_an_alias_that_the_mc_adds_to_a_post_does_not_reach_its_author(mc, odo):
    new_page(mc, "xsecret")
    card = post(odo, "Je le suis.")
    done(mc.tap(f"card-{card}-rewrite", text="Je suis [[xsecret|l’homme]].", shown="Je le suis."))
    assert page_of(odo, f"card-{card}-rewriting").xpath("//textarea")[0].text.strip() == "Je suis l’homme."
