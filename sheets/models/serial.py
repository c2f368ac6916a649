"""Dataclasses to and from what a JSON column holds."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def load(kind: type[T], data: object) -> T:
    loaded: T = _adapter(kind).validate_python(data)
    return loaded


def dump(value: object) -> dict[str, Any]:
    """Defaults are left out, so a default of a stored field must never change."""
    data: dict[str, Any] = _adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    return data
