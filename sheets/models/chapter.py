"""The Chronique: what the table itself writes of each game session."""

from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from rules.text import fold
from sheets import limits
from sheets.models.campaign import Campaign, Row
from sheets.models.carnet import source_for
from sheets.models.mentions import without_mentions
from sheets.models.seat import Seat
from sheets.models.topics import Topic


class Chapter(Row):
    """A game session's title and summary, which the whole table reads. It is stored once it is written."""

    # Past the campaign's own if a Fin de session was undone: the chapter then waits for its game session.
    session = models.PositiveIntegerField(default=1)
    title = models.CharField(max_length=limits.NAME, blank=True)
    summary = models.TextField(max_length=limits.PROSE, blank=True)
    mentions = models.JSONField(default=dict)
    # The player who may write it, beside the MC.
    scribe = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")
    search = models.TextField(blank=True)

    topic = Topic.CHRONIQUE
    section = "chapters"
    unexported = ("search",)
    limit = 2_000

    def derived(self) -> dict[str, Any]:
        return {"search": fold(f"{self.title} {self.plain_summary}".strip())}

    @property
    def size(self) -> int:
        """See `limits.BYTES`."""
        return len(f"{self.title}{self.summary}{self.mentions or ''}".encode())

    @property
    def is_written(self) -> bool:
        return bool(self.title or self.summary)

    @property
    def heading(self) -> str:
        number = _("Séance %(number)d") % {"number": self.session}
        return f"{number} · {self.title}" if self.title else number

    @property
    def plain_summary(self) -> str:
        """Still Markdown, with words in place of its mentions."""
        return without_mentions(self.summary)

    def source_for(self, seat: Seat) -> str:
        return source_for(seat, self.summary, self.mentions)

    def writable_by(self, seat: Seat) -> bool:
        return seat.is_mc or self.scribe_id == seat.pk


def chapter_of(campaign: Campaign, session: int) -> Chapter:
    """A blank one, which is not stored, if nothing is written yet."""
    return Chapter.objects.filter(campaign=campaign, session=session).first() or Chapter(session=session)


def has_recap(campaign: Campaign, session: int) -> bool:
    """Whether this game session has begun, or was written about before a Fin de session was undone."""
    if not 1 <= session <= Campaign.counters["session"].most:
        return False
    return session <= campaign.session or chapter_of(campaign, session).is_written
