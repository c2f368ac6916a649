"""The lines that could be a Move's title, judged by their own look and their neighbours'."""

import re
from dataclasses import dataclass

from rules.character import ATTRIBUTES
from rules.move_data import MAX_NAME
from rules.reader import attributes, phrases
from rules.reader.lines import NUMBERED, Line
from rules.reader.lists import BARE


@dataclass(frozen=True)
class Title:
    name: str
    attributes: tuple[str, ...]
    style: str  # The same for titles that are laid out alike.
    level: int = 0
    rest: Line | None = None  # What follows it on the same line.

    @property
    def names_a_chapter(self) -> bool:
        return bool(phrases.CHAPTER.search(phrases.key(self.name)))


_NUMBER = re.compile(r"\d{1,3}(?:\.\d{1,2}){0,2}(?:[.)]| [-–—]) ")
_BRACKET = r"[(\[]([^()\[\]]{1,60})[)\]]"
_SUFFIX = re.compile(rf"(?:{_BRACKET}|[-–—:,] ([A-Z ,/+]{{3,40}})|(\+ ?[^\W\d_]{{2,20}}))$")
_NO_ATTRIBUTE = re.compile(
    r"(?:[12]d6|sans (?:jet|attribut)|pas de jet|aucun|variable|(?:attribut )?au choix|no roll|none|varies)\b"
)
_BARE_CODE = re.compile(rf"(?<=[a-zé]) ({'|'.join(ATTRIBUTES)})$")
_CALLED = re.compile(r"(?:move|nom|name|manœuvre|action|titre|title) ?: ", re.I)
_RUN_IN = re.compile(
    r"[^:.!?]{2,90}?(?:(?P<colon>[!?]? ?:)| [-–—]|[.!?]|(?<=\))|(?= (?:Quand|Lorsque|When) )) (?=[^:])"
)
_AFTER_BOLD = re.compile(rf"(?: ?{_BRACKET})?(?P<mark> ?[:.]| [-–—])? ?")


def candidates(lines: list[Line]) -> dict[int, Title]:
    found = {}
    for index, line in enumerate(lines):
        if line.opens_with_label or phrases.PREREQUISITE.match(line.key):
            continue
        before = lines[index - 1] if index else None
        after = lines[index + 1] if index + 1 < len(lines) else None
        title = (after and _own_line(before, line, after)) or _run_in(before, line, after)
        if title and 0 < len(title.name) <= MAX_NAME and not phrases.RUBRIC.match(phrases.key(title.name)):
            found[index] = title
    return found


def name_in(text: str) -> tuple[str, tuple[str, ...]]:
    """A title without its number, and the attributes that it had in brackets."""
    name = text[lead.end() :] if (lead := _NUMBER.match(text) or _CALLED.match(text)) else text
    name = name.rstrip(" :-–—")
    name = name if name.endswith("..") else name.removesuffix(".")
    if suffix := _SUFFIX.search(name):
        inside = suffix[1] or suffix[2] or suffix[3]
        codes = attributes.listed(inside)
        if codes or _NO_ATTRIBUTE.match(phrases.key(inside)):
            return name[: suffix.start()].strip(" :-–—"), codes
    if code := _BARE_CODE.search(name):
        return name[: code.start()], (code[1],)
    return name.strip(), ()


def without_bracket(name: str, rolled: tuple[str, ...]) -> str:
    """A bracket of unfamiliar words is known for attributes once the Move is seen to roll them."""
    suffix = _SUFFIX.search(name)
    words = (
        set(re.findall(r"[A-Z-]+", phrases.key(suffix[1]).upper())) - {"OU", "OR"}
        if suffix and suffix[1]
        else None
    )
    return name[: suffix.start()].strip() or name if suffix and words and words <= set(rolled) else name


def _own_line(before: Line | None, line: Line, after: Line) -> Title | None:
    text = line.text
    if len(text) > MAX_NAME + 60:
        return None
    name, codes = name_in(text)
    if line.level:
        return Title(name, codes, f"heading {line.level}", line.level)
    if not any(map(str.isalpha, name)) or len(name.split()) > 10:
        return None
    if attributes.rolled(re.sub(_BRACKET, "", text)) is not None:
        return None
    if after.row == line.row and after.bullet and not line.bold:
        return None
    if _CALLED.match(text):
        return Title(name, codes, "called")
    if line.bullet == BARE or (line.bullet and (after.bullet == line.bullet or _in_list(before, line))):
        return None
    opens = after.opens_with_trigger and not after.bullet
    if line.opens_with_trigger and not (opens and text[-1].isalpha()):
        return None
    if line.bold and text.startswith(line.bold):
        alone = name_in(line.bold)[0] == name and not (text.endswith(":") and after.bullet)
        return Title(name, codes, "bold") if alone else None
    if text[-1] in ",;" or name in ATTRIBUTES:
        return None
    if name.isupper() and len(name) > 3:
        return Title(name, codes, "capitals")
    return Title(name, codes, f"plain {line.bullet}") if codes or _stands_out(before, line, after) else None


def _stands_out(before: Line | None, line: Line, after: Line) -> bool:
    """Whether a line with no markup reads as a title rather than as a short sentence."""
    text = line.text
    parted = before is None or line.gap or bool(before.bullet)
    if after.opens_a_move:
        if text[-1] in ".?!…":
            sentence = text[-1] == "." and (after.gap or not line.gap)
            return before is None or (parted and len(text.split()) <= 6 and not sentence)
        return parted or text[0].isalpha() or text[0] in '«“"'
    if text[-1] in ".:…" or text[0].islower() or text.count(",") > 1:
        return False
    if before is None or (line.gap and ": " not in text):
        return line.bullet in ("", NUMBERED) or before is None
    listed = line.bullet or after.bullet or before.text.endswith(":")
    return not (listed or ": " in text or text[-1] in "?»)") and text[0].isalpha()


def _in_list(before: Line | None, line: Line) -> bool:
    return before is not None and (
        before.bullet == line.bullet or (before.text.endswith(":") and not line.gap)
    )


def _run_in(before: Line | None, line: Line, after: Line | None) -> Title | None:
    """A title on the same line as its Move, as in « Sixième sens : quand tu… »."""
    bold = bool(line.bold) and line.text.startswith(line.bold)
    match = _AFTER_BOLD.match(line.text, len(line.bold)) if bold else _RUN_IN.match(line.text)
    if (
        not match
        or line.opens_with_trigger
        or line.bullet == BARE
        or not (text := line.text[match.end() :].lstrip(" :.-–—"))
    ):
        return None
    name, codes = name_in(line.text[: match.end()])
    rest = Line(text[0].upper() + text[1:], row=line.row, last_row=line.last_row)
    # « Coriace : » is an attribute among others, and a title on its own.
    word = " " not in name and not rest.opens_with_trigger and attributes.listed(name)
    beside = (each.text[:40].partition(":")[0] for each in (before, after) if each)
    an_attribute = word and (name.isupper() or any(map(attributes.listed, beside)))
    if len(name.split()) > 8 or name[:1].islower() or attributes.rolled(name) is not None or an_attribute:
        return None
    if bold:
        parted = bool(match["mark"]) or line.bold[-1] in ":.!?" or not text[0].islower()
    else:
        brief = len(name.split()) <= 3 and not phrases.YOU.search(phrases.key(name))
        sentence = match[0].rstrip()[-1] in ".!?" and not (name.isupper() or line.bullet or brief)
        parted = bool(match["colon"] or codes) or (rest.opens_with_trigger and not sentence)
    announced = before is not None and before.text.endswith(":") and not rest.opens_with_trigger
    if not parted or (announced and not (before and phrases.CHAPTER.search(before.key))):
        return None
    return Title(name, codes, f"run-in {line.bullet} {bold}", rest=rest)
