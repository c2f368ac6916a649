"""Bringing the database up to this release."""

from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from sheets.hosting.problem import Problem
from sheets.models.card_index import index_outdated_campaigns


def upgrade() -> None:
    """Call it under `locks.alone`. `sheets.management` makes a backup first."""
    refuse_newer()
    if not is_current():
        call_command("migrate", verbosity=0, skip_checks=True)
    index_outdated_campaigns()


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def exists() -> bool:
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return is_ours(connection)


def is_ours(database: BaseDatabaseWrapper) -> bool:
    return any(app == "sheets" for app, _ in MigrationRecorder(database).applied_migrations())


def is_newer(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationExecutor(database).loader
    known = set(loader.disk_migrations)
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    return any(app == "sheets" and (app, name) not in known for app, name in loader.applied_migrations)


def refuse_newer() -> None:
    if is_newer(connection):
        raise Problem("This database was written by a newer Tablée. Upgrade Tablée to use it.")
