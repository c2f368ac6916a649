"""From a Move's sorted parts to a Move that plays."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules.bands import Band
from rules.book import basic_moves
from rules.character import ATTRIBUTES
from rules.errors import RulesError
from rules.move_data import MAX_TEXT
from rules.moves import BLANK, Dice, Effect, Kind, Move, Option, Outcome, Question
from rules.reader import mechanics
from rules.reader.evidence import Doubt, Finding, Place
from rules.reader.parts import sort
from rules.reader.results import Result, read_results
from rules.reader.sections import Section
from rules.reader.titles import without_bracket
from rules.text import Text, clean, fold

Say = Callable[[str], Text]

_BLANKS = re.compile(r"_+|\[ ?(?:…|\.{3})? ?\]|(?<= )(?:…|\.{3})")


@dataclass(frozen=True, slots=True)
class Draft:
    """A Move as it was read, and what the MC should look at before keeping it."""

    move: Move
    titled: bool = True  # If not, its name was made from its trigger.
    lines: range = range(0)  # Of the pasted text, from 0.
    paragraphs: tuple[tuple[int, str], ...] = ()  # Where it could be cut: a line, and what starts there.
    sources: dict[Place, str] = field(default_factory=dict)  # The words behind each result and option.
    effects: tuple[Finding, ...] = ()
    offers: tuple[Finding, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def unknown_attributes(self) -> tuple[str, ...]:
        return tuple(code for code in self.move.attributes if code not in ATTRIBUTES)

    @property
    def kept_as_advice(self) -> str:
        return str(self.move.advice)

    @property
    def missing_bands(self) -> tuple[str, ...]:
        """Most books leave an échec unsaid, but a roll with no 10+ or no 7–9 was probably misread."""
        expected = (Band.FULL.value, Band.PARTIAL.value) if self.move.dice is Dice.TWO_D6 else ()
        return tuple(band for band in expected if band not in self.move.outcomes)

    @property
    def basic(self) -> Move | None:
        """The basic Move that has the same name, or has it as its English gloss."""
        name = fold(self.move.name)
        return next((move for move in basic_moves() if name in (fold(move.name), fold(move.gloss))), None)


def draft(section: Section, move_id: str, *, english: bool) -> Draft:
    def say(text: str) -> Text:
        if len(text) > MAX_TEXT:
            raise RulesError(
                f"Un passage de « {section.name} » dépasse {MAX_TEXT} caractères. Raccourcis-le, "
                "ou donne un titre à chaque Move.",
                f"A passage of “{section.name}” is over {MAX_TEXT} characters. Shorten it, "
                "or give each Move a title.",
            )
        return Text(en=clean(text)) if english else Text(clean(text))

    parts = sort(section)
    results, questions = read_results(parts)
    advice = "".join(("\n\n" if each.gap else "\n") + each.whole for each in parts.advice if each.whole)
    move = Move(
        id=move_id,
        name=clean(without_bracket(section.name, parts.attributes)),
        trigger=say("\n".join(passage.whole for passage in parts.trigger)),
        advice=say(advice.lstrip()),
        dice=Dice.TWO_D6 if parts.rolls else Dice.NONE,
        attributes=parts.attributes,
        approaches={code: say(manner) for code, manner in parts.approaches.items() if manner},
        questions=tuple(
            Question(f"q{n}", say(_BLANKS.sub(BLANK, text))) for n, text in enumerate(questions, 1)
        ),
        outcomes={
            band: outcome
            for band, each in results.items()
            if (outcome := _outcome(each, say)) != Outcome() or parts.rolls
        },
    )
    sources, found = {}, []
    for band, result in results.items():
        sources[Place("result", band)] = result.source
        sources |= {Place("result", band, option): text for option, text in result.options.items()}
        found += [replace(each, place=replace(each.place, band=band)) for each in result.found]
    if any(each.effect.kind in (Kind.DAMAGE, Kind.MUNITION) for each in found):
        said = " ".join(result.text for result in results.values())
        texts = ("munition" if move.can(Kind.MUNITION) else "", str(move.trigger), move.name, said)
        move = replace(move, weapons=mechanics.weapons(texts, move.attributes))
    return Draft(
        move,
        section.titled,
        range(section.row, max([section.row, *(line.last_row for line in section.body)]) + 1),
        tuple({line.row: line.text for line in section.body[::-1] if line.row > section.row}.items())[::-1],
        sources,
        effects=tuple(each for each in found if not each.reason),
        offers=tuple(each for each in found if each.reason),
        doubts=tuple(dict.fromkeys([*section.doubts, *parts.doubts])),
    )


def _outcome(result: Result, say: Say) -> Outcome:
    def effects(option: str) -> tuple[Effect, ...]:
        return tuple(each.effect for each in result.found if each.place.option == option and not each.reason)

    options = tuple(Option(option, say(text), effects(option)) for option, text in result.options.items())
    return Outcome(say(result.text), effects(""), options, result.pick, result.optional)
