import re
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.utils import timezone

from sheets.actions import seats, sessions, undo
from sheets.hosting import backup
from sheets.hosting.auto_backup import files, making, schedule
from sheets.hosting.auto_backup.files import Reason, Saved
from sheets.hosting.auto_backup.watcher import Watcher
from sheets.models import Card
from tests.hosting.hosts import host_of, opened
from tests.hosting.machines import eventually
from tests.hosting.visitors import Visitor

# A Sunday.
START = datetime(2030, 3, 31, 20, tzinfo=UTC)


@pytest.fixture
def server(transactional_db, settings, tmp_path, monkeypatch):
    """`look(hours=…)` lets time pass, makes whatever backup is due, and gives its reason."""
    settings.DATA = tmp_path
    clock = SimpleNamespace(now=START)
    monkeypatch.setattr(timezone, "now", lambda: clock.now)

    def look(hours=0):
        clock.now += timedelta(hours=hours, seconds=1)
        before = files.saved()
        making.make(by_hand=False)
        return next((each.reason for each in files.saved() if each not in before), None)

    return SimpleNamespace(look=look, folder=tmp_path / "backups")


def new_mc(**options):
    return seats.create_campaign(name="Les Brumes", device=None, **options)


def end_session(mc):
    sessions.open_session_end(mc, None)
    card = Card.objects.latest("pk").ref
    sessions.confirm_session_end(mc, None, card=card, xp={})
    return card


def made_ago(hours, reason=Reason.CHANGE, size=1):
    return [Saved(START - timedelta(hours=each), Path(f"{each}-{reason}"), reason, size) for each in hours]


def hours_kept(backups):
    gone = files.surplus(backups)
    return [(START - each.made_at) // timedelta(hours=1) for each in backups if each not in gone]


def test_a_backup_is_made_once_a_day_and_only_after_a_change(server):
    assert server.look() is None
    mc = new_mc()
    assert server.look() == Reason.CHANGE
    seats.new_link(mc)
    assert server.look(hours=23) is None
    assert server.look(hours=1) == Reason.CHANGE
    assert server.look(hours=100) is None


def test_each_end_of_session_is_saved_even_after_an_undo(server):
    mc = new_mc()
    server.look()
    card = end_session(mc)
    assert [server.look(), server.look()] == [Reason.SESSION, None]
    undo.undo(mc, None, card=card)
    server.look()
    end_session(mc)
    assert server.look() == Reason.SESSION
    with closing(sqlite3.connect(files.saved()[0].path)) as saved:
        assert saved.execute("SELECT session FROM sheets_campaign").fetchall() == [(2,)]


def test_none_is_made_while_they_are_off_except_by_hand(server):
    schedule.turn(on=False)
    end_session(new_mc())
    assert server.look(hours=48) is None
    making.make(by_hand=True)
    assert [each.reason for each in files.saved()] == [Reason.BY_HAND]
    schedule.turn(on=True)
    assert server.look() == Reason.CHANGE


def test_a_demo_beside_a_real_campaign_causes_no_backup(server):
    demo = new_mc(demo=True)
    assert server.look() == Reason.DEMO
    new_mc()
    assert server.look() == Reason.CHANGE
    end_session(demo)
    assert server.look(hours=48) is None


def test_a_backup_that_was_deleted_is_made_again(server):
    new_mc()
    server.look()
    shutil.rmtree(server.folder)
    assert server.look() == Reason.CHANGE


def test_a_year_of_daily_backups_leaves_twelve_days_then_seven_sundays():
    days = [hours // 24 for hours in hours_kept(made_ago(range(0, 365 * 24, 24)))]
    assert days == [*range(12), 14, 21, 28, 35, 42, 49, 56]


def test_one_busy_evening_does_not_push_out_the_days_before():
    assert hours_kept(made_ago([*range(10), 24, 25, 48])) == [0, 1, 2, 3, 4, 24, 48]


@pytest.mark.parametrize(("megabytes", "kept"), [(300, [0, 1, 2]), (5_000, [0, 1])])
def test_large_backups_are_thinned_to_a_gigabyte_but_two_stay(megabytes, kept):
    assert hours_kept(made_ago(range(5), size=megabytes * 10**6)) == kept


def test_the_backups_of_demos_never_push_out_real_ones():
    backups = made_ago(range(30), Reason.DEMO) + made_ago(range(100, 103))
    assert hours_kept(backups) == [0, 100, 101, 102]


def test_thinning_touches_only_automatic_backups(server):
    server.folder.mkdir()
    reasons = ("by-hand", "before-migration", "before-restore", "unreadable", "auto copy")
    others = {"mine.sqlite3", *(f"20300331-100000-{reason}.sqlite3" for reason in reasons)}
    automatic = [f"20300331-1{hour}0000-auto.sqlite3" for hour in range(8)]
    for name in (*others, *automatic):
        (server.folder / name).touch()
    new_mc()
    server.look()
    left = {path.name for path in server.folder.iterdir()}
    assert left == {*others, *automatic[-4:], "20300331-200001-auto.sqlite3"}


def test_a_copy_that_is_damaged_is_not_kept_and_stays_due(server, monkeypatch):
    back_up = backup.back_up

    def on_a_bad_disk(file):
        back_up(file)
        file.write_bytes(file.read_bytes().replace(b"Les Brumes", b"Les Prunes"))

    new_mc()
    with monkeypatch.context() as patch, pytest.raises(making.Failure) as failure:
        patch.setattr(backup, "back_up", on_a_bad_disk)
        server.look()
    assert (failure.value.cause, list(server.folder.iterdir())) == (making.Cause.DAMAGED, [])
    assert server.look() == Reason.CHANGE


def test_a_backup_never_takes_the_last_of_the_disk(server, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=40_000_000))
    new_mc()
    with pytest.raises(making.Failure) as failure:
        server.look()
    assert (failure.value.cause, list(server.folder.iterdir())) == (making.Cause.NO_ROOM, [])


def test_a_backup_by_hand_that_failed_is_still_reported_when_none_is_due(server, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/python")
    watcher = Watcher()
    watcher.back_up_now(wait_seconds=30)
    assert not watcher._is_due()
    assert "/no/python" in str(watcher.failure)


@pytest.mark.slow
def test_the_backup_of_an_evening_is_downloaded_and_opens_on_another_machine(any_machine, new_machine):
    host = host_of(opened(any_machine).output)
    seat = host.post("/host/new", name="Les Brumes").headers["location"]
    card = host.post(f"{seat}session-end", {"HX-Request": "true"}).headers["Tablee-Done"]
    assert host.post(f"{seat}card-{card}-confirm", {"HX-Request": "true"}).status_code == 200
    # An earlier one may have caught the campaign before its session ended.
    record = any_machine.data / "last-backup.json"
    eventually(lambda: record.exists() and re.search(r'"sessions": \{"\w+": 2', record.read_text()))

    other = new_machine()
    download = host.get(re.search(r"/host/backups/[\w-]+/export", host.get("/host/").text)[0])
    (other.folder / "download").write_bytes(download.content)
    other.run("restore", other.folder / "download")
    moved = host_of(opened(other).output)
    page = moved.get("/host/").text
    assert "séance 2" in page
    assert moved.post(re.search(r"/host/campaigns/\w+", page)[0]).headers["location"] == seat
    assert moved.get(seat).status_code == 200


@pytest.mark.slow
def test_a_failure_reaches_the_hosts_page_and_the_next_backup_clears_it(machine):
    server = opened(machine)
    host = host_of(server.output)
    host.post("/host/new", name="Les Brumes")
    host.post("/host/backups/off")
    shutil.rmtree(machine.data / "backups", ignore_errors=True)
    (machine.data / "backups").write_text("a file, where the folder should be")
    host.post("/host/backups/now")
    eventually(lambda: "File exists" in host.get("/host/").text)
    assert Visitor(server.port).get("/healthz").status_code == 200

    (machine.data / "backups").unlink()
    host.post("/host/backups/now")
    eventually(lambda: "à ta demande" in (page := host.get("/host/").text) and "a échoué" not in page)
