"""What Obsidian reads in a text and Tablée does not, and the names that a link can hold."""

import re

from sheets import limits
from sheets.models.mentions import CODE, name_key

# The property that holds a page's name, when its file cannot.
NAME_PROPERTY = "tablee-name"
# Callouts that an export writes. An import puts them all in the page's secret.
SECRET, LEARNED, THEORY = "secret", "learned", "theory"

_TAG = r"(?=/?[A-Za-z][A-Za-z0-9-]*[\s/>])"
_ACTIVE = re.compile(rf"{CODE}|(?<!\\)(?:<{_TAG}|!(?=\[))|(?<=%)%")
_ESCAPED = re.compile(rf"{CODE}|\\(?P<sign><{_TAG}|!(?=\[)|(?<=%\\)%)")
_CALLOUT = re.compile(r"(?m)^([ \t>]*\[)!")
_ESCAPED_CALLOUT = re.compile(r"(?m)^([ \t>]*\[)\\!")
_NOT_IN_LINKS = str.maketrans({"[": "(", "]": ")", "|": "-", "#": "", "^": ""})


def escape(text: str) -> str:
    """So that no comment, callout, HTML or remote picture comes of what someone typed."""
    return _CALLOUT.sub(r"\1\\!", _ACTIVE.sub(lambda found: found["code"] or f"\\{found[0]}", text))


def unescape(text: str) -> str:
    return _ESCAPED.sub(lambda found: found["code"] or found["sign"], _ESCAPED_CALLOUT.sub(r"\1!", text))


def linkable(name: str) -> str:
    return " ".join(name.translate(_NOT_IN_LINKS).split())[: limits.NAME].strip()


def link(target: str, words: str, found: re.Match[str]) -> str:
    """A link to put in place of `found`. In a table's row, a bare `|` would end the cell."""
    if not words:
        return f"[[{target}]]"
    # No row that a person wrote is longer.
    start = max(found.start() - limits.ANSWER, 0)
    line = found.string[start : found.start()].rpartition("\n")[2]
    bar = "\\|" if "\\|" in found[0] or line.lstrip("> \t").startswith("|") else "|"
    return f"[[{target}{bar}{words.replace('[', '(').replace(']', ')')}]]"


def numbered(name: str, mark: int | str) -> str:
    suffix = f" ({str(mark)[: limits.NAME // 2]})"
    return name[: limits.NAME - len(suffix)].rstrip() + suffix


class Names:
    """Hands out names that differ by more than case and accents."""

    def __init__(self, taken: set[str] | None = None) -> None:
        self._taken = taken or set()
        self._numbers: dict[str, int] = {}

    def take(self, name: str, *others: str) -> str:
        """The first of these that is free, or else `name` with a number."""
        key = name_key(name)
        free = next((each for each in (name, *others) if name_key(each) not in self._taken), None)
        while free is None or name_key(free) in self._taken:
            self._numbers[key] = self._numbers.get(key, 1) + 1
            free = numbered(name, self._numbers[key])
        self._taken.add(name_key(free))
        return free
