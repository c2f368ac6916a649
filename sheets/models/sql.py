"""Rows from SQL that is written out. The fields convert their values, as they do for the ORM.

`QuerySet.raw` looks for those converters again at each query, and `filter` builds its SQL anew.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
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
