"""Fragments already drawn, so that six screens with the same view cost one rendering."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from django.utils.safestring import SafeString
from django.utils.translation import get_language

MOST_CHARACTERS = 2_000_000

_lock = threading.Lock()
_fragments: OrderedDict[Hashable, SafeString] = OrderedDict()
_size = 0
_histories: dict[str, str] = {}


def note_history(campaign: str, history: str) -> None:
    """Forget every fragment when a campaign turns up in another history, where versions are used again."""
    global _size
    if _histories.setdefault(campaign, history) != history:
        with _lock:
            _fragments.clear()
            _histories[campaign], _size = history, 0


def remembered(key: Hashable, draw: Callable[[], SafeString]) -> SafeString:
    """`key` must hold all that the fragment depends on: its campaign, its version and the rights it shows."""
    global _size
    key = key, get_language()
    if (html := _fragments.get(key)) is not None:
        return html
    html = draw()
    with _lock:
        if key not in _fragments:
            _fragments[key] = html
            _size += len(html)
        while _size > MOST_CHARACTERS:
            _size -= len(_fragments.popitem(last=False)[1])
    return html
