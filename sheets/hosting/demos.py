"""Demo campaigns expire. Real ones never do."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from sheets.actions.campaigns import delete_campaign_rows
from sheets.models import Campaign, Entry

# Counted from the last action, so that a demo never vanishes under someone who is trying it.
DAYS = 7


def expire() -> None:
    limit = timezone.now() - timedelta(days=DAYS)
    recent = Entry.objects.filter(
        campaign=OuterRef("pk"), number=OuterRef("last_entry"), created_at__gte=limit
    )
    for campaign in Campaign.objects.filter(~Exists(recent), demo=True, created_at__lt=limit):
        delete_campaign_rows(campaign)
