"""What is written out in SQL reads the same as the ORM."""

import pytest

from sheets.actions.demo import create_demo
from sheets.models import Campaign, Card, Entry, Item, Page, queries, sql
from sheets.models.campaign import row_models
from sheets.models.requests import awaiting
from sheets.models.table import Table


@pytest.fixture
def campaign(db):
    create_demo()
    return Campaign.objects.get()


def values(row):
    return {field.name: getattr(row, field.attname) for field in row._meta.fields}


def test_rows_are_read_with_the_same_values_and_types(campaign):
    for model in (*row_models(), Entry):
        read = sorted(sql.matching(model, campaign_id=campaign.pk), key=lambda row: row.pk)
        assert repr([values(row) for row in read]) == repr(
            [values(row) for row in model.objects.order_by("pk")]
        )
    assert set(sql.matching(Item, pj_id=None)) == set(Item.objects.filter(pj=None))
    assert set(sql.matching(Page, present=1)) == set(Page.objects.filter(present=True))


def test_the_count_of_cards_that_await_the_mc_is_that_of_their_list(campaign):
    Card.objects.update(awaits_mc=True, session=1)
    posts = Card.objects.filter(kind="post").count()
    assert posts
    for session, expected in {1: Card.objects.count(), 2: posts, 3: 0}.items():
        campaign.session = session
        assert queries.count_awaiting(campaign) == awaiting(Table(campaign)).count() == expected
