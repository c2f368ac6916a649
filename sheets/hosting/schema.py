"""Bringing the database up to this release."""

from django.core.management import call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from sheets.hosting import locks
from sheets.hosting.problem import Problem


def upgrade() -> None:
    """Safe to repeat, and to run from several processes at once."""
    with locks.alone():
        if is_newer(connection):
            raise Problem("This database was written by a newer Tablée. Upgrade, or restore an older backup.")
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


def is_newer(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationExecutor(database).loader
    known = set(loader.disk_migrations)
    known.update(old for each in loader.disk_migrations.values() for old in each.replaces)
    return any(app == "sheets" and (app, name) not in known for app, name in loader.applied_migrations)
