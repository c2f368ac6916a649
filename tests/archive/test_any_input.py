import json
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

from sheets.archive.export import export_pack
from sheets.archive.faults import BadFile
from sheets.archive.spreadsheet import export_journal
from tests.actions.test_ledger import Evening
from tests.archive.damage import damaged, play_on
from tests.archive.files import add, bring, exported, opened, raw, written
from tests.factories import MCFactory
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db

seeded = settings(derandomize=True, deadline=None, database=None)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.slow
@pytest.mark.both_databases
@settings(seeded, max_examples=60)
@given(st.lists(values, max_size=4), st.sampled_from([None, 0, 2]), st.booleans())
def test_records_read_as_the_standard_library_reads_them(records, indent, ascii_only):
    data = {"format": "tablee", "version": 1, "kind": "pack", "moves": records}
    with opened(json.dumps(data, indent=indent, ensure_ascii=ascii_only).encode()) as document:
        assert [record.data for record in document.records("moves")] == records


@settings(seeded, max_examples=150)
@given(
    st.integers(0, len(raw("pack"))),
    st.integers(0, 3),
    st.binary(max_size=3) | st.sampled_from(b'[]{}",:\\').map(lambda b: bytes([b])),
)
def test_damaged_bytes_are_refused_unless_they_are_still_json(at, removed, inserted):
    content = raw("pack")[:at] + inserted + raw("pack")[at + removed :]
    with suppress(BadFile), opened(content) as document:
        assert json.loads(content)["kind"] == document.kind


@pytest.mark.slow
@pytest.mark.both_databases
@settings(seeded, max_examples=30)
@given(damaged("campaign"))
def test_a_damaged_campaign_is_refused_or_playable(damage):
    data, path = damage
    try:
        mc = bring(data)
    except BadFile as refusal:
        assert len(str(refusal).encode()) < 400
        return
    if path[0] == "cards" and len(path) > 2:
        card = mc.campaign.card_set.get(ref=data["cards"][path[1]]["ref"])
        assert Visitor(mc).get(f"card-{card.ref}").status_code == 200
        play_on(mc, card)
    assert written(export_journal, mc).count(b"\r\n") > len(data.get("cards", []))


@pytest.mark.slow
@pytest.mark.both_databases
@settings(seeded, max_examples=30)
@given(damaged("pack") | damaged("pj"))
def test_a_damaged_part_is_refused_whole_or_can_travel_on(damage):
    mc = MCFactory()
    before = exported(mc)
    try:
        add(mc, damage[0])
    except BadFile:
        assert exported(mc) == before
    else:
        assert exported(bring(exported(mc)), export_pack) == exported(mc, export_pack)


class ExportedEvening(Evening):
    done = Evening.done.copy()

    def teardown(self):
        try:
            first = exported(self.game.mc)
            assert exported(bring(first)) == first
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.slow
@pytest.mark.both_databases
def test_whatever_a_table_has_played_can_be_imported():
    evenings = settings(
        seeded, max_examples=3, stateful_step_count=25, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(ExportedEvening, settings=evenings)
