"""The reads of every tap, written out: the ORM takes longer to build each than the database to answer it."""

from typing import TypeVar

from django.db import connection

from sheets.models.campaign import Campaign, Row
from sheets.models.card import Card
from sheets.models.library import MoveRevision
from sheets.models.pj import PJ, Boon
from sheets.models.seat import Seat

R = TypeVar("R", bound=Row)

MOST_IN_PLAY = 200


def signed_in_seat(slug: str, device: str) -> Seat | None:
    """A seat where this device sits, with its campaign."""
    sql = """
        SELECT campaign.*, seat.id AS seat_id, seat.ref AS seat_ref, seat.name AS seat_name,
               seat.is_mc AS seat_is_mc, seat.rights_changed AS seat_rights_changed
        FROM sheets_seat seat
        JOIN sheets_signin sign_in ON sign_in.seat_id = seat.id AND sign_in.device = %s
        JOIN sheets_campaign campaign ON campaign.id = seat.campaign_id
        WHERE seat.slug = %s AND NOT seat.removed
    """
    for campaign in Campaign.objects.raw(sql, [device, slug]):
        columns = {name[5:]: value for name, value in vars(campaign).items() if name.startswith("seat_")}
        columns |= {
            "campaign_id": campaign.pk,
            "slug": slug,
            "is_mc": bool(columns["is_mc"]),
            "removed": False,
        }
        # Any other column is read when it is first asked for.
        names = [field.attname for field in Seat._meta.fields if field.attname in columns]
        seat = Seat.from_db(connection.alias, names, [columns[name] for name in names])
        seat.campaign = campaign
        return seat
    return None


def locked_campaign(pk: int, key: str | None) -> tuple[Campaign, bool] | None:
    """The campaign under its lock, and whether it may have an entry with this key."""
    if connection.vendor == "postgresql":
        # The subquery would not see what the write that held the lock has just committed.
        locked = Campaign.objects.select_for_update().filter(pk=pk).first()
        return (locked, bool(key)) if locked else None
    sql = """
        SELECT *, EXISTS (SELECT 1 FROM sheets_entry WHERE campaign_id = %s AND key = %s) AS has_key
        FROM sheets_campaign WHERE id = %s
    """
    return next(((each, vars(each)["has_key"]) for each in Campaign.objects.raw(sql, [pk, key, pk])), None)


def rows_of(model: type[R], campaign: Campaign) -> list[R]:
    sql = f"SELECT * FROM {model._meta.db_table} WHERE campaign_id = %s"
    return list(model._default_manager.raw(sql, [campaign.pk]))


def cards_in_play(campaign: Campaign, pj: PJ | None) -> list[Card]:
    """One PJ's or everyone's that are open, owed, or pending in this game session."""
    where = """
        card.id IN (
            SELECT id FROM sheets_card WHERE campaign_id = %s AND open
            UNION ALL SELECT id FROM sheets_card WHERE campaign_id = %s AND owed
            UNION ALL SELECT id FROM sheets_card WHERE campaign_id = %s AND session = %s AND pending
        ) AND (%s = 0 OR card.pj_id = %s)
        ORDER BY card.open DESC, card.ref DESC LIMIT %s
    """
    whose = pj.pk if pj else 0
    return _cards(where, *[campaign.pk] * 3, campaign.session, whose, whose, MOST_IN_PLAY)


def card_at(campaign: Campaign, ref: int) -> list[Card]:
    return _cards("card.campaign_id = %s AND card.ref = %s", campaign.pk, ref)


def _cards(where: str, *values: int) -> list[Card]:
    """With their Moves."""
    sql = f"""
        SELECT card.*, revision.source FROM sheets_card card
        LEFT JOIN sheets_moverevision revision ON revision.id = card.revision_id WHERE {where}
    """
    cards = list(Card.objects.raw(sql, values))
    for card in cards:
        if card.revision_id:
            card.revision = MoveRevision(card.revision_id, source=vars(card).pop("source"))
    return cards


def waiting_boons(campaign: Campaign) -> list[Boon]:
    sql = """
        SELECT * FROM sheets_boon
        WHERE pj_id IN (SELECT id FROM sheets_pj WHERE campaign_id = %s) AND "left" > 0
    """
    return list(Boon.objects.raw(sql, [campaign.pk]))
