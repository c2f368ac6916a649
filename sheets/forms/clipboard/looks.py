"""How each element of copied HTML looks. Word processors say with styles what a web page says with tags."""

import re
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
USUAL_POINTS = 12.0
BOLD_WEIGHT = 600

_DECLARATION = re.compile(r"(?<![\w-])(font-weight|font-size|white-space|display|mso-list)\s*:([^;]{1,80})")
_SIZE = re.compile(r"(\d{1,3}(?:\.\d+)?)(pt|px|rem|em|%)")

Style = dict[str, str]


@dataclass(frozen=True, slots=True)
class Look:
    bold: bool = False
    points: float = USUAL_POINTS
    keeps_lines: bool = False
    # These two are not inherited.
    display: str = ""
    word_list: str = ""  # Word's `mso-list`: a list's paragraph, or "ignore" for its bullet.


def looks_of(soup: BeautifulSoup) -> dict[int, Look]:
    """By the `id()` of each element, since elements with the same content are equal."""
    classes = _class_styles(soup)
    looks = {id(soup): Look()}
    for tag in soup.find_all(True):
        style: Style = {}
        for name in tag.get_attribute_list("class"):
            style |= classes.get(name, {})
        style |= _declared(str(tag.get("style", "")))
        looks[id(tag)] = _look(tag, style, looks[id(tag.parent)])
    return looks


def _declared(css: str) -> Style:
    return {name: value.strip() for name, value in _DECLARATION.findall(css.lower())}


def _class_styles(soup: BeautifulSoup) -> dict[str, Style]:
    """Word puts a document's named styles in a stylesheet, as `p.MoveTitle, li.MoveTitle {…}`."""
    classes: dict[str, Style] = {}
    for sheet in soup.find_all("style"):
        for rule in str(sheet.string or "").split("}"):
            selectors, _, css = rule.partition("{")
            style = _declared(css)
            for selector in selectors.split(","):
                if simple := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()):
                    classes.setdefault(simple[1], {}).update(style)
    return classes


def _look(tag: Tag, style: Style, around: Look) -> Look:
    weight = style.get("font-weight", "inherit")
    if weight == "inherit":
        bold = around.bold or tag.name in ("b", "strong", "dt")
    else:
        # Google Docs wraps all that it copies in a <b> whose weight is normal.
        bold = int(weight) >= BOLD_WEIGHT if weight.isdecimal() else weight.startswith("bold")
    spacing = style.get("white-space", "pre" if tag.name == "pre" else "")
    return Look(
        bold,
        _points(style.get("font-size", ""), around.points),
        spacing.startswith(("pre", "break-spaces")) if spacing else around.keeps_lines,
        style.get("display", ""),
        style.get("mso-list", ""),
    )


def _points(size: str, around: float) -> float:
    if not (written := _SIZE.match(size)):
        return around
    unit = {"pt": 1, "px": 0.75, "rem": USUAL_POINTS, "em": around, "%": around / 100}[written[2]]
    return round(float(written[1]) * unit, 1)
