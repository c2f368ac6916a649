"""What to send to the sockets of one campaign. This side talks to the database, so it runs in a thread."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import translation

from sheets.models import Campaign, Seat, SignIn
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
    greeted: bool = False


def find_seat(slug: str, device: str) -> Seat | None:
    return Seat.objects.filter(slug=slug, removed=False, sign_ins__device=device).first()


def news_for(campaign_id: int, watchers: Sequence[Watcher]) -> list[str | None]:
    """For each watcher: its update, "" if nothing concerns it, or None if it has lost its seat."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None:
        return [None] * len(watchers)
    table = Table(campaign)
    signed_in = set(SignIn.objects.filter(seat__campaign=campaign).values_list("seat", "device"))
    return [_news(table, each) if (each.seat, each.device) in signed_in else None for each in watchers]


def _news(table: Table, watcher: Watcher) -> str | None:
    seat = table.seats.get(watcher.seat)
    if seat is None or seat.removed:
        return None
    screen = Screen(table, seat, watcher.screen)
    with translation.override(watcher.language):
        news = screen.news(watcher.since)
    first, watcher.greeted = not watcher.greeted, True
    watcher.since = table.campaign.last_entry
    return screen.wrap(news) if news or first else ""
