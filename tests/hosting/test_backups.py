import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from sheets.hosting import seal
from tests.hosting.machines import ROOT

LATER_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("sheets", {last!r})]
    operations = [migrations.AddField("campaign", "later", models.IntegerField(null=True))]
"""


def query(file, sql):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def test_a_backup_restores_row_for_row_on_a_new_machine(original, any_machine):
    assert "kept" not in any_machine.run("restore", original.backup)
    assert any_machine.rows() == original.saved
    # New rows get ids of their own, which PostgreSQL must be told to do.
    assert len(any_machine.demo()) == 5


@pytest.mark.slow
def test_a_backup_of_postgresql_restores_row_for_row_into_sqlite(original, cluster, new_machine, tmp_path):
    big, small = new_machine(DATABASE_URL=cluster.new_database()), new_machine()
    big.run("restore", original.backup)
    big.run("backup", tmp_path / "backup")
    small.run("restore", tmp_path / "backup")
    assert small.rows() == original.saved


@pytest.mark.slow
def test_a_restore_keeps_what_it_replaces(original, any_machine):
    any_machine.first_start = True
    any_machine.demo()
    before = any_machine.rows()
    kept = any_machine.run("restore", original.backup).split("kept as ")[1].strip()
    assert query(kept, "SELECT slug FROM sheets_campaign") == [(before[0]["fields"]["slug"],)]
    assert any_machine.rows() == original.saved


@pytest.mark.slow
def test_a_restore_replaces_an_unreadable_database_and_keeps_it(original, machine):
    machine.data.mkdir()
    machine.database.write_bytes(b"noise" * 1000)
    assert "Cannot use the database" in machine.refusal("serve", "--port", "0")
    machine.run("restore", original.backup)
    assert [file.read_bytes() for file in machine.data.glob("backups/*")] == [b"noise" * 1000]
    assert query(machine.database, "SELECT count(*) FROM sheets_link") == [(5,)]


@pytest.mark.slow
def test_a_database_copied_by_hand_restores_with_its_latest_writes(original, machine, tmp_path):
    shutil.copy(original.database, tmp_path / "live")
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as live:
        live.execute("UPDATE sheets_campaign SET name = 'Renamed'")
        for suffix in ("", "-wal"):
            shutil.copy(tmp_path / f"live{suffix}", tmp_path / f"copy{suffix}")
    machine.run("restore", tmp_path / "copy")
    assert query(machine.database, "SELECT name FROM sheets_campaign") == [("Renamed",)]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda good: good[: len(good) // 2], "damaged"),
        (lambda good: good.replace(b"Brumes", b"Plumes"), "damaged"),
        (lambda good: b"", "not a Tablée backup"),
    ],
    ids=["cut short", "one word changed", "empty"],
)
def test_a_damaged_backup_is_refused_and_changes_nothing(original, machine, tmp_path, spoil, reason):
    shutil.copytree(original.data, machine.data)
    (tmp_path / "bad").write_bytes(spoil(original.backup.read_bytes()))
    assert reason in machine.refusal("restore", tmp_path / "bad")
    assert machine.database.read_bytes() == original.database.read_bytes()


def test_the_seal_catches_a_flipped_bit_anywhere(original, tmp_path):
    good, file = original.backup.read_bytes(), tmp_path / "copy"
    file.write_bytes(good)
    assert seal.remove(file)
    for at in [*range(100), *random.Random(7).sample(range(len(good)), 100)]:
        file.write_bytes(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
        assert not seal.remove(file), at


@pytest.mark.slow
def test_another_programs_database_is_refused(machine, tmp_path):
    query(tmp_path / "other", "CREATE TABLE songs (title)")
    assert "not a Tablée backup" in machine.refusal("restore", tmp_path / "other")


@pytest.mark.slow
def test_data_from_a_newer_release_is_neither_restored_nor_served(original, machine, tmp_path):
    shutil.copy(original.database, tmp_path / "newer")
    query(tmp_path / "newer", "INSERT INTO django_migrations VALUES (999, 'sheets', '9999_x', '2099-01-01')")
    assert "newer Tablée" in machine.refusal("restore", tmp_path / "newer")
    shutil.copy(tmp_path / "newer", machine.database)
    assert "newer Tablée" in machine.refusal("serve", "--port", "0")


@pytest.mark.slow
def test_a_backup_replaces_an_older_backup_and_no_other_file(original, tmp_path):
    (tmp_path / "thesis").write_text("Chapter 1")
    assert "not a Tablée backup" in original.refusal("backup", tmp_path / "thesis")
    assert (tmp_path / "thesis").read_text() == "Chapter 1"
    (tmp_path / "nightly").write_bytes(original.backup.read_bytes()[:100])
    original.run("backup", tmp_path / "nightly")
    assert query(tmp_path / "nightly", "SELECT count(*) FROM sheets_link") == [(5,)]
    assert (tmp_path / "nightly").stat().st_mode & 0o077 == 0


def test_the_wrong_data_folder_does_not_make_an_empty_backup(machine, tmp_path):
    assert "nothing to back up" in machine.refusal("backup", tmp_path / "backup")
    assert not (tmp_path / "backup").exists()
    assert not machine.database.exists()


@pytest.mark.slow
def test_a_backup_precedes_a_migration_and_restores_into_the_later_release(original, any_machine, tmp_path):
    any_machine.run("restore", original.backup)
    any_machine.cwd = later = tmp_path / "later"
    shutil.copytree(ROOT / "sheets", later / "sheets")
    last = max(later.glob("sheets/migrations/0*.py")).stem
    (later / "sheets/migrations/9000_later.py").write_text(LATER_MIGRATION.format(last=last))

    any_machine.run("mc-link")
    (kept,) = any_machine.data.glob("backups/*before-migration*")
    assert query(kept, "SELECT max(name) FROM django_migrations") == [(last,)]
    assert query(kept, "SELECT count(*) FROM sheets_link") == [(5,)]
    any_machine.run("restore", kept)
    assert "[X] 9000_later" in any_machine.run("manage", "showmigrations", "--skip-checks")
