"""Users' Markdown as HTML, at a cost in proportion to its length."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_block import StateBlock, blockquote, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sheets.models import Page
from sheets.models.mentions import MENTION, TIMES, Mention, name_key, typed_words, with_escaped_aliases
from sheets.models.tokens import version_of
from sheets.screens.drawing import draw_macro

# What a text may cost for each of its characters. A short one counts as this long, so it is never held back.
_LINK_CHARACTERS = 8
_QUOTE_LINES = 2
_SHORTEST = 1_000
_MOST_MENTIONS = 500
_MOST_BOXES = 500
_BOX = re.compile(r"\[([ xX])\] +(?=\S)")
_MACROS = "carnet/prose.html"


@dataclass(frozen=True)
class Reading:
    """What one reader gets of a text of the Carnet."""

    # By the folded name that the text uses, the pages that this reader knows.
    pages: Mapping[str, Page] = field(default_factory=dict)
    # The ref of the page and the name of the text, if this reader may tick its boxes.
    ticks: tuple[int, str] | None = None
    # The folded names that stand for a page, whether this reader knows it or not.
    bound: Container[str] = ()


def markdown(text: str, reading: Reading | None = None, *, post: bool = False) -> SafeString:
    """A `post` has no lists: a dash there opens a line of dialogue."""
    parser, without_references = _PARSERS[post]
    size, source = max(len(text), _SHORTEST), with_escaped_aliases(text)
    allowances = {"quote_lines": size * _QUOTE_LINES, "cells": size // 2, "mentions": _MOST_MENTIONS}
    start = {**allowances, "reading": reading or Reading(), "lines": text.split("\n")}
    env = dict(start)
    tokens = parser.parse(source, env)
    room = size * _LINK_CHARACTERS
    for link in (child for token in tokens for child in token.children or () if child.attrs):
        room -= sum(len(escapeHtml(str(value))) for value in link.attrs.values())
        if room < 0:
            # Each `[a]` repeats the address defined for it. They are now shown as they were typed.
            return SafeString(without_references.render(source, start))
    return SafeString(parser.renderer.render(tokens, parser.options, env))


def _next_blank(state: StateBlock, start: int, end: int) -> int:
    return next((line for line in range(start, end) if state.isEmpty(line)), end)


def _bounded_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each quotation may read on to the next blank line, however early it ends.

    Thousands of them in a row would take quadratic time, so past an allowance `>` is plain text.
    """
    if state.env["quote_lines"] < 0 or not blockquote(state, start, end, True):
        return False
    if silent:
        return True
    state.env["quote_lines"] -= _next_blank(state, start, end) - start
    return blockquote(state, start, end, False)


def _bounded_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A short row is filled with empty cells, so a few characters could ask for thousands."""
    if state.env["cells"] < 0 or not table(state, start, end, True):
        return False
    if silent:
        return True
    columns = len(re.findall("-+", state.src[state.bMarks[start + 1] : state.eMarks[start + 1]]))
    state.env["cells"] -= columns * (_next_blank(state, start, end) - start)
    return bool(state.env["cells"] >= 0) and table(state, start, end, False)


def _mention(state: StateInline, silent: bool) -> bool:
    found = MENTION.match(state.src, state.pos, state.posMax) if state.src[state.pos] in "[@" else None
    if not found or silent:
        return False
    pages, mention = state.env["reading"].pages, Mention.of(found)
    names = mention.names if pages and state.env["mentions"] > 0 and not state.linkLevel else ()
    name = next((name for name in names if name_key(name) in pages), None)
    state.pos = found.end()
    if name is None:
        state.pending += typed_words(found, state.env["reading"].bound)
        return True
    state.env["mentions"] -= 1
    page = pages[name_key(name)]
    words = mention.alias or (name if name_key(name) == page.key else page.name)
    state.push("html_inline", "", 0).content = draw_macro(_MACROS, "mention", page.ref, words)
    state.pos += len(name) if found["words"] else 0
    return True


def _times(state: StateInline, silent: bool) -> bool:
    if silent or not TIMES.match(state.src, state.pos, state.posMax):
        return False
    state.pending += "*"
    state.pos += 1
    return True


def _text(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """A guillemet stays on the line of its word."""
    return escapeHtml(tokens[index].content.replace("« ", "«\u00a0").replace(" »", "\u00a0»"))


def _boxes(state: StateCore) -> None:
    """A list item that starts with `[ ]` or `[x]`."""
    tokens, room = state.tokens, _MOST_BOXES
    for item, inline in zip(tokens, tokens[2:], strict=False):
        box = item.type == "list_item_open" and inline.type == "inline" and _BOX.match(inline.content)
        if not (box and inline.map and inline.children and room):
            continue
        first, line = inline.children[0], inline.map[0]
        if first.type != "text" or not first.content.startswith(box[0].rstrip()):
            continue
        room -= 1
        first.content = first.content[3:].lstrip()
        source = "".join(state.env["lines"][line : line + 1])
        seen = version_of(source.replace(f"[{box[1]}]", "[ ]", 1))
        label = "".join(each.content for each in inline.children if each.type in ("text", "code_inline"))
        html = draw_macro(_MACROS, "box", box[1] != " ", label[:80], state.env["reading"].ticks, line, seen)
        inline.children.insert(0, Token("html_inline", "", 0, content=html))
        item.attrSet("class", "task")


def _cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """The CSP allows no `style`."""
    if style := tokens[index].attrs.pop("style", None):
        tokens[index].attrSet("class", str(style).replace("text-align:", "align-"))
    return str(renderer.renderToken(tokens, index, options, env))


def _parser(*without: str) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["strikethrough", "table"])
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("blockquote", _bounded_quote, {"alt": interrupts})
    parser.block.ruler.at("table", _bounded_table, {"alt": interrupts[:2]})
    parser.inline.ruler.before("link", "mention", _mention)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.add_render_rule("text", _text)
    parser.core.ruler.push("boxes", _boxes)
    parser.add_render_rule("th_open", _cell)
    parser.add_render_rule("td_open", _cell)
    # No images: a note must not make a reader's browser call another host.
    return parser.disable(["image", *without])


_PARSERS = {
    post: (_parser(*without), _parser(*without, "reference"))
    for post, without in ((False, ()), (True, ("list", "lheading")))
}
