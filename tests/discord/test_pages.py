"""The MC's page and the host's switch."""

import pytest
from django.conf import settings as test_settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.archive.export import export_campaign
from sheets.discord.client import Client, Outcome
from sheets.hosting import host_key
from sheets.models import Webhook
from sheets.models.discord import Address
from tests.archive.files import written
from tests.discord.stand_in import HOOK, OTHER_HOOK, TOKEN, URL
from tests.hosting.machines import Machine
from tests.visitor import Visitor, text_of


def page(game):
    return text_of(game.visitor.get("discord"))


def test_without_a_stand_in_a_test_has_nowhere_to_send(tmp_path):
    assert test_settings.DISCORD_URL == ""
    assert Machine(tmp_path).env["TABLEE_DISCORD"] == "off"
    client = Client()
    answer = client.check(Address(HOOK, TOKEN))
    client.close()
    assert (answer.outcome, answer.cause) == (Outcome.DOWN, "UnsupportedProtocol")


def test_pasting_and_a_trial_wait_for_nothing_and_the_page_then_says_what_happened(unlinked, discord, relay):
    unlinked.visitor.post("discord", {"url": URL})
    for _ in range(2):
        unlinked.visitor.post("discord-trial")
    assert discord.requests == []
    assert "Vérification" in page(unlinked)
    relay()
    assert discord.texts == ["Les Brumes du port\nCeci est un essai de Tablée. La partie s’affichera ici."]
    assert "signés « Le Héraut »" in page(unlinked)
    assert "Discord a reçu l’essai" in page(unlinked)


def test_a_wrong_token_is_found_out_before_anything_is_played(unlinked, discord, relay):
    unlinked.visitor.post("discord", {"url": URL[:-5]})
    relay()
    assert "son adresse est incomplète" in page(unlinked)


def test_the_address_is_in_no_page_and_no_export(game, relay):
    game.roll(game.maelle, "negocier", 3, 3)
    relay()
    refused = game.visitor.post("discord", {"url": f"{URL}?thread_id=ici"})
    assert refused.status_code == 422
    pages = [game.visitor.get(path).content for path in ("", "discord", "history", "data")]
    for content in (*pages, refused.content, written(export_campaign, game.mc)):
        assert TOKEN.encode() not in content
        assert HOOK.encode() not in content


@pytest.mark.parametrize("url", ["", "https://example.org/api/webhooks/1/a", "a" * 5000, "\0"])
def test_a_refused_address_leaves_the_webhook_as_it_was(game, url):
    assert game.visitor.post("discord", {"url": url}).status_code == 422
    assert Webhook.objects.get().address == (HOOK, TOKEN, "")


def test_the_same_address_again_keeps_its_messages_and_another_starts_afresh(game, discord, relay):
    card = game.roll(game.maelle, "negocier", 2, 2)
    relay()
    for destin, url in enumerate([URL, URL.replace(HOOK, OTHER_HOOK)], 1):
        game.visitor.post("discord", {"url": url})
        game.spend(card, destin)
        relay()
    assert discord.methods == ["POST", "GET", "PATCH", "GET"]


def test_a_forgotten_channel_gets_nothing_more(game, discord, relay):
    game.roll(game.maelle, "negocier", 2, 2)
    game.visitor.post("discord-remove")
    relay()
    assert (discord.requests, Webhook.objects.count()) == ([], 0)
    assert "Aucun salon" in text_of(game.visitor.post("discord-trial"))


def test_a_roll_makes_no_more_queries_with_a_webhook(unlinked):
    player = Visitor(unlinked.maelle.seat)

    def queries():
        """Of a third roll, once the caches are warm."""
        for _ in range(3):
            with CaptureQueriesContext(connection) as captured:
                player.tap(f"pj-{unlinked.maelle.ref}-roll", move="negocier", **{"face-1": 5, "face-2": 5})
        return len(captured)

    before = queries()
    unlinked.visitor.post("discord", {"url": URL})
    assert queries() == before


def test_the_host_turns_it_off_and_what_is_played_meanwhile_never_goes(game, discord, relay, client):
    client.get(f"/host/enter/{host_key.secret()}")
    assert "1 campagne le fait" in text_of(client.get("/host/"))
    client.post("/host/discord/off")
    game.roll(game.maelle, "negocier", 2, 2)
    relay()
    assert "L’hôte a désactivé" in text_of(game.visitor.post("discord-trial"))
    client.post("/host/discord/on")
    game.roll(game.corvin, "negocier", 2, 2)
    relay()
    assert [text.split()[0] for text in discord.texts] == ["Corvin"]


def test_the_setting_turns_it_off(unlinked, settings):
    settings.DISCORD = False
    assert unlinked.visitor.post("discord", {"url": URL}).status_code == 422
    assert not Webhook.objects.exists()
