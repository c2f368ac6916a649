"""What to send to the sockets of one campaign. It reads the database, so it never runs in the event loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.utils import translation

from sheets.models import Campaign, queries, sql
from sheets.models.table import Table
from sheets.models.television import television_at
from sheets.models.topics import Topic
from sheets.screens.screen import Screen
from sheets.screens.television import NO_SEAT, TelevisionScreen


@dataclass(eq=False)
class Watcher:
    """One open screen, and the last entry that it was told of.

    The table's screen has `NO_SEAT`, and its token in place of a device.
    """

    campaign: int
    seat: int
    device: str
    screen: str
    language: str
    since: int
    history: str = ""
    greeted: bool = False


def last_entries(campaigns: Sequence[int]) -> dict[int, int]:
    return dict(Campaign.objects.filter(pk__in=campaigns).values_list("pk", "last_entry"))


def news_for(campaign_id: int, watchers: Sequence[Watcher]) -> list[str | None]:
    """For each watcher: its update, "" if nothing concerns it, or None if it has lost its seat."""
    campaign = next(iter(sql.matching(Campaign, id=campaign_id)), None)
    if campaign is None:
        return [None] * len(watchers)
    table = Table(campaign)
    signed_in = queries.signed_in_devices(campaign)

    def update(watcher: Watcher) -> str | None:
        if watcher.seat != NO_SEAT:
            return update_for(table, watcher) if (watcher.seat, watcher.device) in signed_in else None
        television = television_at(campaign.slug, watcher.device)
        return _drawn(watcher, lambda: TelevisionScreen(table, television)) if television else None

    news = [update(watcher) for watcher in watchers]
    for watcher in watchers:
        watcher.greeted = True
        watcher.since, watcher.history = campaign.position
    return news


def missed_only_the_last(table: Table, watcher: Watcher) -> bool:
    """Whether the write that left this table is all that the watcher needs, with no check of its device."""
    if watcher.seat == NO_SEAT:
        # It reads what no write has read, and a player's tap must not wait for that.
        return False
    entry, history = table.campaign.position
    unchanged = table.version([Topic.SEATS]) < entry
    return watcher.greeted and unchanged and (watcher.since, watcher.history) == (entry - 1, history)


def update_for(table: Table, watcher: Watcher) -> str:
    return _drawn(watcher, lambda: Screen(table, table.seats[watcher.seat], watcher.screen))


def _drawn(watcher: Watcher, screen_of: Callable[[], Screen]) -> str:
    with translation.override(watcher.language):
        screen = screen_of()
        news = screen.news(watcher.since, watcher.history)
    return screen.wrap(news) if news or not watcher.greeted else ""
