"""Linking a campaign to Discord. Nothing here calls Discord: `sheets.discord.relay` does, later."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from sheets.actions.journal import mc_action
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import Audience
from sheets.models.chapter import Chapter
from sheets.models.discord import Address, Category, DiscordMessage, Webhook
from sheets.models.facts import Event
from sheets.models.topics import Topic


def _webhook(write: Write) -> Webhook | None:
    return Webhook.objects.filter(campaign=write.campaign).first()


def _running(write: Write) -> Webhook:
    webhook = _webhook(write)
    if not (webhook and webhook.running):
        raise Refusal(_("Aucun salon n’est relié. Colle d’abord l’adresse d’un webhook."))
    return webhook


def _keep_back_summaries(write: Write, webhook: Webhook) -> None:
    """Those that are already written. Unlike a card, a chapter does not say which entry made it."""
    known = {"campaign": write.campaign, "webhook": webhook}
    refs = write.query(Chapter).exclude(summary="").values_list("ref", flat=True)
    DiscordMessage.objects.bulk_create(
        [DiscordMessage(ref=ref, **known) for ref in refs], ignore_conflicts=True
    )


@mc_action
def set_webhook(write: Write, *, address: Address, language: str) -> None:
    """The same webhook again keeps its messages. Another one keeps only the MC's choices."""
    old, now = _webhook(write), write.campaign.last_entry
    write.touch(Topic.DISCORD)
    if old and (old.hook, old.thread) == (address.hook, address.thread):
        since = old.since if old.running else now
        old.update(token=address.token, state=Webhook.State.UNCHECKED, since=since, failures=0, trial="")
        return
    if old:
        old.delete()
    webhook = Webhook.objects.create(
        campaign=write.campaign,
        **address._asdict(),
        language=old.language if old else language,
        categories=dict.fromkeys(old.categories if old else Category.values, now),
        since=now,
        cursor=now,
    )
    _keep_back_summaries(write, webhook)


@mc_action
def choose_for_discord(write: Write, *, categories: Collection[str], language: str) -> None:
    webhook, now = _running(write), write.campaign.last_entry
    if Category.RECAPS not in webhook.categories:
        _keep_back_summaries(write, webhook)
    chosen = {each: webhook.categories.get(each, now) for each in categories}
    webhook.update(categories=chosen, language=language)
    write.touch(Topic.DISCORD)


@mc_action
def ask_for_trial(write: Write) -> None:
    _running(write).update(trial=Webhook.Trial.ASKED)
    write.touch(Topic.DISCORD)


@mc_action
def remove_webhook(write: Write) -> None:
    write.vital = True
    if webhook := _webhook(write):
        webhook.delete()
        write.touch(Topic.DISCORD)


@mc_action
def stop_webhook(write: Write, *, address: Address, reason: Webhook.State) -> None:
    """The relay's, in an MC's name. It does nothing if another address was pasted meanwhile."""
    write.anonymous = write.vital = True
    webhook = _webhook(write)
    if webhook and webhook.address == address:
        webhook.update(state=reason, token="", trial="", gap=False)
        write.new_card(Event("discord"), audience=Audience.MC)
