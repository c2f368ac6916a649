"""Rows to and from SQL that is written out. The fields convert their values, as they do for the ORM."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)


def fetch(sql: str, *values: object) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)  # type: ignore[arg-type]
        return cursor.fetchall()  # type: ignore[no-any-return]


def columns(model: type[Model]) -> str:
    """All of them, in the order in which `instance` takes their values."""
    return _layout(model).columns


def instance(model: type[M], values: Sequence[Any]) -> M:
    """Any values after the model's own are left out."""
    layout = _layout(model)
    own = list(values[: len(layout.names)])
    for place, convert in layout.converters:
        own[place] = convert(own[place])
    return model.from_db(DEFAULT_DB_ALIAS, layout.names, own)


def select(model: type[M], where: str, *values: object) -> list[M]:
    sql = f"SELECT {columns(model)} FROM {model._meta.db_table} WHERE {where}"
    return [instance(model, row) for row in fetch(sql, *values)]


def matching(model: type[M], **wanted: object) -> list[M]:
    """The rows whose fields have these values, in no order."""
    tests, values = [], []
    for name, value in wanted.items():
        field = _layout(model).fields[name]
        if value is None:
            tests.append(f'"{field.column}" IS NULL')
        else:
            tests.append(f'"{field.column}" = %s')
            values.append(field.get_prep_value(value))
    return select(model, " AND ".join(tests), *values)


def insert(row: Model) -> None:
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    names, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {row._meta.db_table} ({names}) VALUES ({places})"
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(sql, _stored(row, fields))
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", _stored(row, fields))
            (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, names: Collection[str]) -> None:
    fields = [field for field in row._meta.concrete_fields if field.name in names]
    if not fields:
        return
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        sql = f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s"
        cursor.execute(sql, [*_stored(row, fields), row.pk])
        if cursor.rowcount != 1:
            raise DatabaseError(f"The {row._meta.model_name} to update is gone.")


def _stored(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    # A link may have been made to a row that had no id yet.
    row._prepare_related_fields_for_save("save")  # type: ignore[attr-defined]
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


class _Layout:
    def __init__(self, model: type[Model]) -> None:
        fields, table = model._meta.concrete_fields, model._meta.db_table
        self.fields = {field.attname: field for field in fields}
        self.names = list(self.fields)
        self.columns = ", ".join(f'{table}."{field.column}"' for field in fields)
        self.converters = [
            (place, convert) for place, field in enumerate(fields) for convert in _converters(field)
        ]


def _converters(field: "Field[Any, Any]") -> list[Callable[[Any], Any]]:
    """They read only the connection's settings, so every thread can use them."""
    database, column = connections[DEFAULT_DB_ALIAS], field.cached_col
    steps = [*database.ops.get_db_converters(column), *column.get_db_converters(database)]
    return [lambda value, step=step: step(value, column, database) for step in steps]  # type: ignore[misc]


_layout: Callable[[type[Model]], _Layout] = cache(_Layout)
