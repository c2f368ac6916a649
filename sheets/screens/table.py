from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from rules.house import HouseRules
from rules.moves import Move
from sheets.models import PJ, Adversary, Archetype, Boon, Campaign, CampaignMove, Card, Item, Seat, SignIn
from sheets.models.fetching import attach, fetch, first
from sheets.models.library import campaign_moves, playable
from sheets.models.wording import ranks


def standing_seat(**filters: object) -> Seat | None:
    """A seat that has not been removed, with its campaign."""
    seat = first(Seat, removed=False, **filters)
    campaign = first(Campaign, pk=seat.campaign_id) if seat else None
    if seat is None or campaign is None:
        return None
    seat.campaign = campaign
    return seat


def signed_in_seat(slug: str, device: str) -> Seat | None:
    seat = standing_seat(slug=slug)
    return seat if seat and first(SignIn, seat=seat, device=device) else None


class Table:
    """A campaign as it stands. Each kind of row is read at most once, however many screens are drawn."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._changed: dict[tuple[int, int], list[Card]] = {}

    def version(self, *topics: str) -> int:
        touched: dict[str, int] = self.campaign.touched
        return max(touched.get(topic, 0) for topic in topics)

    @cached_property
    def house(self) -> HouseRules:
        return self.campaign.house

    @cached_property
    def seats(self) -> dict[int, Seat]:
        return {seat.pk: seat for seat in fetch(Seat, campaign=self.campaign)}

    @cached_property
    def pjs(self) -> dict[int, PJ]:
        pjs = {pj.pk: pj for pj in fetch(PJ, campaign=self.campaign)}
        for pj in pjs.values():
            pj.campaign = self.campaign
        return pjs

    @cached_property
    def party(self) -> list[PJ]:
        """The PJs that everyone knows of, the living first."""
        return sorted(
            (pj for pj in self.pjs.values() if pj.present and not pj.in_reserve), key=lambda pj: pj.dead
        )

    @property
    def living(self) -> list[PJ]:
        return [pj for pj in self.party if not pj.dead]

    @property
    def reserve(self) -> list[PJ]:
        return [pj for pj in self.pjs.values() if pj.present and pj.in_reserve]

    def pj(self, ref: int) -> PJ | None:
        return next((pj for pj in self.pjs.values() if pj.ref == ref and pj.present), None)

    def played_by(self, seat: Seat) -> list[PJ]:
        return [pj for pj in self.party if seat.plays(pj)]

    def player_of(self, pj: PJ) -> Seat | None:
        return self.seats.get(pj.lent_to_id or pj.seat_id or 0)

    @cached_property
    def items(self) -> dict[int, list[Item]]:
        items = defaultdict(list)
        for item in fetch(Item, campaign=self.campaign, present=1):
            items[item.pj_id].append(item)
        return items

    @cached_property
    def boons(self) -> dict[int, list[Boon]]:
        boons = defaultdict(list)
        waiting = attach(fetch(Boon, pj__in=self.pjs, left__gt=0), "granted_by")
        attach([boon.granted_by for boon in waiting], "revision")
        alike = [(boon.pj_id, boon.kind, boon.value, boon.name) for boon in waiting]
        for boon, rank in zip(waiting, ranks(alike), strict=True):
            boon.rank = rank
            boons[boon.pj_id].append(boon)
        return boons

    @cached_property
    def adversaries(self) -> list[Adversary]:
        return fetch(Adversary, campaign=self.campaign, present=1)

    @cached_property
    def archetypes(self) -> list[Archetype]:
        return fetch(Archetype, campaign=self.campaign)

    @cached_property
    def _own_moves(self) -> list[CampaignMove]:
        return campaign_moves(self.campaign)

    def moves(self, pj: PJ | None) -> list[Move]:
        return playable(self._own_moves, pj)

    @property
    def cards(self) -> QuerySet[Card]:
        """Every card, whoever may see it."""
        return Card.objects.filter(campaign=self.campaign).select_related("revision")

    def furnish(self, cards: Iterable[Card]) -> list[Card]:
        """Give cards the PJs and seats that are already loaded."""
        cards = list(cards)
        for card in cards:
            if card.pj_id in self.pjs:
                card.pj = self.pjs[card.pj_id]
            for field in ("seat", "recipient", "undone_by"):
                if (pk := getattr(card, f"{field}_id")) and pk in self.seats:
                    setattr(card, field, self.seats[pk])
        return cards

    @cached_property
    def pending(self) -> list[Card]:
        """The latest cards with something left to do, newest first."""
        return self._fetch_cards(pending=True, order="-ref", limit=60)

    def changed_since(self, entry: int, most: int) -> list[Card]:
        if (entry, most) not in self._changed:
            # A card changed while we read waits for the next update: its PJ may be loaded as it was before.
            self._changed[entry, most] = self._fetch_cards(
                version__gt=entry, version__lte=self.campaign.last_entry, order="version", limit=most
            )
        return self._changed[entry, most]

    def _fetch_cards(self, **filters: Any) -> list[Card]:
        return self.furnish(attach(fetch(Card, campaign=self.campaign, **filters), "revision"))
