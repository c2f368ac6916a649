"""The one cache: drawn fragments, and the Moves that every roll reads."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

MOST_CHARACTERS = 3_000_000
# What a key and its place in the cache take, counted in characters.
_OVERHEAD = 300

_lock = threading.Lock()
_values: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MOST_CHARACTERS, getsizeof=lambda kept: kept[1])


def cached(key: Hashable, make: Callable[[], T], size: Callable[[Any], int] = len) -> T:
    """`key` must hold all that the value depends on. None is never kept."""
    with _lock:
        kept = _values.get(key)
    if kept:
        return kept[0]  # type: ignore[no-any-return]
    value = make()
    if value is not None and (characters := size(value) + _OVERHEAD) <= MOST_CHARACTERS:
        with _lock:
            _values[key] = value, characters
    return value


def clear() -> None:
    with _lock:
        _values.clear()
