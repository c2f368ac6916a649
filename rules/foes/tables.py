"""A table's cells, put back beside the headings that say what they are."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.foes.line import ARMOUR, DAMAGE, MAX_LINE, PV

_FIELD = re.compile(rf"(?:{PV}|{ARMOUR}|{DAMAGE}) ?:?", re.IGNORECASE)
_VALUE = re.compile(r"\d|d\d|[bwmp]\[", re.IGNORECASE)
_BORDER = re.compile(r"[\t|;]")


def without_tables(text: str) -> str:
    """The same text, with `Nom : Loup` and `PV 6` for a row under `Nom | PV`, and `PV : 6` for `PV | 6`."""
    return "\n".join(_rows(text.split("\n")))


def _rows(lines: Sequence[str]) -> Iterator[str]:
    headings: list[str] = []
    label = ""  # Alone on its line, so its value may be on the next.
    for line, after in pairwise([*lines, ""]):
        row = line.strip(" \r").strip("|")
        cells = [
            cell.strip(' *"\u00a0')
            for cell in (_BORDER.split(row) if _BORDER.search(row) else row.split(","))
        ]
        fields = [bool(_FIELD.fullmatch(cell)) for cell in cells]
        if label and len(cells) == 1 and _VALUE.match(cells[0]):
            line = f"{label.rstrip(' :')} : {cells[0]}"
        elif label:
            yield label
        label = ""
        if fields == [True]:
            label = cells[0]
        elif fields == [True, False] and _BORDER.search(row):
            yield f"{cells[0].rstrip(' :')} : {cells[1]}"
        elif _are_headings(cells, fields) and (_BORDER.search(after) or "," in after):
            headings = cells
        elif (
            1 < len(cells) <= len(headings)
            and len(line) <= MAX_LINE
            and (_BORDER.search(row) or len(cells) == len(headings))
        ):
            # Named outright, so that a title above the table is not taken for the first foe.
            named = any(map(str.isalnum, cells[0])) and not _FIELD.fullmatch(headings[0])
            yield from [f"Nom : {cells[0]}"] * named
            yield ", ".join(filter(None, map(_labelled, headings[named:], cells[named:])))
        else:
            headings = headings if not line.strip() else []
            yield line
    yield label


def _are_headings(cells: Sequence[str], fields: Sequence[bool]) -> bool:
    named = sum(fields) > 1 or (any(fields) and cells[0].lower() in ("nom", "name"))
    return named and not re.search(r"\d", "".join(cells))


def _labelled(heading: str, cell: str) -> str:
    if not any(map(str.isalnum, cell)):
        return ""
    bare = _VALUE.match(cell) and not re.search(rf"\b{PV}|{ARMOUR}", cell, re.IGNORECASE)
    return f"{heading} {cell}" if bare and _FIELD.fullmatch(heading) else cell
