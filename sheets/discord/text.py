"""Text that Discord shows as it was typed, within Discord's limits."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from sheets.screens.prose import markdown

TITLE = 256
DESCRIPTION = 4_096

BOLD, ITALIC, STRUCK = "**", "*", "~~"

# What would begin a style, a mention, a link or an emoji, then a heading, a quotation or a list.
_MARK = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|^[#>+-]")
_NUMBERED = re.compile(r"^(\d+)\.(?=\s)")


class Line(NamedTuple):
    text: str
    style: str = ""


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _written(line: Line) -> str:
    rows = (_NUMBERED.sub(r"\1\\.", _MARK.sub(r"\\\g<0>", row.strip())) for row in line.text.split("\n"))
    return "\n".join(row and f"{line.style}{row}{line.style}" for row in rows)


def fitted(line: Line, room: int) -> str:
    """It is cut before it is escaped, so that no mark is left without its backslash."""
    if length(whole := _written(line)) <= room:
        return whole

    def cut(end: int) -> str:
        return _written(line._replace(text=line.text[:end].rstrip() + "…"))

    fitting = bisect_right(range(min(len(line.text), room)), room, key=lambda end: length(cut(end)))
    return cut(fitting - 1) if fitting else ""


def description(lines: Iterable[Line]) -> str:
    written = [(line, _written(line)) for line in lines if line.text.strip()]
    if length(whole := "\n".join(text for _line, text in written)) <= DESCRIPTION:
        return whole
    ending = _written(Line(_("La suite est dans Tablée."), ITALIC))
    kept, room = [], DESCRIPTION - length(ending)
    for line, text in written:
        kept.append(fitted(line, room - 1))
        room -= length(text) + 1
        if room <= 0:
            break
    return "\n".join(filter(None, [*kept, ending]))


def without_markdown(text: str, *, post: bool = False) -> str:
    """The words that the table reads. In the drawn page, any `<` is one of our own tags."""
    drawn = re.sub(r"<li[^>]*>\s*", "• ", markdown(text, post=post))
    drawn = re.sub(r"</t[dh]>\n(?=<t[dh])", " · ", drawn).replace("</p>\n<p>", "\n\0\n")
    rows = html.unescape(re.sub(r"<[^>]*>", "", drawn)).split("\n")
    return "\n".join(row for row in rows if row.strip()).replace("\0", "")
