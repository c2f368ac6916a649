"""Lists that grow inside a form, with no script: each row posts its key under the list's name."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from django.http import QueryDict

from rules.move_data import MAX_LIST
from sheets.forms.fields import Form

_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")


def keys(data: QueryDict, name: str) -> list[str]:
    return [key for key in dict.fromkeys(data.getlist(name)) if _KEY.fullmatch(key)]


def hush(forms: Iterable[Form]) -> None:
    """A form that is still being filled in shows no errors."""
    for form in forms:
        form.errors.clear()


def put(data: QueryDict, prefix: str, values: Mapping[str, object]) -> None:
    """Fill a form in as a browser would."""
    for name, value in values.items():
        field = f"{prefix}-{name}" if prefix else name
        if isinstance(value, list | tuple):
            data.setlist(field, [str(each) for each in value])
        elif value is not None and value is not False:
            data[field] = "on" if value is True else str(value)


def focus(forms: Iterable[Form], prefix: str) -> None:
    """Put the cursor in the first field of the row that was just added."""
    for form in forms:
        if form.prefix == prefix:
            next(iter(form.fields.values())).widget.attrs["autofocus"] = True


def reshaped(posted: QueryDict) -> tuple[QueryDict, str]:
    """The data once its `add` or `remove` button has acted, and the prefix of the row that was added."""
    data = posted.copy()
    if name := data.get("add"):
        present = keys(data, name)
        if len(present) < MAX_LIST:
            key = next(key for n in count(1) if (key := f"n{n}") not in present)
            data.appendlist(name, key)
            return data, f"{name}_{key}"
    name, _, key = data.get("remove", "").rpartition("_")
    if name:
        data.setlist(name, [each for each in data.getlist(name) if each != key])
    return data, ""
