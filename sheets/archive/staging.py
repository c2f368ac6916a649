"""Rows that wait in temporary tables, then enter the real ones together.

SQLite has one writer for the whole server. Filling a temporary table takes no lock, and since each row
already has its final id, all that is left for the transaction is one copy per table.

A full journal then holds up other tables' writes for 1.6 s, in a process of 86 MB. With `bulk_create`, even
of rows all checked beforehand, it is 23 s and 500 MB, and a write gives up after 10 s.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction

M = TypeVar("M", bound=models.Model)

_BATCH = 200
_BATCH_OF_PICTURES = 10
# The fields whose Python value is not what the database takes.
_ADAPTED = (models.JSONField, models.DateTimeField, models.BinaryField)


class _Table:
    def __init__(self, model: type[models.Model], count: int) -> None:
        self.db = connections[DEFAULT_DB_ALIAS]
        self.name = model._meta.db_table
        self.fields = [(field, isinstance(field, _ADAPTED)) for field in model._meta.concrete_fields]
        self.columns = ", ".join(self.db.ops.quote_name(str(field.column)) for field, _ in self.fields)
        self.ids = iter(self._reserve(count))
        self.waiting: list[list[Any]] = []
        has_pictures = any(isinstance(field, models.BinaryField) for field, _ in self.fields)
        self.batch = _BATCH_OF_PICTURES if has_pictures else _BATCH

    def run(self, sql: str) -> None:
        with self.db.cursor() as cursor:
            cursor.execute(sql.format(name=self.name, columns=self.columns))

    def add(self, row: models.Model) -> None:
        row.pk = row.pk or next(self.ids)
        values = row.__dict__
        self.waiting.append(
            [
                field.get_db_prep_save(values[field.attname], self.db) if adapted else values[field.attname]
                for field, adapted in self.fields
            ]
        )
        if len(self.waiting) >= self.batch:
            self.flush()

    def flush(self) -> None:
        if self.waiting:
            row = f"({', '.join(['%s'] * len(self.fields))})"
            with self.db.cursor() as cursor:
                cursor.execute(
                    f"INSERT INTO staged_{self.name} VALUES {', '.join([row] * len(self.waiting))}",
                    [value for values in self.waiting for value in values],
                )
            self.waiting = []

    def _reserve(self, count: int) -> range | list[int]:
        """Take ids from the table's own sequence, so that no other writer is given them."""
        with self.db.cursor() as cursor:
            if self.db.vendor == "postgresql":
                cursor.execute(
                    "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                    [self.name, count],
                )
                return [row[0] for row in cursor.fetchall()]
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [self.name])
            (last,) = cursor.fetchone() or (0,)
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [self.name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [self.name, last + count])
            return range(last + 1, last + count + 1)


class Staging:
    def __init__(self, counts: Mapping[type[models.Model], int]) -> None:
        with transaction.atomic():
            self.tables = {model: _Table(model, count) for model, count in counts.items() if count}

    def reserve(self, row: models.Model) -> int:
        """Gives the row its id, ahead of `add`."""
        row.pk = next(self.tables[type(row)].ids)
        return int(row.pk)

    def add(self, row: M) -> M:
        """Gives the row its id. Later changes to it are not stored."""
        self.tables[type(row)].add(row)
        return row

    @contextmanager
    def stored(self) -> Iterator[None]:
        """The one transaction: every row is in its real table within it."""
        for table in self.tables.values():
            table.flush()
        with transaction.atomic():
            for table in self.tables.values():
                table.run("INSERT INTO {name} ({columns}) SELECT {columns} FROM staged_{name}")
            yield


@contextmanager
def staging(counts: Mapping[type[models.Model], int]) -> Iterator[Staging]:
    """`counts` is the most rows of each model that will be added."""
    rows = Staging(counts)
    try:
        for table in rows.tables.values():
            table.run("DROP TABLE IF EXISTS staged_{name}")
            table.run("CREATE TEMPORARY TABLE staged_{name} AS SELECT {columns} FROM {name} LIMIT 0")
        yield rows
    finally:
        for table in rows.tables.values():
            table.run("DROP TABLE IF EXISTS staged_{name}")
