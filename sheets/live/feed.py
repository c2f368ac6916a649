"""What to send to the sockets of one campaign. This side talks to the database, so it runs in a thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import translation

from sheets.models import Campaign, SignIn
from sheets.models.fetching import fetch, first
from sheets.screens.screen import Screen
from sheets.screens.table import Table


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
    campaign = first(Campaign, pk=campaign_id)
    if campaign is None:
        return [None] * len(watchers)
    table = Table(campaign)
    signed_in = {(each.seat_id, each.device) for each in fetch(SignIn, seat__in={w.seat for w in watchers})}
    return [_news(table, each) if (each.seat, each.device) in signed_in else None for each in watchers]


def _news(table: Table, watcher: Watcher) -> str | None:
    seat = table.seats.get(watcher.seat)
    if seat is None or seat.removed:
        return None
    screen = Screen(table, seat, watcher.screen)
    with translation.override(watcher.language):
        news = screen.news(watcher.since, watcher.history)
    greeted, watcher.greeted = watcher.greeted, True
    watcher.since, watcher.history = table.campaign.position
    return screen.wrap(news) if news or not greeted else ""
