"""A Move laid out as a card, as Tablée shows its own: its dice under its name, each label over its text."""

import re
from dataclasses import replace
from itertools import pairwise

from rules.reader import attributes
from rules.reader.lines import Line

_LEVEL = 6
_NO_ATTRIBUTE = re.compile(r"[12]d6|sans jet|no roll")
_OTHER_LABELS = re.compile(r"reussi|rate|passed|failed|sans jet|no roll")
_STOPS = tuple(".!…:,;")


def without_cards(lines: list[Line]) -> list[Line]:
    """The same Moves, with `Négocier (TEM)` for a title and `10+ : Il s’exécute` for a result."""
    starts = [index for index, pair in enumerate(pairwise(lines)) if _opens_a_card(*pair)]
    done = lines[: starts[0]] if starts else lines
    for start, end in pairwise([*starts, len(lines)]):
        name, dice, *body = lines[start:end]
        done += [replace(name, text=f"{name.text} ({dice.text})", level=name.level or _LEVEL), *_body(body)]
    return done


def _opens_a_card(name: Line, dice: Line) -> bool:
    placed = name.level or (name.gap and not (dice.gap or name.bullet or name.text.endswith(_STOPS)))
    if not placed or dice.bullet or len(name.text.split()) > 10 or name.labels or name.opens_with_trigger:
        return False
    return _is_dice(dice) and not _is_dice(name)


def _is_dice(line: Line) -> bool:
    bare = len(line.text) < 60 and re.fullmatch(r"[a-z+·,/ ]+", line.key)
    return bool(_NO_ATTRIBUTE.fullmatch(line.key) or (bare and attributes.listed(line.text)))


def _is_label(line: Line) -> bool:
    return bool(_OTHER_LABELS.fullmatch(line.key)) or [each.end for each in line.labels] == [len(line.text)]


def _is_a_note(line: Line, above: Line) -> bool:
    """A sentence under the attributes, such as one's risk, is no part of the trigger above them."""
    return bool(above.bullet) and not line.bullet and line.text[0].isupper() and " " in line.text


def _body(lines: list[Line]) -> list[Line]:
    done: list[Line] = []
    in_result = False
    for line, after in pairwise([*lines, Line(" ", gap=True)]):
        above = done[-1] if done else Line(" ")
        if not above.bullet and (_is_label(above) or _is_dice(above)) and not (line.bullet or line.level):
            text, in_result = f"{above.text.rstrip(' :,')} : {line.text}", _is_label(above)
            bullet, gap = "" if in_result else "•", above.gap or bool(_OTHER_LABELS.fullmatch(above.key))
            done[-1] = replace(line, text=text, raw=text, bullet=bullet, gap=gap, row=above.row)
        elif in_result and (above.bullet or above.text.endswith(_STOPS)) and not _is_label(line):
            # A copy in plain text has lost its bullets, and the space between the results and the advice.
            wrapped = after.text[0].islower() and not after.gap
            item = not (line.gap or line.text.endswith(_STOPS) or wrapped or after.opens_a_move)
            in_result = item or bool(line.bullet) or line.text[0].islower()
            done.append(replace(line, bullet=line.bullet or "•" * item, gap=not in_result))
        else:
            done.append(replace(line, gap=True) if _is_a_note(line, above) else line)
    return done
