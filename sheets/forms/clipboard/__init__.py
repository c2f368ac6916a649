"""The HTML that a copy carries, as Markdown for a text field. It is only ever read, never shown."""

import re
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from bs4.element import NavigableString, PreformattedString
from markdownify import ATX, MarkdownConverter

from sheets.forms.clipboard.blocks import retag
from sheets.forms.clipboard.looks import HEADINGS, Look, looks_of

MAX_CHARACTERS = 1_500_000
MAX_TAGS = 30_000
MAX_DEPTH = 60

# They stand for `**` until neighbouring runs of bold have been joined.
_OPEN, _CLOSE = "\x02", "\x03"
_CONVERTED = ["p", "div", "br", "hr", "ul", "ol", "li", "table", "tr", "td", "th", "q", *HEADINGS]
_ENDED_BY = {
    "p": ("p",),
    "li": ("p", "li"),
    "td": ("p", "td", "th"),
    "th": ("p", "td", "th"),
    "tr": ("p", "td", "th", "tr"),
}


class TooLarge(Exception):
    pass


def to_markdown(html: str) -> str:
    """Empty if it has no heading, list, table or bold: the copy's plain text then says as much."""
    if len(html) > MAX_CHARACTERS or html.count("<") > MAX_TAGS:
        raise TooLarge
    try:
        # In a <div>, so that it is never taken for the name of a file.
        soup = _Soup(f"<div>{html}</div>", "html.parser")
    except ParserRejectedMarkup:
        return ""
    looks = looks_of(soup)
    retag(soup, looks)
    text = _Converter(looks).convert_soup(soup)
    if _OPEN not in text and not soup.find(["li", "tr", *HEADINGS]):
        return ""
    lines = "\n".join(_with_bold(line) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def _with_bold(line: str) -> str:
    line = re.sub(rf"{_CLOSE}(\s*){_OPEN}", r"\1", line)
    indent = " " * (len(line) - len(line.lstrip(" ")))
    words = re.sub(" +", " ", line.strip()).replace(_OPEN, "**").replace(_CLOSE, "**")
    return indent + words if words.startswith("- ") else words


class _Soup(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:
        # Both parsing and converting cost by the depth.
        if len(self.tagStack) > MAX_DEPTH:
            raise TooLarge
        super().pushTag(tag)

    def handle_starttag(self, name: str, *args: Any, **kwargs: Any) -> Tag | None:
        # HTML lets these go unclosed, and Python's parser would put each inside the one before.
        while self.currentTag and self.currentTag.name in _ENDED_BY.get(name, ()):
            self.handle_endtag(self.currentTag.name)
        return super().handle_starttag(name, *args, **kwargs)


class _Converter(MarkdownConverter):
    """Writes only what the readers go by, so that the text stays easy to correct by hand."""

    def __init__(self, looks: dict[int, Look]) -> None:
        super().__init__(convert=_CONVERTED, heading_style=ATX)
        self.looks = looks

    def process_text(self, el: NavigableString, parent_tags: set[str]) -> str:
        if isinstance(el, PreformattedString):  # Such as Word's `<![if !supportLists]>`.
            return ""
        look = self.looks[id(el.parent)]
        text = re.sub(r"[\x00-\x08]", "", el)
        lines = text.split("\n") if look.keeps_lines else [text]
        lines = [re.sub(r"[ \t\r\n]+", " ", line) for line in lines]
        if look.bold and parent_tags.isdisjoint(HEADINGS):
            lines = [_bold(line) for line in lines]
        return "\n".join(lines)

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        first, *others = [line for line in text.split("\n") if line.strip()] or [""]
        return "\n" + "\n  ".join([f"- {first.strip()}", *others]) + "\n" if first else ""

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n|{text}\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {' '.join(text.split())} |"

    convert_th = convert_td


def _bold(text: str) -> str:
    words = text.strip()
    # A code editor shows Markdown's own headings and bold in bold.
    if not words or words.startswith(("#", "**")):
        return text
    return text.replace(words, f"{_OPEN}{words}{_CLOSE}", 1)
