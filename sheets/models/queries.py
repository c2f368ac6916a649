"""The reads of every tap, written out: the ORM takes longer to build each than the database to answer it."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection

from sheets.models import sql
from sheets.models.campaign import Campaign
from sheets.models.card import Card
from sheets.models.facts import CardKind
from sheets.models.library import MoveRevision
from sheets.models.pj import PJ, Boon
from sheets.models.seat import Seat

MOST_IN_PLAY = 200


def signed_in_seat(slug: str, device: str) -> Seat | None:
    """A seat where this device sits, with its campaign."""
    query = f"""
        SELECT {sql.columns(Seat)}, {sql.columns(Campaign)} FROM sheets_seat
        JOIN sheets_signin sign_in ON sign_in.seat_id = sheets_seat.id AND sign_in.device = %s
        JOIN sheets_campaign ON sheets_campaign.id = sheets_seat.campaign_id
        WHERE sheets_seat.slug = %s AND NOT sheets_seat.removed
    """
    for row in sql.fetch(query, device, slug):
        seat = sql.instance(Seat, row)
        seat.campaign = sql.instance(Campaign, row[len(Seat._meta.concrete_fields) :])
        return seat
    return None


def signed_in_devices(campaign: Campaign) -> set[tuple[int, str]]:
    """Each with the id of its seat."""
    query = """
        SELECT seat.id, sign_in.device FROM sheets_seat seat
        JOIN sheets_signin sign_in ON sign_in.seat_id = seat.id
        WHERE seat.campaign_id = %s AND NOT seat.removed
    """
    return set(sql.fetch(query, campaign.pk))


def locked_campaign(pk: int, key: str | None) -> tuple[Campaign, bool] | None:
    """The campaign under its lock, and whether it may have an entry with this key."""
    if connection.vendor == "postgresql":
        # A subquery would not see what the write that held the lock has just committed.
        return next(((locked, bool(key)) for locked in sql.select(Campaign, "id = %s FOR UPDATE", pk)), None)
    query = f"""
        SELECT {sql.columns(Campaign)},
               EXISTS (SELECT 1 FROM sheets_entry WHERE campaign_id = %s AND key = %s)
        FROM sheets_campaign WHERE id = %s
    """
    return next(((sql.instance(Campaign, row), row[-1]) for row in sql.fetch(query, pk, key, pk)), None)


def cards_in_play(campaign: Campaign, pj: PJ | None) -> list[Card]:
    """One PJ's or everyone's that are open, owed, or pending in this game session."""
    where = """
        sheets_card.id IN (
            SELECT id FROM sheets_card WHERE campaign_id = %s AND open
            UNION ALL SELECT id FROM sheets_card WHERE campaign_id = %s AND owed
            UNION ALL SELECT id FROM sheets_card WHERE campaign_id = %s AND session = %s AND pending
        ) AND (%s = 0 OR pj_id = %s)
        ORDER BY open DESC, ref DESC LIMIT %s
    """
    whose = pj.pk if pj else 0
    return _cards(where, *[campaign.pk] * 3, campaign.session, whose, whose, MOST_IN_PLAY)


def card_at(campaign: Campaign, ref: int) -> list[Card]:
    return _cards("sheets_card.campaign_id = %s AND ref = %s", campaign.pk, ref)


def cards_changed(campaign: Campaign, since: int, most: int) -> list[Card]:
    """After that entry and up to the campaign's last, in the order of their last change."""
    where = "sheets_card.campaign_id = %s AND version > %s AND version <= %s ORDER BY version LIMIT %s"
    return _cards(where, campaign.pk, since, campaign.last_entry, most)


def children_of(cards: Collection[Card]) -> list[Card]:
    where = f"parent_id IN ({', '.join(['%s'] * len(cards))}) ORDER BY ref"
    return _cards(where, *(card.pk for card in cards)) if cards else []


def _cards(where: str, *values: int) -> list[Card]:
    """With their Moves."""
    query = f"""
        SELECT {sql.columns(Card)}, revision.source FROM sheets_card
        LEFT JOIN sheets_moverevision revision ON revision.id = revision_id WHERE {where}
    """
    return [_with_move(row) for row in sql.fetch(query, *values)]


def _with_move(row: Sequence[Any]) -> Card:
    card = sql.instance(Card, row)
    if card.revision_id:
        card.revision = MoveRevision(card.revision_id, source=row[-1])
    return card


def count_awaiting(campaign: Campaign) -> int:
    """The cards under « À toi »: see `Card.awaits_in`."""
    query = """
        SELECT COUNT(*) FROM sheets_card
        WHERE campaign_id = %s AND awaits_mc AND session >= %s AND (session = %s OR kind = %s)
    """
    session = campaign.session
    count: int = sql.fetch(query, campaign.pk, session - 1, session, CardKind.POST.value)[0][0]
    return count


def revision_id(campaign: Campaign, digest: str) -> int | None:
    query = "SELECT id FROM sheets_moverevision WHERE campaign_id = %s AND digest = %s"
    return next((pk for (pk,) in sql.fetch(query, campaign.pk, digest)), None)


def waiting_boons(campaign: Campaign) -> list[Boon]:
    where = 'pj_id IN (SELECT id FROM sheets_pj WHERE campaign_id = %s) AND "left" > 0'
    return sql.select(Boon, where, campaign.pk)
