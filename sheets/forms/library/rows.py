"""Lists that grow inside a form, with no script: each row posts its key under the list's name."""

import re
from collections.abc import Mapping
from itertools import count

from django.http import QueryDict

from rules.move_data import MAX_LIST

_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")


def keys(data: QueryDict, name: str) -> list[str]:
    return [key for key in dict.fromkeys(data.getlist(name)) if _KEY.fullmatch(key)]


def put(data: QueryDict, prefix: str, values: Mapping[str, object]) -> None:
    """Fill a form in as a browser would."""
    for name, value in values.items():
        field = f"{prefix}-{name}" if prefix else name
        if isinstance(value, list | tuple):
            data.setlist(field, [str(each) for each in value])
        elif value is not None and value is not False:
            data[field] = "on" if value is True else str(value)


def reshaped(posted: QueryDict) -> tuple[QueryDict, str]:
    """The data once its `add` or `remove` button has acted, and the prefix of the row that was added."""
    data = posted.copy()
    if name := data.get("add"):
        present = keys(data, name)
        if len(present) < MAX_LIST:
            key = next(key for n in count(1) if (key := f"n{n}") not in present)
            data.appendlist(name, key)
            return data, f"{name}.{key}"
    name, _, key = data.get("remove", "").rpartition(".")
    if name:
        data.setlist(name, [each for each in data.getlist(name) if each != key])
    return data, ""
