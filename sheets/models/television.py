"""The table's screen, for a television or a stream. It is no `Row`, so no archive holds its link."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from sheets.models.campaign import Campaign
from sheets.models.tokens import new_token

# It holds the token, which so stays out of the address bar.
TELEVISION_COOKIE = "tablee_tv"
# No digit, which a remote control hides on another keyboard, and no vowel, so that a code spells nothing.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 9
CODE_LIFE = timedelta(minutes=10)


class Television(models.Model):
    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE)
    # Stored as it is, to be shown again.
    token = models.CharField(max_length=64, unique=True, default=new_token)
    # Typed on one device, in place of the link.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, null=True)
    code_until = models.DateTimeField(default=timezone.now)
    language = models.CharField(max_length=2, default="fr")
    # The entry at which its language last changed: a page older than that starts afresh.
    language_changed = models.PositiveIntegerField(default=0)
    # The invitation that the MC asked it to show. The next one is not shown unasked.
    invitation = models.CharField(max_length=64, blank=True)
    # The pages that were shown up to this ref have given way to the scene.
    cleared = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.campaign)

    @property
    def inviting(self) -> bool:
        return self.invitation == self.campaign.invitation

    @property
    def spelled_code(self) -> str:
        """In groups of three letters, for as long as it works."""
        code = self.code if self.code and self.code_until > timezone.now() else ""
        return " ".join(code[start : start + 3] for start in range(0, len(code), 3))


def television_at(slug: str, token: str) -> Television | None:
    """A campaign's, for a device that holds its token."""
    if not token.isprintable():
        return None
    return Television.objects.select_related("campaign").filter(campaign__slug=slug, token=token).first()
