"""Lists that grow inside a form, with no script: each row posts its key under the list's name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from django.http import QueryDict
from django.utils.translation import get_language

from rules.effects import EFFECTS
from rules.move_data import MAX_LIST
from sheets.forms.fields import Form

MAX_REMOVED = 100
_KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,63}")


def keys(data: QueryDict, name: str) -> list[str]:
    return [key for key in dict.fromkeys(data.getlist(name)) if _KEY.fullmatch(key)]


def hide_errors(forms: Iterable[Form]) -> None:
    """A form that is still being filled in shows no errors."""
    for form in forms:
        form.errors.clear()


def put(data: QueryDict, values: Mapping[str, object], prefix: str = "") -> None:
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


@dataclass(frozen=True)
class Removed:
    """A row that was taken out of its list. Its fields stay in the form, so that it can be put back."""

    list: str
    key: str
    label: str
    fields: Iterable[tuple[str, str]]
    just_now: bool


def removed_rows(data: QueryDict) -> list[Removed]:
    rows = []
    for marker in [name for name in data if name.endswith("-removed")][-MAX_REMOVED:]:
        prefix = marker.removesuffix("-removed")
        name, _, key = prefix.rpartition("_")
        if _KEY.fullmatch(key) and key not in data.getlist(name):
            fields = _fields(data, prefix)
            rows.append(Removed(name, key, _label(fields), fields, data.get("remove") == prefix))
    return rows


def reshaped(posted: QueryDict) -> tuple[QueryDict, str]:
    """The data once its `add` or `remove` button has acted, and the prefix of the row that was added."""
    data = posted.copy()
    if (name := data.get("add")) and len(present := keys(data, name)) < MAX_LIST:
        free = (key for n in count(1) if (key := f"n{n}") not in present)
        key = data.get("row") or next(key for key in free if f"{name}_{key}-removed" not in data)
        place = data.get(f"{name}_{key}-removed", "")
        present.insert(int(place) if re.fullmatch("[0-9]{1,2}", place) else len(present), key)
        data.setlist(name, present)
        data.pop(f"{name}_{key}-removed", None)
        return data, f"{name}_{key}"
    prefix = data.get("remove", "")
    name, _, key = prefix.rpartition("_")
    if key in (present := keys(data, name)):
        data.setlist(name, [each for each in present if each != key])
        if _label(_fields(data, prefix)):
            data[f"{prefix}-removed"] = str(present.index(key))
    return data, ""


def _fields(data: QueryDict, prefix: str) -> list[tuple[str, str]]:
    """A row's own fields, and those of the lists under it."""
    names = [name for name in data if name.rpartition("-")[0] == prefix or name.startswith(f"{prefix}_")]
    return [(name, value) for name in names for value in data.getlist(name)]


def _label(fields: list[tuple[str, str]]) -> str:
    """What a row is called, or nothing if it was left blank."""
    effects = {kind.value: described.label.get(get_language()) for kind, described in EFFECTS.items()}
    for name, value in fields:
        field = name.rpartition("-")[2]
        if field in ("text", "name", "marqueurs") and value.strip():
            return value
        if field == "kind" and value in effects:
            return effects[value]
    return ""
