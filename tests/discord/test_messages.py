"""What the channel shows of the journal."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from rules.dice import parse_dice
from sheets.actions import chronique, dice, free_rolls, mc, posts, prep, safety
from sheets.actions.carnet import pages, showing
from sheets.discord import text, wording
from sheets.models import PJ, Adversary, Audience, CardKind, Entry, Page
from sheets.models.chapter import chapter_of
from sheets.models.facts import Request
from sheets.models.tokens import version_of
from tests.actions.game import card_of, now
from tests.discord.stand_in import URL, units


def note(game, words, audience=Audience.TABLE, **given):
    return card_of(mc.note(game.mc, None, text=words, audience=audience, **given))


def choose(game, *categories, language="fr"):
    game.visitor.post("discord-choices", {"categories": categories, "language": language})


def narrate(game, card, words):
    game.do(posts.narrate, card, text=words, seen=version_of(now(card).narration))


def summarise(game, words, field="summary"):
    seen = version_of(getattr(chapter_of(game.campaign, 1), field))
    chronique.write_chapter(game.mc, None, session=1, field=field, value=words, seen=seen)


def a_minute_passes():
    Entry.objects.update(created_at=timezone.now() - timedelta(minutes=1))


def test_a_roll_is_one_message_that_follows_its_card(game, discord, relay):
    card = game.roll(game.corvin, "tirer", 2, 3, weapon=game.pistol)
    relay()
    assert discord.texts[0].startswith("Corvin · Tirer\n**5 · Échec · +1 XP**\n2 + 3 + 0 CEL · Pistolet")
    game.spend(card, 2)
    relay()
    assert "**7 · Réussite partielle**\n2 + 3 + 0 CEL + 2 Destin" in discord.texts[0]
    option = now(card).result.options[0]
    game.choose(card, option.id)
    relay()
    assert f"✓ {option.text.fr[:15]}" in discord.texts[0]
    game.undo(card)
    relay()
    assert discord.texts == ["~~Corvin · Tirer~~\nAnnulé"]
    assert discord.methods == ["POST", "PATCH", "PATCH", "PATCH"]


def test_a_correction_and_the_mcs_answer_are_edits_and_a_pin_is_none(game, discord, relay):
    card = game.roll(game.maelle, "advienne-que-pourra", 3, 3, attribute="TEM")
    relay()
    game.correct(card, attribute="DES")
    game.do(mc.answer, card, by=game.mc, line="La corde cède.")
    relay()
    game.do(mc.pin, card, pinned=True)
    relay()
    assert discord.methods == ["POST", "PATCH"]
    assert "3 + 3 + 1 DES" in discord.texts[0]
    assert discord.texts[0].endswith("**MC**\nLa corde cède.")
    assert discord.embeds[0]["footer"] == {"text": "corrigé"}


def test_the_other_kinds_of_card_are_worded(game, discord, relay):
    with dice.scripted([4, 5]):
        free_rolls.roll_freely(
            game.ysee.seat, None, pj=game.ysee.ref, formula=parse_dice("2d8"), text="Marée"
        )
    game.harm(game.maelle, "2")
    mc.request(game.mc, None, pjs=[game.corvin.ref], asks=Request(), danger="Le pont brûle.")
    game.give(game.maelle, game.corvin, game.rapier)
    note(game, "# Le quai\n\nUn **cri**.\n\n- une barque\n- du sang & du sel")
    prep.reveal(game.mc, None, model=Adversary, ref=game.guard.ref, revealed=True)
    game.end_session({game.ysee: 2})
    relay()
    assert discord.texts == [
        "Ysée · Jet libre\n**9**\n2d8 · 4, 5\nMarée",
        f"Maëlle · Dommages subis\n**PV {game.maelle.pv} → {game.maelle.pv - 2}**",
        "Le MC à Corvin · Que fais-tu ?\nLe pont brûle.",
        "Maëlle · Don\nMaëlle donne à Corvin : Rapière",
        "Note\nLe quai\nUn cri.\n• une barque\n• du sang & du sel",
        f"Le MC montre : {game.guard.name}.",
        "Fin de session · séance 1\nYsée · XP 0 → 2",
    ]


def test_nothing_secret_goes_nor_the_x_card_nor_bookkeeping(game, discord, relay):
    game.roll(game.maelle, "negocier", 3, 3, secret=True)
    game.roll(game.maelle, "negocier", 3, 3, secret=True, by=game.mc)
    note(game, "Le traître", Audience.MC)
    note(game, "Tu le reconnais", Audience.SEAT, recipient=game.ysee.seat.ref)
    posts.post(game.ysee.seat, None, text="Je mens", secret=True)
    safety.pause(game.ysee.seat, None, paused=True)
    safety.pause(game.mc, None, paused=False)
    game.change(game.maelle, "pv", -1)
    relay()
    assert discord.requests == []


def test_a_kind_that_is_not_listed_stays_at_the_table(game, discord, relay, monkeypatch):
    monkeypatch.delitem(wording.CATEGORIES, CardKind.NOTE)
    note(game, "Bienvenue")
    relay()
    assert discord.requests == []


def test_nothing_from_before_goes_even_when_it_changes(unlinked, discord, relay):
    old = unlinked.roll(unlinked.maelle, "negocier", 3, 3)
    summarise(unlinked, "Avant.")
    unlinked.visitor.post("discord", {"url": URL})
    unlinked.spend(old, 1)
    summarise(unlinked, "Avant, corrigé.")
    a_minute_passes()
    relay()
    assert discord.methods == ["GET"]


def test_a_page_goes_without_its_secret_and_is_deleted_when_taken_back(game, discord, relay):
    pages.add_page(game.mc, None, name="La comtesse")
    page = Page.objects.get()
    for field, value in (("text", "Une veuve."), ("secret", "Elle a tué.")):
        game.visitor.tap("text", text=f"page-{page.ref}-{field}", value=value, seen=version_of(""))
    showing.show_page(game.mc, None, page=page.ref)
    relay()
    assert discord.texts == ["Page montrée · La comtesse\nUne veuve."]
    showing.take_back_page(game.mc, None, page=page.ref)
    relay()
    assert (discord.methods, discord.texts) == (["POST", "DELETE"], [])


def test_a_withdrawn_note_post_or_reveal_is_deleted(game, discord, relay):
    written = note(game, "Pour tous")
    post = card_of(posts.post(game.ysee.seat, None, text="J’ouvre.", pj=game.ysee.ref))
    prep.reveal(game.mc, None, model=Adversary, ref=game.guard.ref, revealed=True)
    relay()
    assert discord.texts[1] == "Ysée\nJ’ouvre."
    game.undo(written)
    game.do(posts.withdraw_post, post)
    prep.reveal(game.mc, None, model=Adversary, ref=game.guard.ref, revealed=False)
    relay()
    assert (discord.methods, discord.texts) == (["POST"] * 3 + ["DELETE"] * 3, [])


def test_narration_and_dice_are_chosen_apart(game, discord, relay):
    for chosen in (["rolls", "narration"], ["rolls"], ["narration"], []):
        choose(game, *chosen)
        narrate(game, game.roll(game.maelle, "negocier", 5, 5), "Je souris.")
        relay()
    told = [("Je souris." in each, "5 + 5" in each) for each in discord.texts]
    assert told == [(True, True), (False, True), (True, False)]


def test_a_choice_holds_from_then_on_and_earlier_messages_still_follow_their_card(game, discord, relay):
    sent = note(game, "Envoyée")
    relay()
    choose(game)
    unsent = game.roll(game.maelle, "negocier", 3, 3)
    choose(game, "rolls", language="en")
    game.spend(unsent, 1)
    game.undo(sent)
    game.roll(game.corvin, "negocier", 5, 5)
    relay()
    assert discord.methods == ["POST", "DELETE", "POST"]
    assert "10 · Full success" in discord.texts[0]


@pytest.mark.parametrize("titled_first", [True, False])
def test_a_summary_is_a_new_message_however_early_it_got_its_title(unlinked, discord, relay, titled_first):
    unlinked.end_session()
    steps = [
        lambda: unlinked.visitor.post("discord", {"url": URL}),
        lambda: summarise(unlinked, "La nuit du port", "title"),
    ]
    for step in reversed(steps) if titled_first else steps:
        step()
    a_minute_passes()
    relay()
    note(unlinked, "On joue")
    summarise(unlinked, "Tout a brûlé.")
    a_minute_passes()
    relay()
    assert discord.texts == ["Note\nOn joue", "Séance 1 · La nuit du port\nTout a brûlé."]


def test_a_reply_says_what_it_answers_and_keeps_its_dashes_and_sums(game, discord, relay):
    asked = card_of(mc.request(game.mc, None, pjs=[game.corvin.ref], asks=Request()))
    said = card_of(posts.reply(game.corvin.seat, None, card=asked.ref, text="- Halte ! 2*3*4"))
    posts.reply(game.mc, None, card=said.ref, text="Hein ?")
    relay()
    assert discord.texts[1:] == [
        "Corvin · en réponse à « Que fais-tu ? »\n" + r"\- Halte ! 2\*3\*4",
        "MC · en réponse à Corvin\nHein ?",
    ]


def test_a_summary_waits_for_the_end_of_its_game_session(game, discord, relay):
    summarise(game, "Tout a brûlé.")
    a_minute_passes()
    relay()
    assert discord.texts == []
    game.end_session()
    relay()
    assert discord.texts[1:] == ["Séance 1\nTout a brûlé."]


def test_a_summary_goes_once_its_writer_pauses(unlinked, discord, relay):
    game = unlinked
    game.end_session()
    game.visitor.post("discord", {"url": URL})
    relay()
    discord.requests.clear()
    summarise(game, "La nuit du port", "title")
    summarise(game, "Ils suivent [[La comtesse|une dame]]")
    note(game, "Sans attendre")
    relay()
    assert discord.texts == ["Note\nSans attendre"]
    a_minute_passes()
    relay()
    assert discord.texts[1] == "Séance 1 · La nuit du port\nIls suivent une dame"
    summarise(game, "")
    summarise(game, "", "title")
    a_minute_passes()
    relay()
    assert discord.methods == ["POST", "POST", "DELETE"]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("@everyone <@&12> <#3>", r"\@everyone \<\@&12> \<#3>"),
        ("**a** _b_ ~~c~~ ||d|| `e` \\", r"\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[ici](https://example.org) :skull:", r"\[ici\](https\://example.org) \:skull:"),
        ("# a\n  > b\n-# c\n12. d", "\\# a\n\\> b\n\\-# c\n12\\. d"),
        ("Peut-être : 1d6+1 (l’œuf).", "Peut-être : 1d6+1 (l’œuf)."),
    ],
)
def test_text_stays_text(game, discord, relay, typed, sent):
    game.do(mc.answer, game.roll(game.maelle, "negocier", 1, 1), by=game.mc, line=typed)
    relay()
    assert discord.texts[0].endswith(f"**MC**\n{sent}")


@pytest.mark.parametrize("letter", ["a", "🎲", "@", "é\n"])
def test_the_longest_texts_are_cut_to_what_discord_accepts(game, discord, relay, letter):
    PJ.objects.update(name="@" * 80)
    note(game, letter * (20_000 // len(letter)))
    card = game.roll(game.maelle, "negocier", 1, 1)
    narrate(game, card, letter * (2000 // len(letter)))
    game.do(mc.answer, card, by=game.mc, line=letter * (2000 // len(letter)))
    relay()
    assert discord.statuses == [200, 200]
    assert discord.texts[0].endswith("…\n*La suite est dans Tablée.*")
    assert units(discord.embeds[0]["description"]) > 4000
    assert "1 + 1" in discord.texts[1]


def test_a_cut_leaves_no_mark_bare():
    for room in range(6, 30):
        cut = text.fitted(text.Line("*" * 50, text.BOLD), room)
        assert re.fullmatch(r"\*\*(\\\*)*…\*\*", cut)
        assert room - 1 <= len(cut) <= room
