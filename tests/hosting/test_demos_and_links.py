from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.actions.seats import create_campaign, new_link
from sheets.hosting import demos, links
from sheets.models import Campaign, Entry, Link
from sheets.models.tokens import digest

pytestmark = pytest.mark.django_db


def campaign(name, *, demo=False, days_old=0):
    seat = create_campaign(name=name, device=None, demo=demo)
    then = timezone.now() - timedelta(days=days_old)
    Campaign.objects.filter(pk=seat.campaign_id).update(created_at=then)
    Entry.objects.filter(campaign=seat.campaign_id).update(created_at=then)
    return seat


def names(campaigns):
    return [each.name for each in campaigns]


def test_only_a_demo_left_alone_for_a_week_expires():
    campaign("real", days_old=5000)
    campaign("abandoned", demo=True, days_old=8)
    campaign("recent", demo=True, days_old=6)
    new_link(campaign("still played", demo=True, days_old=8))
    demos.expire()
    assert names(Campaign.objects.order_by("pk")) == ["real", "recent", "still played"]


def test_a_campaign_is_found_by_its_id_its_name_or_part_of_it():
    first = campaign("Éther")
    campaign("Éther II")
    assert names(links.matching(first.campaign.slug)) == names(links.matching("ether")) == ["Éther"]
    assert names(links.matching("eth")) == ["Éther", "Éther II"]
    assert links.matching("brumes") == []


def test_demos_do_not_stand_in_the_way_of_the_only_real_campaign():
    campaign("first demo", demo=True)
    campaign("second demo", demo=True)
    assert names(links.matching("")) == ["second demo"]
    campaign("real")
    assert names(links.matching("")) == ["real"]


def test_an_mc_link_opens_the_mcs_seat_at_the_public_address(settings):
    settings.PUBLIC_URL = "https://tablee.example.org"
    seat = campaign("real")
    token = links.mc_link(seat.campaign).removeprefix("https://tablee.example.org/enter/")
    assert Link.objects.get(digest=digest(token)).seat == seat


def test_a_campaigns_name_cannot_drive_the_hosts_terminal():
    assert links.describe(campaign("a\x1b[2J\nb").campaign).endswith("\ta [2J b")
