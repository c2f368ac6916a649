"""Gives copied HTML the tags that its looks stand for: headings, list items and paragraphs."""

import re
from collections import Counter

from bs4 import BeautifulSoup, Tag

from sheets.forms.clipboard.looks import HEADINGS, Look

TITLE_SCALE = 1.15
LONGEST_TITLE = 100

_UNSEEN = {"head", "title", "style", "script", "template", "noscript", "svg", "img", "video", "xml", "select"}
_PARAGRAPHS = {
    *("blockquote", "pre", "dl", "dt", "dd", "header", "footer", "main", "aside", "nav", "figure"),
    *("details", "summary", "center", "address", "fieldset", "legend", "caption", "section", "article"),
}
_BLOCKS = {"p", "div", "li", "ul", "ol", "table", *HEADINGS}
# A wiki's link to edit a section, a heading's own link, and a footnote's number.
_ASIDES = {"mw-editsection", "headerlink", "reference", "MsoFootnoteReference", "sdfootnoteanc"}


def retag(soup: BeautifulSoup, looks: dict[int, Look]) -> None:
    for tag in soup.find_all(True):
        look = looks[id(tag)]
        if _is_unseen(tag, look):
            tag.clear()
            tag.name = "span"
        elif tag.name == "p" and re.match(r"l\d", look.word_list):
            tag.name = "li"
        elif tag.name in _PARAGRAPHS or (tag.name == "span" and look.display == "block"):
            tag.name = "div"
        if look.display in ("flex", "grid"):
            # Its children stand apart with no space between them, and a small one is a note of its own.
            for child in tag.find_all(True, recursive=False):
                child.insert_after(" ")
                child.name = "div" if child.name == "small" else child.name
    for row in soup.find_all("tr"):
        if _is_layout(row):
            for tag in (row, *row.find_all(["td", "th"], recursive=False)):
                tag.name = "div"
    _promote_large_lines(soup, looks)


def _is_unseen(tag: Tag, look: Look) -> bool:
    hidden = look.display == "none" or tag.has_attr("hidden") or look.word_list == "ignore"
    return hidden or tag.name in _UNSEEN or not _ASIDES.isdisjoint(tag.get_attribute_list("class"))


def _is_layout(row: Tag) -> bool:
    """Whether a table's row frames whole passages, which would not fit on one line."""
    cells = row.find_all(["td", "th"], recursive=False)
    return len(cells) < 2 or any(
        cell.find(["li", "br", "table", *HEADINGS]) or len(cell.find_all(["p", "div"], limit=2)) > 1
        for cell in cells
    )


def _promote_large_lines(soup: BeautifulSoup, looks: dict[int, Look]) -> None:
    """Many authors make a title by enlarging it. Such titles rank by size, from the deepest heading."""
    letters: Counter[float] = Counter()
    for text in soup.strings:
        letters[looks[id(text.parent)].points] += len(text.strip())
    usual = max(letters, key=letters.__getitem__, default=0)
    titles = []
    for tag in soup.find_all(["p", "div"]):
        if any(each.name in _BLOCKS for each in tag.descendants if isinstance(each, Tag)):
            continue
        words = tag.get_text().strip()
        if words and len(words) <= LONGEST_TITLE and words[-1] not in ".,;:":
            points = min(looks[id(text.parent)].points for text in tag.strings if text.strip())
            if points >= usual * TITLE_SCALE and not tag.find_parent(["li", "tr", *HEADINGS]):
                titles.append((tag, points))
    deepest = max((int(tag.name[1]) for tag in soup.find_all(HEADINGS)), default=1)
    sizes = sorted({points for _, points in titles}, reverse=True)
    levels = {points: level for level, points in enumerate(sizes, deepest)}
    for tag, points in titles:
        tag.name = f"h{min(levels[points], len(HEADINGS))}"
