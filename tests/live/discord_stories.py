"""Linking a channel, until its webhook is deleted."""

from sheets.actions.discord import stop_webhook
from sheets.models.discord import Address, Webhook
from tests.discord.stand_in import HOOK, TOKEN, URL
from tests.live.stories import story, submit


@story
def a_discord_channel(game):
    yield submit(game.mc(), "discord", url=URL)
    yield submit(game.mc(), "discord-choices", categories=["rolls"], language="en")
    yield submit(game.mc(), "discord-trial")
    # The relay's own write, which no request makes. The next step checks the screens.
    stopped = stop_webhook(game.mc(), None, address=Address(HOOK, TOKEN), reason=Webhook.State.GONE)
    game.played.add(stopped.action)
    yield submit(game.mc(), "discord-remove")
