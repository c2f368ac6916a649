"""When Discord is slow, strict, down or gone."""

import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from sheets.actions import mc
from sheets.actions.campaigns import delete_campaign
from sheets.discord import client, outbox
from sheets.discord.lock import RelayLock
from sheets.hosting.logs import WithoutTokens
from sheets.models import Audience, DiscordMessage, Webhook
from tests.actions.game import Game, card_of
from tests.discord.stand_in import HOOK, LOST, OTHER_HOOK, TOKEN, URL
from tests.hosting.machines import eventually
from tests.visitor import Visitor, text_of


def notes(game, *words):
    return [card_of(mc.note(game.mc, None, text=each, audience=Audience.TABLE)) for each in words]


def said(discord):
    return [text.removeprefix("Note\n") for text in discord.texts]


def wait_of(game):
    return Webhook.objects.get(campaign=game.campaign).retry_at - timezone.now()


def second_table(relay):
    other = Game()
    Visitor(other.mc).post("discord", {"url": URL.replace(HOOK, OTHER_HOOK)})
    relay()
    return other


def test_an_exhausted_allowance_is_waited_out_without_a_429(game, discord, relay):
    other = second_table(relay)
    discord.rate, discord.windows = (2, 600), {}
    notes(game, "un", "deux", "trois")
    notes(other, "ailleurs")
    relay()
    assert said(discord) == ["un", "ailleurs", "deux"]
    assert 429 not in discord.statuses
    assert timedelta(seconds=500) < wait_of(game) <= timedelta(seconds=600)


@pytest.mark.parametrize(
    ("body", "headers", "holds_all"),
    [
        ({"retry_after": 300.5, "global": False}, {}, False),
        ({"retry_after": 300.5, "global": True}, {}, True),
        (None, {"Retry-After": 300}, True),
    ],
)
def test_a_429_is_obeyed_and_loses_nothing(game, discord, relay, body, headers, holds_all):
    other = second_table(relay)
    discord.faults.append((429, body, headers))
    notes(game, "un", "deux")
    relay()
    assert said(discord) == []
    assert timedelta(seconds=200) < wait_of(game) < timedelta(seconds=301)
    assert (wait_of(other) > timedelta(0)) == holds_all
    relay(later=True)
    assert said(discord) == ["un", "deux"]


def test_after_an_outage_order_is_kept_edits_are_merged_and_what_was_withdrawn_never_left(
    game, discord, relay
):
    discord.down = True
    card = game.roll(game.maelle, "negocier", 2, 2)
    _, withdrawn, _ = notes(game, "un", "oups", "deux")
    for _ in range(8):
        relay(later=True)
    assert timedelta(seconds=15) < wait_of(game) <= timedelta(seconds=30)
    assert "Discord ne répond pas" in text_of(game.visitor.get("discord"))
    game.spend(card, 1)
    game.spend(card, 3)
    game.undo(withdrawn)
    discord.down = False
    discord.requests.clear()
    relay(later=True)
    assert discord.methods == ["POST"] * 3
    assert "3 Destin" in said(discord)[0]
    assert said(discord)[1:] == ["un", "deux"]
    assert "Discord ne répond pas" not in text_of(game.visitor.get("discord"))


def test_a_long_backlog_keeps_its_newest_cards_and_every_withdrawal(game, discord, relay, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    [early] = notes(game, "retirée")
    relay()
    game.undo(early)
    notes(game, *"abcdef")
    game.change(game.maelle, "pv", -1)
    relay()
    assert discord.methods[:2] == ["POST", "DELETE"]
    assert said(discord)[0].startswith("Des cartes manquent")
    assert said(discord)[1:] == ["d", "e", "f"]


def test_a_lost_answer_doubles_its_message_and_loses_none(game, discord, relay):
    discord.faults.append(LOST)
    notes(game, "un", "deux")
    relay()
    relay(later=True)
    assert said(discord) == ["un", "un", "deux"]


def test_nothing_is_sent_while_it_could_not_be_noted(game, discord, relay, monkeypatch):
    def full_disk(*arguments, **values):
        raise OperationalError("database or disk is full")

    notes(game, "un")
    monkeypatch.setattr(Webhook, "update", full_disk)
    with pytest.raises(OperationalError):
        relay()
    assert discord.requests == []


def test_a_request_that_hangs_is_given_up(game, discord, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    discord.answering.clear()
    http = client.Client()
    answer = http.check(Webhook.objects.get().address)
    http.close()
    assert answer.outcome is client.Outcome.DOWN


def test_a_redirect_is_not_followed(game, discord, relay):
    discord.faults.append((307, None, {"Location": f"{discord.url}/elsewhere"}))
    notes(game, "un")
    relay()
    relay(later=True)
    assert {request.path for request in discord.requests} == {f"/api/webhooks/{HOOK}/{TOKEN}"}
    assert said(discord) == ["un"]


def test_a_rejected_message_holds_up_no_other(game, discord, relay):
    discord.faults.append((400, {"code": 200000}, {}))
    notes(game, "un", "deux")
    relay()
    assert said(discord) == ["deux"]


def test_a_message_that_was_deleted_in_discord_stays_deleted(game, discord, relay):
    card = game.roll(game.maelle, "negocier", 2, 2)
    relay()
    discord.messages.clear()
    for destin in (1, 2):
        game.spend(card, destin)
        relay()
    notes(game, "ensuite")
    relay()
    assert (discord.statuses, said(discord)) == ([200, 404, 200], ["ensuite"])


@pytest.mark.parametrize(
    ("status", "code", "why"),
    [(404, 10015, "supprimé"), (401, 50027, "supprimé"), (403, 50013, "refuse"), (400, 220001, "forum")],
)
def test_a_dead_webhook_stops_the_relay_and_tells_the_mc_alone(game, discord, relay, status, code, why):
    discord.faults.append((status, {"code": code}, {}))
    for words in ("un", "deux"):
        notes(game, words)
        relay(later=True)
    assert discord.statuses == [status]
    assert "Discord n’accepte plus" in text_of(game.visitor.get())
    assert "Discord" not in text_of(Visitor(game.maelle.seat).get())
    assert why in text_of(game.visitor.get("discord"))

    game.visitor.post("discord", {"url": URL})
    notes(game, "trois")
    relay(later=True)
    assert said(discord) == ["trois"]


def test_a_thread_is_named_on_every_message(game, discord, relay):
    discord.forum = True
    game.visitor.post("discord", {"url": f"{URL}?thread_id=42"})
    card, [note] = game.roll(game.maelle, "negocier", 2, 2), notes(game, "un")
    relay()
    game.spend(card, 1)
    game.undo(note)
    relay()
    assert discord.methods == ["GET", "POST", "POST", "DELETE", "PATCH"]
    assert {request.query["thread_id"] for request in discord.requests[1:]} == {"42"}


def test_a_deleted_campaign_takes_its_webhook_along(game, relay):
    notes(game, "un")
    relay()
    delete_campaign(game.mc)
    assert not (Webhook.objects.exists() or DiscordMessage.objects.exists())


def test_no_log_holds_the_token(game, discord, relay, caplog):
    caplog.set_level(logging.DEBUG)
    discord.faults.extend([LOST, (500, None, {}), (400, {}, {}), (404, {"code": 10015}, {})])
    notes(game, "un", "deux")
    for _ in range(3):
        relay(later=True)
    assert "Discord is out of reach" in caplog.text
    assert TOKEN not in caplog.text
    assert WithoutTokens().format(logging.makeLogRecord({"msg": URL})).endswith(f"/{HOOK}/[token]")


def test_the_lock_has_one_holder(transactional_db, discord):
    def elsewhere():
        lock = RelayLock()
        held = lock.acquire()
        lock.release()
        return held

    mine = RelayLock()
    with ThreadPoolExecutor(1) as thread:
        assert mine.acquire() and mine.acquire()
        assert not thread.submit(elsewhere).result()
        mine.release()
        assert eventually(lambda: thread.submit(elsewhere).result())
