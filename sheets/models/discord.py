"""A campaign's link to a Discord channel. Neither model is a `Row`, so no archive holds the address."""

from typing import NamedTuple

from django.db import models
from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from sheets import limits
from sheets.models.campaign import Campaign


class Address(NamedTuple):
    """All that is kept of a pasted address. The origin is always the host's setting."""

    hook: str
    token: str
    thread: str = ""


class Category(models.TextChoices):
    ROLLS = "rolls", _("Les jets")
    NARRATION = "narration", _("Le récit")
    SHOWN = "shown", _("Ce qui est montré")
    RECAPS = "recaps", _("Les résumés")


class Webhook(models.Model):
    class State(models.TextChoices):
        UNCHECKED = "unchecked"
        ON = "on"
        # The reasons to stop.
        GONE = "gone"
        FORUM = "forum"
        REFUSED = "refused"

    class Trial(models.TextChoices):
        ASKED = "asked"
        SENT = "sent"
        FAILED = "failed"

    RUNNING = (State.UNCHECKED, State.ON)

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE)
    hook = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)
    # What Discord calls it.
    name = models.CharField(max_length=limits.NAME, blank=True)
    language = models.CharField(max_length=2, default="fr")
    # For each `Category` that goes out, the last entry before it was chosen.
    categories = models.JSONField(default=dict)

    state = models.CharField(max_length=9, choices=State, default=State.UNCHECKED)
    trial = models.CharField(max_length=6, choices=Trial, blank=True)
    # What this entry or an earlier one made gets no new message.
    since = models.PositiveIntegerField(default=0)
    # The channel is up to date with this entry.
    cursor = models.PositiveIntegerField(default=0)
    # Cards were left out, and the channel is still to be told.
    gap = models.BooleanField(default=False)
    failures = models.PositiveIntegerField(default=0)
    retry_at = models.DateTimeField(default=timezone.now)

    @property
    def address(self) -> Address:
        return Address(self.hook, self.token, self.thread)

    @property
    def running(self) -> bool:
        return self.state in self.RUNNING

    def update(self, **values: object) -> None:
        """Only these columns: the MC and the relay each write their own. It may have been removed."""
        Webhook.objects.filter(pk=self.pk).update(**values)
        vars(self).update(values)


class DiscordMessage(models.Model):
    """What became of one card or chapter in the channel."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE)
    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="messages", db_index=False)
    # Its own, and the version of it that was last looked at.
    ref = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    # Those that were chosen when it went out. Its edits keep to them, whatever is chosen later.
    categories = models.JSONField(default=list)
    # Empty if Discord refused it or someone deleted it there. It is then left alone.
    remote_id = models.CharField(max_length=20, blank=True)
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["webhook", "ref"], name="discord_message_ref")]


def drop_backlogs(database: str = "default") -> None:
    """Post nothing that is waiting now. The messages that exist are still edited and deleted."""
    last_entry = Campaign.objects.filter(pk=OuterRef("campaign")).values("last_entry")
    Webhook.objects.using(database).update(since=Subquery(last_entry), gap=False, trial="")
