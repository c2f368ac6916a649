"""Moving every row between a SQLite file and the server's database."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from sheets.hosting import environment
from sheets.hosting.sqlite.base import DatabaseWrapper

# Small, because a row may be a portrait.
BATCH = 500


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as a second Django database."""
    config = connections.configure_settings({"default": environment.sqlite(file)})["default"]
    database = connections["file"] = DatabaseWrapper(config, "file")
    try:
        yield database
    finally:
        database.close()
        del connections["file"]


def applied(database: BaseDatabaseWrapper) -> list[tuple[str, str]]:
    """The last migration that this database has had, if any, as a list of targets."""
    loader = MigrationExecutor(database).loader
    history = [key for leaf in loader.graph.leaf_nodes() for key in loader.graph.forwards_plan(leaf)]
    return [key for key in history if key in loader.applied_migrations][-1:]


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """All or nothing. Both have the same schema, which may be older than the code's models."""
    models = MigrationExecutor(source).loader.project_state(applied(source)).apps.get_models()
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(target.alias), target.cursor() as cursor:
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
        for model in models:
            rows = model._base_manager.using(source.alias).order_by("pk").iterator(BATCH)
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
