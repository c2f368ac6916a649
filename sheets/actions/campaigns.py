"""Deleting a campaign, with all that it holds."""

from django.db import connection, transaction

from sheets.actions.journal import committed
from sheets.actions.refusals import NotYours
from sheets.actions.write import Write
from sheets.models import Campaign, Link, Portrait, Seat, SignIn


@transaction.atomic
def delete_campaign_rows(campaign: Campaign) -> None:
    """One statement per table: Django's own cascade would load the whole journal into memory."""
    pk = campaign.pk
    # The lock keeps a write from adding a row to a table that is already emptied.
    if not Campaign.objects.select_for_update().filter(pk=pk).exists():
        return
    SignIn.objects.filter(seat__campaign=pk).delete()
    Link.objects.filter(seat__campaign=pk).delete()
    Portrait.objects.filter(pj__campaign=pk).delete()
    with connection.cursor() as cursor:
        # Foreign keys are checked at the commit, so any order will do.
        for relation in Campaign._meta.related_objects:
            cursor.execute(f"DELETE FROM {relation.field.model._meta.db_table} WHERE campaign_id = %s", [pk])
        cursor.execute(f"DELETE FROM {Campaign._meta.db_table} WHERE id = %s", [pk])
    # Woken with no seat left, each socket closes.
    transaction.on_commit(lambda: committed.send(Write, campaign_id=pk))


@transaction.atomic
def delete_campaign(seat: Seat) -> None:
    campaign = Campaign.objects.select_for_update().filter(pk=seat.campaign_id).first()
    if campaign is None or not Seat.objects.filter(pk=seat.pk, is_mc=True, removed=False).exists():
        raise NotYours
    delete_campaign_rows(campaign)
