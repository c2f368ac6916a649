"""The plain reads of every tap. The ORM takes five times longer to write their SQL than all the rest."""

from collections.abc import Iterable, Sequence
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
    sql = f'SELECT * FROM {model._meta.db_table} WHERE {where} ORDER BY "{column}" {direction}'
    if limit is not None:
        sql += f" LIMIT {limit:d}"
    return list(model._default_manager.raw(sql, [value for some in values for value in some]))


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
