"""From shaped lines to adversaries: where each stat block starts, and what is unsure about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from rules.dice import parse_dice
from rules.foes.layout import Line, Shape, is_tag, starts_a_block
from rules.foes.line import ARMOUR, DIE, PV, AdversaryLine, checked, read_line
from rules.text import Text, fold

MAX_MARQUEURS = 300
MAX_NOTES = 2_000
# A description and a list of moves may stand between a name and its numbers.
_MOST_LINES_TO_A_NAME = 40

_USUAL_DICE = {2, 3, 4, 6, 8, 10, 12, 20, 100}

_NO_PV = Text("Je n’ai pas trouvé ses PV.", "I found no PV.")
_NO_DAMAGE = Text("Je n’ai pas trouvé ses dommages.", "I found no damage.")
_ODD_DICE = Text("Ces dés sont inhabituels : une coquille ?", "These dice are unusual: a misprint?")
_NO_NAME = Text("Son nom manque : j’ai pris celui de son attaque.", "It has no name: I took its attack’s.")
_ODD_NAME = Text("Son nom déborde peut-être sur la suite.", "Its name may run into what follows.")
_NUMBER_IN_NAME = Text("Cette ligne n’est peut-être pas son nom.", "This line may not be its name.")
_UNREAD = Text("Des nombres sont restés dans ses notes.", "Some numbers were left in its notes.")
_TWO_IN_ONE = Text("Il y a peut-être deux créatures ici.", "There may be two creatures here.")
_CUT_SHORT = Text(
    f"Ses notes seront coupées à {MAX_NOTES} caractères.", f"Its notes will be cut to {MAX_NOTES} characters."
)
_STAT_IN_A_NAME = re.compile(rf"{ARMOUR}\b.*\d", re.IGNORECASE)
_COMBAT_NUMBER = re.compile(rf"\b{DIE}|\d ?{PV}\b|\b{PV} ?:? ?\d", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reading:
    foe: AdversaryLine
    # The lines that it was read from.
    source: str
    doubts: tuple[Text, ...] = ()


def read_jotted(line: str) -> Reading:
    foe = read_line(line)
    return Reading(foe, line, (_UNREAD,) if _COMBAT_NUMBER.search(foe.notes) else ())


def has_blocks(lines: Sequence[Line]) -> bool:
    """Whether some numbers belong to a name that comes before them."""
    return any(_name_before(lines, place) is not None for place, line in enumerate(lines) if line.stats)


def read_blocks(lines: Sequence[Line]) -> tuple[list[Reading], list[str]]:
    """The adversaries, and the lines that belong to none, such as a chapter's introduction."""
    starts = sorted(set(_starts(lines))) or [0]
    readings, left_out = [], [line.text for line in lines[: starts[0]]]
    for start, end in pairwise([*starts, len(lines)]):
        block = lines[start:end]
        if len(block) == 1 and block[0].stats:
            readings.append(read_jotted(block[0].text))
        elif any(line.stats or line.tags or line.shape is Shape.DETAIL for line in block):
            readings.append(_read_block(block))
        else:
            left_out += [line.text for line in block]
    return readings, left_out


def _starts(lines: Sequence[Line]) -> Iterator[int]:
    for place, (line, after) in enumerate(pairwise([*lines, Line(Shape.PROSE, "")])):
        # A foe with no PV is known by its name, between a blank line and numbers that are nobody else's.
        apart = line.gap and after.shape is Shape.NUMBERS and after.sure and not after.gap
        if line.shape is Shape.NAME and (line.sure or apart or starts_a_block(after)):
            yield place
        elif line.stats and "pv" in line.stats.numbers:
            name = _name_before(lines, place)
            if name is not None:
                yield name
            elif line.stats.parts:
                yield place


def _name_before(lines: Sequence[Line], place: int) -> int | None:
    """Where the name that these numbers belong to is, unless they come with their own."""
    belongs, nearest = lines[place].sure, None
    for earlier in reversed(range(max(place - _MOST_LINES_TO_A_NAME, 0), place)):
        line = lines[earlier]
        if line.stats and "pv" in line.stats.numbers:
            break
        belongs = belongs or line.shape is Shape.TAGS or bool(line.tags)
        if line.shape is Shape.NAME:
            # A short line just above the numbers may be a move or an attack, so a surer name comes first.
            if line.sure or starts_a_block(lines[earlier + 1]):
                return earlier
            if nearest is None and belongs:
                nearest = earlier
    return nearest


def _read_block(block: Sequence[Line]) -> Reading:
    first = block[0]
    name = first.stats.parts[0] if first.stats and first.stats.parts else first.text
    numbers: dict[str, int] = {}
    formula, unread = "", False
    tags: list[str] = []
    notes: list[str] = []
    for line in block:
        stats = line.stats
        tags += line.tags
        if stats and stats.formula and formula and numbers.keys().isdisjoint(stats.numbers):
            # A second attack, which may have the foe's PV and armour beside it.
            numbers, unread = numbers | stats.numbers, True
            notes.append(line.text)
        elif stats and numbers.keys().isdisjoint(stats.numbers):
            formula, numbers = formula or stats.formula, numbers | stats.numbers
            words = [part for part in stats.parts if part != name and not _is_a_label(part)]
            tags += [*stats.marqueurs, *filter(is_tag, words)]
            notes += [", ".join(own)] if (own := [part for part in words if not is_tag(part)]) else []
            unread |= any(letter.isdigit() for part in words for letter in part)
        elif line is not first and line.shape is not Shape.TAGS:
            notes.append(line.text)
            unread |= bool(stats) or (not formula and bool(_COMBAT_NUMBER.search(line.text)))

    marqueurs, overflow = _within_limit(tags)
    written = "\n".join([*notes, *filter(None, [", ".join(overflow)])])
    kept = written if len(written) <= MAX_NOTES else written[: MAX_NOTES - 1] + "…"
    details = [fold(line.text.partition(":")[0]) for line in block if line.shape is Shape.DETAIL]
    doubts = {
        _NO_NAME: first.shape is not Shape.NAME and first.sure,
        _ODD_NAME: len(name.split()) > 1 and is_tag(name.split()[-1]) and bool(first.tags or first.stats),
        _NUMBER_IN_NAME: first.shape is Shape.NAME and bool(_STAT_IN_A_NAME.match(name)),
        _NO_PV: "pv" not in numbers,
        _NO_DAMAGE: not formula,
        _ODD_DICE: bool(formula) and not _USUAL_DICE.issuperset(parse_dice(formula).sides),
        _UNREAD: unread,
        _TWO_IN_ONE: len(set(details)) < len(details) or sum(map(starts_a_block, block)) > 1,
        _CUT_SHORT: kept != written,
    }
    foe = checked(AdversaryLine(name, numbers.get("pv"), numbers.get("armour", 0), formula, marqueurs, kept))
    source = "\n".join(
        ", ".join([line.text, *line.tags]) if line.shape is Shape.NAME else line.text for line in block
    )
    return Reading(foe, source, tuple(doubt for doubt, holds in doubts.items() if holds))


def _is_a_label(part: str) -> bool:
    return fold(part) in ("attaque", "attack", "arme", "weapon", "degats", "dommages", "damage")


def _within_limit(tags: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """Each once: those that fit among its Marqueurs, and the others."""
    once = list({fold(tag): tag for tag in tags}.values())
    fit = sum(length <= MAX_MARQUEURS for length in accumulate(len(f"{tag}, ") for tag in once))
    return tuple(once[:fit]), once[fit:]
