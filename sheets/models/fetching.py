"""The plain reads of every tap. The ORM takes ten times longer to write their SQL than all the rest."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)

_OPERATORS = {"": "=", "lt": "<", "lte": "<=", "gt": ">", "in": "IN"}
# SQLite refuses to compare with a larger number, and no column holds one this large.
_HUGE = 2**62


def fetch(model: type[M], *, order: str = "", limit: int | None = None, **filters: Any) -> list[M]:
    """The same rows as `filter(**filters).order_by(order)[:limit]`."""
    order = order or str((model._meta.ordering or ["pk"])[0])
    if not filters or any(name.partition("__")[2] not in _OPERATORS for name in filters):
        return list(model._default_manager.filter(**filters).order_by(order)[:limit])
    conditions, values = zip(*(_condition(model, *each) for each in filters.items()), strict=True)
    column, direction = _field(model, order.removeprefix("-")).column, "DESC" if "-" in order else "ASC"
    where = " AND ".join(conditions)
    select, names, converters = _reading(model)
    sql = f'{select} WHERE {where} ORDER BY "{column}" {direction}'
    if limit is not None:
        sql += f" LIMIT {limit:d}"
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [value for some in values for value in some])
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for place, convert, expression in converters:
            row[place] = convert(row[place], expression, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def first(model: type[M], **filters: Any) -> M | None:
    return next(iter(fetch(model, limit=1, **filters)), None)


def attach(rows: Sequence[M], name: str, known: Iterable[Model] = ()) -> list[M]:
    """Do for these rows what `select_related(name)` does, with one query for those not already `known`."""
    if rows:
        field = _field(type(rows[0]), name)
        related = {each.pk: each for each in known}
        if missing := {getattr(row, field.attname) for row in rows} - {None, *related}:
            related |= {each.pk: each for each in fetch(field.related_model, pk__in=missing)}
        for row in rows:
            if (pk := getattr(row, field.attname)) in related:
                field.set_cached_value(row, related[pk])
    return list(rows)


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """How to select a model's columns, their names, and what the ORM would do to each value."""
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    fields = model._meta.concrete_fields
    converters = [
        (place, convert, expression)
        for place, expression in enumerate(field.get_col(table) for field in fields)
        for convert in connection.ops.get_db_converters(expression) + expression.get_db_converters(connection)
    ]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {columns} FROM {table}", [field.attname for field in fields], converters


def _field(model: type[Model], name: str) -> Any:
    return model._meta.pk if name == "pk" else model._meta.get_field(name)


def _condition(model: type[Model], keyword: str, value: Any) -> tuple[str, list[object]]:
    name, _, lookup = keyword.partition("__")
    field = _field(model, name)
    column = f'"{field.column}"'
    if value is None and not lookup:
        return f"{column} IS NULL", []
    # Written as the partial indexes are, or SQLite would not use them.
    if field.get_internal_type() == "BooleanField" and not lookup:
        return column if value else f"NOT {column}", []
    values = [_parameter(field, each) for each in (value if lookup == "in" else [value])]
    return f"{column} {_OPERATORS[lookup]} ({', '.join(['%s'] * len(values)) or 'NULL'})", values


def _parameter(field: Any, value: object) -> object:
    value = value.pk if isinstance(value, Model) else value
    if type(value) is int:
        return max(-_HUGE, min(value, _HUGE))
    return field.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS])
