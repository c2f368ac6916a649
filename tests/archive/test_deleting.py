import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.actions import seats
from sheets.actions.campaigns import delete_campaign
from sheets.actions.journal import committed
from sheets.actions.refusals import NotYours
from tests.archive.files import add_what_the_sample_lacks, bring, census, exported, raw, sample


def test_deleting_leaves_no_row_of_that_campaign_and_every_row_of_the_others(table):
    before = census()
    doomed = bring(raw(), seats.Device("d" * 64))
    seats.new_link(doomed)
    add_what_the_sample_lacks(before)
    assert all(count > before[model] for model, count in census().items())
    with CaptureQueriesContext(connection) as queries:
        delete_campaign(doomed)
    connection.check_constraints()
    assert census() == before
    assert exported(table.mc) == sample()
    assert not [q for q in queries if q["sql"].startswith("SELECT") and "sheets_card" in q["sql"]]


def test_deleting_wakes_the_listeners(table, django_capture_on_commit_callbacks):
    woken = []

    def listen(campaign_id, **_):
        woken.append(campaign_id)

    committed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        delete_campaign(table.mc)
    committed.disconnect(listen)
    assert woken == [table.mc.campaign_id]


def test_a_player_cannot_delete_the_campaign(table):
    with pytest.raises(NotYours):
        delete_campaign(table.seat("Odo"))
