"""One Markdown file: its properties, its text, and what of it is for the MC alone."""

import codecs
import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import yaml

from rules.text import clean, fold
from sheets.archive.markdown import syntax
from sheets.models import PageKind
from sheets.models.mentions import CODE

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".bmp")

_LONGEST_PROPERTIES = 5_000
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?P<source>(?s:.*?)\n)??---[ \t]*(?:\n|\Z)")
_CALLOUT = re.compile(r"(?P<quote>(?:[ \t]*>){1,20})[ \t]*\[!(?P<kind>[^\]\n]{1,40})\][+-]?(?P<title>.*)")
_COMMENT = re.compile(rf"{CODE}|%%(?P<comment>(?s:.*?))(?:%%|\Z)")
_SECRET_CALLOUTS = {syntax.SECRET, syntax.LEARNED, syntax.THEORY, "secrets", "mc", "mj", "gm", "dm"}
_KIND_PROPERTIES = ("type", "kind", "sorte", "category", "categorie", "tags", "tag")
_PICTURE_PROPERTIES = ("image", "picture", "portrait", "cover", "banner")
_KIND_WORDS = {
    PageKind.PNJ: "pnj npc personnage perso character person people gens",
    PageKind.LIEU: "lieu lieux place location endroit",
    PageKind.FACTION: "faction organisation organization",
    PageKind.INDICE: "indice clue handout",
    PageKind.NOTE: "note",
}
_KINDS = {
    word + end: kind for kind, words in _KIND_WORDS.items() for word in words.split() for end in ("", "s")
}


@dataclass
class Note:
    kind: str = ""
    # The name that an export gave it, if its file could not have it.
    name: str = ""
    aliases: list[str] = field(default_factory=list)
    picture: str = ""
    text: str = ""
    secret: str = ""


def read_note(path: PurePosixPath, content: bytes) -> Note:
    """Raises `UnicodeError` if it is neither UTF-8 nor marked as UTF-16."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoded = content.decode("utf-16" if is_wide else "utf-8-sig")
    if "\0" in decoded:
        raise UnicodeError
    note, body, properties = Note(), clean(decoded), ""
    if head := _FRONT_MATTER.match(body):
        body, properties = body[head.end() :], _read_properties(note, head["source"] or "")
    note.kind = note.kind or _kind_among(path.parts[-2::-1]) or PageKind.NOTE
    text, secrets = _without_secret_callouts(body)

    def set_aside(found: re.Match[str]) -> str:
        secrets.append((found["comment"] or "").strip())
        return found["code"] or ""

    note.text = _COMMENT.sub(set_aside, text)
    note.secret = "\n\n".join(filter(None, [*secrets, properties]))
    return note


def _kind_among(names: tuple[str, ...] | list[str]) -> str:
    """As in `PNJ`, `02 - Lieux` or `#monde/faction`. A word among others, as in `Place du marché`, is not."""
    steps = (step for name in names for step in re.split("[/,#]", fold(name)))
    return next(filter(None, (_KINDS.get("".join(re.findall("[a-z]", step))) for step in steps)), "")


def _read_properties(note: Note, source: str) -> str:
    """Gives back those that a page has no place for, as they were written."""
    try:
        # Nodes, not values: nothing is converted, and an alias is never expanded.
        root = yaml.compose(source, yaml.BaseLoader) if len(source) <= _LONGEST_PROPERTIES else None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        root = None
    if not isinstance(root, yaml.MappingNode):
        return source.strip()
    left = []
    starts = [key.start_mark.index for key, _value in root.value]
    for (key, value), start, end in zip(root.value, starts, [*starts[1:], None], strict=False):
        name = fold(key.value) if isinstance(key, yaml.ScalarNode) else ""
        values = _texts_of(value)
        if value.value and not (values and _take_property(note, name, values)):
            left.append(source[start:end].strip())
    return "\n".join(left)


def _texts_of(node: yaml.Node) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    # To YAML, a link without quotes is a list in a list.
    if len(items) == 1 and isinstance(items[0], yaml.SequenceNode):
        items = items[0].value
    texts = (" ".join(clean(each.value).split()) for each in items if isinstance(each, yaml.ScalarNode))
    return list(filter(None, texts))


def _take_property(note: Note, name: str, values: list[str]) -> bool:
    """Whether the page now holds all that it says."""
    if name == syntax.NAME_PROPERTY:
        note.name = values[0]
        return True
    if name in _KIND_PROPERTIES and (kind := _kind_among(values)):
        note.kind = kind if name == "type" else note.kind or kind
        return len(values) == 1
    if name in _PICTURE_PROPERTIES and not note.picture and "://" not in values[0]:
        target = values[0].strip("![]").partition("|")[0]
        note.picture = target if target.lower().endswith(PICTURE_SUFFIXES) else ""
        return bool(note.picture)
    if name in ("aliases", "alias"):
        note.aliases = values
    return False


def _without_secret_callouts(body: str) -> tuple[str, list[str]]:
    """Even one inside a block of code: a fence that was left open must not give a secret away."""
    text: list[str] = []
    secrets: list[list[str]] = []
    inside: re.Pattern[str] | None = None
    for line in body.split("\n"):
        if inside and line.strip():
            # As in any quotation, a line without its `>` still belongs to it.
            secrets[-1].append(inside.sub("", line))
            continue
        after_secret, inside = inside is not None, None
        callout = _CALLOUT.match(line)
        if callout is None:
            text += [] if after_secret and not "".join(text[-1:]).strip() else [line]
            continue
        title = callout["title"].strip()
        if fold(callout["kind"]) in _SECRET_CALLOUTS:
            secrets.append([f"**{title}**"] if title else [])
            inside = re.compile(rf"^(?:[ \t]*>){{1,{callout['quote'].count('>')}}} ?")
        else:
            text.append(f"{callout['quote']} **{title or callout['kind'].capitalize()}**")
    return "\n".join(text), ["\n".join(lines) for lines in secrets]
