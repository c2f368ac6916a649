"""How a text mentions a page: `[[name]]`, `[[name|other words]]` or `@name`.

A text stays as it was typed, beside the pages that its names stood for then. So a mention follows a rename,
and a reader from whom the page is hidden gets neither its new name nor its ref.
"""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass

from rules.text import fold
from sheets import limits

# By the ref of each page, the folded names that a text calls it.
Mentions = dict[str, list[str]]

MOST_WORDS = 8
_ARTICLES = {"le", "la", "les", "un", "une", "the", "a", "an"}
_BRACKETS = r"(?<![!\\])\[\[(?P<name>[^\[\]|\n]{1,200}?)(?:\\?\|(?P<alias>[^\[\]\n]{0,200}))?\]\]"
_AT = r"(?<![\w/\\@])@(?=(?P<words>[^\W\d_][^\n@\[\]]{0,90}))"
_TASK = re.compile(r" *(?:[-+*]|\d+\.) +\[([ xX])\] ")
MENTION = re.compile(f"{_BRACKETS}|{_AT}")
CODE = r"(?P<code>```(?s:.*?)```|`[^`\n]+`)"
CODE_OR_MENTION = re.compile(f"{CODE}|{MENTION.pattern}")
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
# As in `2*3` and `(1+2)*SOL`: no emphasis.
TIMES = re.compile(r"(?<=[\d)])\*(?=[^\W_]|\()|(?<=[^\W_])\*(?=\d)")
_INLINE_MARKS = rf"(?!{TIMES.pattern})\*|[`~|]|(?<!\w)_|_(?!\w)|{_AT}"
_MARKS = re.compile(rf"(?m)^[ >#|:+-]*(?:\d+\. )?(?:\[[ xX]\])?|{_INLINE_MARKS}")
_MARKS_OF_A_POST = re.compile(rf"(?m)^[ >]*(?:#+ )?|{_INLINE_MARKS}")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Mention:
    # What it may name, longest first: nothing marks the end of a name that follows `@`.
    names: tuple[str, ...]
    alias: str = ""

    @classmethod
    def of(cls, found: re.Match[str]) -> "Mention":
        if words := found["words"]:
            ends = [word.end() for word in _WORD.finditer(words)][:MOST_WORDS]
            return cls(tuple(words[:end] for end in reversed(ends) if end <= limits.NAME))
        # Obsidian names a heading after `#`.
        name = " ".join(found["name"].partition("#")[0].split())
        return cls((name,) if 0 < len(name) <= limits.NAME else (), (found["alias"] or "").strip())

    @property
    def new_name(self) -> str:
        """The name of the page to create: an article and its noun, or a word, then any with a capital."""
        name = self.names[-1]
        for longer in reversed(self.names[:-1]):
            added = longer[len(name) :]
            if not added[0].isspace() or not (added[1].isupper() or name.lower() in _ARTICLES):
                break
            name = longer
        return " ".join(name.split())


def name_key(name: str) -> str:
    return " ".join(fold(name).split())


def mentions_in(text: str) -> Iterator[Mention]:
    found = (Mention.of(each) for each in CODE_OR_MENTION.finditer(text) if not each["code"])
    return (mention for mention in found if mention.names)


def refs_by_name(mentions: Mentions) -> dict[str, int]:
    return {name: int(ref) for ref, names in mentions.items() for name in names}


def typed_words(found: re.Match[str], bound: Container[str] = ()) -> str:
    """What stands for a mention that leads nowhere. An `@` stays, unless it marks a `bound` name."""
    if bound and found["words"] and any(name_key(name) in bound for name in Mention.of(found).names):
        return ""
    return ((found["alias"] or "").strip() or found["name"].strip()) if found["name"] else found[0]


def without_mentions(text: str, mentions: Mentions | None = None) -> str:
    """The text as a reader who knows no other page has it, still in Markdown."""
    bound = refs_by_name(mentions or {})
    return CODE_OR_MENTION.sub(lambda found: typed_words(found, bound), text)


def new_names(mentions: Mentions, names: Mapping[int, str]) -> dict[str, str]:
    """By the folded name that a text uses, what its page is now called, if `names` has another for it."""
    named = refs_by_name(mentions).items()
    return {key: names[ref] for key, ref in named if ref in names and name_key(names[ref]) != key}


def with_new_names(text: str, mentions: Mentions, names: Mapping[int, str]) -> str:
    """Each mention of a page that `names` calls otherwise becomes that name, in plain words."""
    bound, renamed = refs_by_name(mentions), new_names(mentions, names)
    pieces, done = [], 0
    for found in CODE_OR_MENTION.finditer(text) if renamed else ():
        typed = () if found["code"] or found["alias"] else Mention.of(found).names
        name = next((name for name in typed if name_key(name) in bound), "")
        if name_key(name) in renamed:
            pieces += [text[done : found.start()], renamed[name_key(name)]]
            done = found.end() + (len(name) if found["words"] else 0)
    return "".join([*pieces, text[done:]])


def without_new_aliases(text: str, before: str) -> str:
    """An alias that `before` did not have is left as plain words."""
    return CODE_OR_MENTION.sub(
        lambda found: typed_words(found) if found["alias"] and found[0] not in before else found[0], text
    )


def without_aliases_of(names: Container[str], text: str) -> str:
    """An alias for one of these folded names is left as plain words."""

    def as_edited(found: re.Match[str]) -> str:
        hides = found["alias"] and any(name_key(name) in names for name in Mention.of(found).names)
        return typed_words(found) if hides else found[0]

    return MENTION.sub(as_edited, text)


def with_escaped_aliases(text: str) -> str:
    """In a table, a bare `|` would cut a mention in two, and show the name that its alias stands for."""
    return CODE_OR_MENTION.sub(
        lambda found: f"[[{found['name']}\\|{found['alias']}]]" if found["alias"] else found[0], text
    )


def excerpt(text: str, most: int = 140, *, post: bool = False) -> str:
    """Its first words, on one line and without Markdown's marks. A `post` keeps its dashes."""
    start = _LINK.sub(r"\1", without_mentions(text)[: 10 * most])
    words = " ".join((_MARKS_OF_A_POST if post else _MARKS).sub("", start).split())
    return words if len(words) <= most else words[: most - 1].rsplit(" ", 1)[0] + "…"


def outline(text: str) -> str:
    """Like `excerpt`, with its lines told apart and its tick boxes as they stand."""
    lines = []
    for line in text.split("\n", 20)[:20]:
        task = _TASK.match(line)
        box = ("☐ " if task[1] == " " else "☑ ") if task else ""
        lines.append(box + excerpt(line))
    return " · ".join(filter(None, lines))


def note_name(text: str) -> str:
    """A note that was written with no name is called by its first words."""
    lines = (excerpt(line, 60) for line in without_mentions(text).split("\n", 20)[:20])
    return next(filter(None, lines), "Note")
