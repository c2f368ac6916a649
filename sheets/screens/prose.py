"""Users' Markdown as HTML."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# No images: a note must not make a reader's browser call another host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


def markdown(text: str) -> SafeString:
    return SafeString(_MARKDOWN.render(text))
