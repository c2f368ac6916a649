"""Users' Markdown as HTML, at a cost in proportion to its length."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_block import StateBlock, blockquote

# What a text may cost for each of its characters. A short one counts as this long, so it is never held back.
_LINK_CHARACTERS = 8
_QUOTE_LINES = 2
_SHORTEST = 1_000


def markdown(text: str) -> SafeString:
    size = max(len(text), _SHORTEST)
    env = {"quote_lines": size * _QUOTE_LINES}
    tokens = _MARKDOWN.parse(text, env)
    room = size * _LINK_CHARACTERS
    for link in (child for token in tokens for child in token.children or () if child.attrs):
        room -= sum(len(escapeHtml(str(value))) for value in link.attrs.values())
        if room < 0:
            # Each `[a]` repeats the address defined for it. They are now shown as they were typed.
            return SafeString(_WITHOUT_REFERENCES.render(text, {"quote_lines": size * _QUOTE_LINES}))
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env))


def _bounded_quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Each quotation may read on to the next blank line, however early it ends.

    Thousands of them in a row would take quadratic time, so past an allowance `>` is plain text.
    """
    if state.env["quote_lines"] < 0 or not blockquote(state, start, end, True):
        return False
    if silent:
        return True
    blank = next((line for line in range(start, end) if state.isEmpty(line)), end)
    state.env["quote_lines"] -= blank - start
    return blockquote(state, start, end, False)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
    interrupts = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("blockquote", _bounded_quote, {"alt": interrupts})
    # No images: a note must not make a reader's browser call another host.
    return parser.disable("image")


_MARKDOWN = _parser()
_WITHOUT_REFERENCES = _parser().disable("reference")
