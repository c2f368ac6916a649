"""What to send to the sockets of one campaign. It reads the database, so it never runs in the event loop."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import translation

from sheets.models import Campaign, SignIn
from sheets.models.table import Table
from sheets.models.topics import Topic
from sheets.screens.screen import Screen


@dataclass(eq=False)
class Watcher:
    """One open screen, and the last entry that it was told of."""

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
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        return [None] * len(watchers)
    table = Table(campaign)
    sign_ins = SignIn.objects.filter(seat__in={watcher.seat for watcher in watchers}, seat__removed=False)
    signed_in = set(sign_ins.values_list("seat", "device"))
    news = [update_for(table, each) if (each.seat, each.device) in signed_in else None for each in watchers]
    for watcher in watchers:
        watcher.greeted = True
        watcher.since, watcher.history = campaign.position
    return news


def missed_only_the_last(table: Table, watcher: Watcher) -> bool:
    """Whether the write that left this table is all that the watcher needs, with no check of its device."""
    entry, history = table.campaign.position
    unchanged = table.version([Topic.SEATS]) < entry
    return watcher.greeted and unchanged and (watcher.since, watcher.history) == (entry - 1, history)


def update_for(table: Table, watcher: Watcher) -> str:
    with translation.override(watcher.language):
        screen = Screen(table, table.seats[watcher.seat], watcher.screen)
        news = screen.news(watcher.since, watcher.history)
    return screen.wrap(news) if news or not watcher.greeted else ""
