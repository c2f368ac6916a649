from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from sheets import limits
from sheets.models.campaign import Campaign
from sheets.models.seat import Seat

LIFETIME = timedelta(minutes=10)


class Claim(models.Model):
    """A device's request to get back into a player's seat. It is no `Row`, so no archive holds it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        GRANTED = "granted"
        REFUSED = "refused"
        # Withdrawn, or overtaken by a change to its seat or its invitation.
        ENDED = "ended"

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="claims")
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, related_name="claims")
    # The hashes of the browser's cookie, and of the invitation that it came by.
    device = models.CharField(max_length=64, db_index=True)
    invitation = models.CharField(max_length=64)
    label = models.CharField(max_length=limits.NAME, blank=True)
    # For people to compare. Knowing it grants nothing.
    code = models.CharField(max_length=4)
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def expires_at(self) -> datetime:
        return self.created_at + LIFETIME

    @property
    def waits(self) -> bool:
        return self.state == self.State.WAITING and timezone.now() < self.expires_at


def recent_claims(campaign: Campaign) -> models.QuerySet[Claim]:
    """Those that are young enough to be waiting still, oldest first."""
    return campaign.claims.filter(created_at__gt=timezone.now() - LIFETIME).order_by("pk")
