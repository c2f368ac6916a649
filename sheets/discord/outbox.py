"""The journal is the outbox: what Discord is owed is worked out from the cards, just before each request.

So edits merge by themselves, and a card that was withdrawn while it waited never leaves.
"""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from sheets.discord import wording
from sheets.discord.wording import Embed
from sheets.models import Audience, Card, CardKind, Entry, Row
from sheets.models.chapter import Chapter
from sheets.models.discord import Category, DiscordMessage, Webhook
from sheets.models.table import Table
from sheets.models.tokens import digest

MOST_WAITING = 100
# A summary saves itself as it is typed, so it goes once it has been left alone for this long.
CALM = timedelta(seconds=30)


@dataclass(frozen=True)
class Change:
    """A message to post if it is not stored yet, to delete if it has no embed, or else to edit."""

    message: DiscordMessage
    embed: Embed | None


class Outbox:
    def __init__(self, webhook: Webhook) -> None:
        self.webhook, self.table = webhook, Table(webhook.campaign)
        # The entries that the cursor may not pass yet.
        self._held_at: list[int] = []

    def next_change(self) -> Change | None:
        """With none left, the cursor moves."""
        last_entry = self.table.campaign.last_entry
        if self.webhook.cursor == last_entry:
            return None
        change = next(filter(None, self._changes()), None)
        if change is None and (cursor := min([last_entry, *self._held_at])) != self.webhook.cursor:
            self.webhook.update(cursor=cursor)
        return change

    def bound(self) -> None:
        """Give up the oldest of the new cards, past `MOST_WAITING`."""
        cards = list(self._new().order_by("-ref").values_list("ref", "number"))
        if len(cards) <= MOST_WAITING:
            return
        waiting = 0
        for ref, number in cards:
            waiting += self._of_card(ref) is not None
            if waiting > MOST_WAITING:
                self.webhook.update(since=number, gap=True)
                return

    def has_old_changes(self) -> bool:
        return any(self._old_changes())

    def _old_changes(self) -> Iterator[Change | None]:
        """Withdrawals first, then edits."""
        outdated = self._changed().filter(Exists(self._message().filter(version__lt=OuterRef("version"))))
        withdrawn = ~Q(audience=Audience.TABLE) | Q(undone=True)
        for cards in (outdated.filter(withdrawn), outdated.exclude(withdrawn)):
            yield from map(self._of_card, cards.order_by("ref").values_list("ref", flat=True))

    def _changes(self) -> Iterator[Change | None]:
        yield from self._old_changes()
        yield from map(self._of_card, self._new().order_by("ref").values_list("ref", flat=True))
        recent = Entry.objects.filter(campaign=self.table.campaign, created_at__gt=timezone.now() - CALM)
        ended = self._changed().filter(kind=CardKind.SESSION_END).values("session")
        chapters = self.table.query(Chapter).filter(Q(version__gt=self.webhook.cursor) | Q(session__in=ended))
        for chapter in chapters.order_by("session"):
            if recent.filter(number=chapter.version).exists():
                self._held_at.append(chapter.version - 1)
            else:
                yield self._of_chapter(chapter)

    def _changed(self) -> QuerySet[Card]:
        return self.table.query(Card).filter(version__gt=self.webhook.cursor, kind__in=wording.CATEGORIES)

    def _message(self) -> QuerySet[DiscordMessage]:
        return self.webhook.messages.filter(ref=OuterRef("ref"))

    def _new(self) -> QuerySet[Card]:
        public = self._changed().filter(number__gt=self.webhook.since, audience=Audience.TABLE)
        return public.exclude(Exists(self._message()))

    def _of_card(self, ref: int) -> Change | None:
        card = self.table.adopt(self.table.query(Card).get(ref=ref))
        message = self._message_of(card)
        chosen = self._chosen(card.number, message)
        goes = wording.goes_out(card, chosen)
        return _change(message, card, wording.embed_of(self.table, card, chosen) if goes else None)

    def _of_chapter(self, chapter: Chapter) -> Change | None:
        """A title waits for its summary, which would otherwise come as an edit, far up the channel."""
        message = self._message_of(chapter)
        wanted = Category.RECAPS in self._chosen(chapter.version, message) and chapter.summary
        is_over = chapter.session < self.table.campaign.session
        is_due = message.pk or (is_over and chapter.version > self.webhook.since)
        return _change(message, chapter, wording.summary(chapter) if wanted and is_due else None)

    def _message_of(self, row: Row) -> DiscordMessage:
        sent = self.webhook.messages.filter(ref=row.ref).first()
        return sent or DiscordMessage(campaign=self.table.campaign, webhook=self.webhook, ref=row.ref)

    def _chosen(self, entry: int, message: DiscordMessage) -> Collection[str]:
        """A new message takes the categories that were chosen before its entry, and keeps them."""
        if message.pk is None:
            message.categories = [each for each, since in self.webhook.categories.items() if entry > since]
        return set(message.categories)


def _change(message: DiscordMessage, row: Row, embed: Embed | None) -> Change | None:
    before = message.digest
    message.version, message.digest = row.version, digest(json.dumps(embed))
    if message.pk is None:
        return Change(message, embed) if embed else None
    if message.remote_id and message.digest != before:
        return Change(message, embed)
    message.save(update_fields=["version"])
    return None
