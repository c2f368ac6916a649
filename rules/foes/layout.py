"""What each line of a pasted text looks like: a name, tags, numbers, a labelled detail, or prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from rules.errors import RulesError
from rules.foes.line import ARMOUR, DAMAGE, DIE, MAX_LINE, MAX_NAME, PV, Stats, read_stats
from rules.text import clean, fold, plain

# A stat block's tags start with how many come at once, which tells where a name ends.
_NUMBERS = {"solitaire", "groupe", "horde", "solitary", "group"}
_TAGS = {
    *_NUMBERS,
    *("minuscule", "petit", "grand", "enorme", "tiny", "small", "large", "huge"),
    *("contact", "proche", "allonge", "courte", "longue", "hand", "close", "reach", "near", "far"),
    *("magique", "organise", "intelligent", "furtif", "prudent", "sournois", "terrifiant", "planaire"),
    *("divin", "informe", "artificiel", "thesauriseur", "puissant", "devastateur"),
    *("magical", "organized", "stealthy", "cautious", "devious", "terrifying", "planar", "divine"),
    *("amorphous", "construct", "hoarder", "forceful", "messy"),
}
_LINKS = {"la", "le", "de", "du", "en", "une", "the", "of", "a"}
_MOST_WORDS_IN_A_NAME = 8
_MOST_WORDS_IN_A_TAG = 3

_DETAIL = r"instinct|penchant|special qualit(?:y|ies)|(?:capacit|qualit)[ée]s? sp[ée]ciales?"
_DETAIL_STARTS = re.compile(rf"(?<=\S)\s+(?=(?:{_DETAIL})\s?:)", re.IGNORECASE)
_LABELLED = re.compile(
    rf"(?:{_DETAIL}|moves?|actions?|man(?:œ|oe)uvres?|description|notes?)\s?(?::|$)", re.IGNORECASE
)
_LISTED_TAGS = re.compile(r"(?:tags?|marqueurs?|port[ée]e|range)\s?:(.*)", re.IGNORECASE)
_NAMED = re.compile(r"(?:nom|name)\s?:(.*)", re.IGNORECASE)
_ATTACK_LABEL = re.compile(rf"(?:(?:attaque|attack|arme|weapon)s?|{DAMAGE})\s?:", re.IGNORECASE)
# `Morsure (d8 dégâts), 6 PV, 1 Armure`, with whatever the same line holds before and after.
_ATTACK = re.compile(
    rf"(?P<before>[^()\d]*(?:\([^()\d]*\)[^()\d]*)?)(?P<numbers>\( ?{DIE}[^()]*\)"
    rf"(?:[\s,;.|]*(?:\d+ ?(?:d['’])?(?:{PV}|{ARMOUR})\b|(?:{PV}|{ARMOUR})\s?:? ?\d+)){{0,2}})",
    re.IGNORECASE,
)
_FIELD = rf"(?:{PV}|{ARMOUR}|{DAMAGE})"
_NUMBERS_FIRST = re.compile(
    rf"(?:[-*+•] )?(?:{DIE}|\d+ ?(?:d')?{_FIELD}|{_FIELD} ?[:=|]? ?(?:\d|{DIE}))", re.IGNORECASE
)
# A name, then a separator, then a number or its label.
_SET_APART = re.compile(r"\(|[^\d.]{1,80}[,;:(|] ?\S*\s?\d")
_BULLET = re.compile(r"[-*+•▪●◦]\s")


class Shape(Enum):
    NAME = auto()
    TAGS = auto()
    NUMBERS = auto()
    DETAIL = auto()
    PROSE = auto()


@dataclass(frozen=True, slots=True)
class Line:
    shape: Shape
    text: str
    tags: tuple[str, ...] = ()
    stats: Stats | None = None
    # A name that nothing else could be. Numbers that can only belong to a name given before them.
    sure: bool = False
    gap: bool = False  # A blank line comes before.


def is_tag(word: str) -> bool:
    return fold(word) in _TAGS


def starts_a_block(line: Line) -> bool:
    return line.shape is Shape.TAGS and any(fold(tag) in _NUMBERS for tag in line.tags)


def lines_of(text: str) -> Iterator[Line]:
    for above, raw in pairwise(["", *clean(text).split("\n")]):
        heading = raw.lstrip().startswith("#")
        words = " ".join(re.sub(r"\*\*|__|\\(?=\W)|^[\s#>]+", "", raw).replace("\t", ", ").split())
        words = re.sub(r"(?<!\S)[*_](\S[^*_]{0,200})[*_](?!\w)", r"\1", words).strip("|, ")
        for piece in _DETAIL_STARTS.split(words) if any(map(str.isalnum, words)) else ():
            for line in _shapes(piece):
                sure = line.sure or (heading and line.shape is Shape.NAME)
                yield replace(line, sure=sure, gap=not above.strip())


def _shapes(text: str) -> Iterator[Line]:
    if _LABELLED.match(text):
        yield Line(Shape.DETAIL, text)
    elif listed := _LISTED_TAGS.fullmatch(text):
        yield Line(Shape.TAGS, text, _parts(listed[1]))
    elif named := _NAMED.fullmatch(text):
        yield Line(Shape.NAME, named[1].strip(), sure=True)
    elif attack := _attack(text):
        yield from _around_an_attack(attack["before"], attack["numbers"], text[attack.end() :])
    elif stats := _stats(text):
        own = [part for part in stats.parts if not is_tag(part)]
        nameless = not own or text.startswith("(") or _ATTACK_LABEL.match(text) or _starts_with_numbers(text)
        yield Line(Shape.NUMBERS, text, stats=stats, sure=bool(nameless))
    elif _are_tags(parts := _parts(text)):
        yield Line(Shape.TAGS, text, parts)
    else:
        yield _name_or_prose(text)


def _attack(text: str) -> re.Match[str] | None:
    """`Garde (1d6), 8 PV` is jotted down. A book says « dégâts », or has given tags first."""
    found = None if _BULLET.match(text) else _ATTACK.match(text[:MAX_LINE])
    if not found or ". " in found["before"]:
        return None
    has_tags = any(
        word[0].isupper() and fold(word) in _NUMBERS for word in re.findall(r"\w+", found["before"])
    )
    says_damage = re.search(DAMAGE, found["numbers"], re.IGNORECASE)
    return found if has_tags or (says_damage and _is_short(found["before"])) else None


def _around_an_attack(before: str, numbers: str, after: str) -> Iterator[Line]:
    """A copy often loses line breaks, so the name, the tags and the description may all be here."""
    *first, last = _parts(_ATTACK_LABEL.sub("", before)) or ("",)
    if not first and (cut := _cut_before_tags(last)):
        first, last = [cut[0]], cut[1]
    tag, _space, attack = last.partition(" ")
    if is_tag(tag) and (attack[:1].isupper() or (first and not attack)):
        first, last = [*first, tag], attack
    if first and _are_tags(tuple(first)):
        yield Line(Shape.TAGS, ", ".join(first), tuple(first))
    elif first:
        yield replace(_name_or_prose(", ".join(first)), sure=True)
    yield Line(Shape.NUMBERS, f"{last} {numbers}".strip(), stats=read_stats(f"{last} {numbers}"), sure=True)

    after, tags = after.lstrip(" ,;.|"), []
    while (word := re.match(r"(\w+)[ ,;.]*", after)) and is_tag(word[1]):
        tags.append(word[1])
        after = after[word.end() :]
    if tags:
        yield Line(Shape.TAGS, ", ".join(tags), tuple(tags))
    if after:
        stats = _stats(after)
        yield Line(Shape.NUMBERS, after, stats=stats, sure=True) if stats else Line(Shape.PROSE, after)


def _name_or_prose(text: str) -> Line:
    name, *tags = _parts(text) or (text,)
    if cut := _cut_before_tags(name):
        name, tags = cut[0], [cut[1], *tags]
    if tags and not any(map(is_tag, tags)):
        # « Ulric, le borgne » and « Garde (vétéran) » are names.
        name, tags = text, []
    is_sentence = text.endswith((".", "!", "?", "…", ":")) or _BULLET.match(text) or text[0].islower()
    if (
        is_sentence
        or len(name) > MAX_NAME
        or len(name.split()) > _MOST_WORDS_IN_A_NAME
        or not _are_short(tags)
    ):
        return Line(Shape.PROSE, text)
    return Line(Shape.NAME, name, tuple(tags), sure=any(fold(tag) in _NUMBERS for tag in tags))


def _cut_before_tags(text: str) -> tuple[str, str] | None:
    words = text.split()
    for place in range(1, len(words)):
        if (
            fold(words[place]) in _NUMBERS
            and words[place][0].isupper()
            and fold(words[place - 1]) not in _LINKS
        ):
            return " ".join(words[:place]).rstrip(" -–—:"), " ".join(words[place:])
    return None


def _parts(text: str) -> tuple[str, ...]:
    return tuple(part for each in re.split(r"[,;|·()]", text) if (part := each.strip(" .")))


def _are_short(parts: Sequence[str]) -> bool:
    return all(len(part.split()) <= _MOST_WORDS_IN_A_TAG for part in parts)


def _are_tags(parts: tuple[str, ...]) -> bool:
    return bool(parts) and is_tag(parts[0]) and _are_short(parts)


def _is_short(text: str) -> bool:
    """Whether these are a name, tags and an attack, rather than a sentence that mentions damage."""
    return all(len(part.split()) <= _MOST_WORDS_IN_A_NAME for part in _parts(text)) and ". " not in text


def _starts_with_numbers(text: str) -> bool:
    return bool(_NUMBERS_FIRST.match(plain(text)))


def _stats(text: str) -> Stats | None:
    """Numbers count where they stand apart, as in a list, and not in the middle of a sentence."""
    if len(text) > MAX_LINE or not any(map(str.isdigit, text)):
        return None
    try:
        stats = read_stats(text)
    except RulesError:
        return None
    found = len(stats.numbers.keys() - {"damage"}) + bool(stats.formula)
    apart = found > 1 or _starts_with_numbers(text) or _ATTACK_LABEL.match(text) or _SET_APART.match(text)
    return stats if found and apart and _is_short(", ".join(stats.parts[:1])) else None
