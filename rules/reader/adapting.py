"""What the MC decides about a Move that was read: its attributes, or that it rewords a basic Move."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import TypeVar

from rules.bands import Band
from rules.character import ATTRIBUTES
from rules.errors import RulesError
from rules.moves import BLANK, OUTCOME_KEYS, Move, Option, Outcome, Question
from rules.reader.attributes import NEAREST
from rules.reader.phrases import key
from rules.text import Text

Listed = TypeVar("Listed", Option, Question)


def suggest_attribute(code: str) -> str | None:
    """The nearest of the six to another game's attribute, where there is an obvious one."""
    return NEAREST.get(code)


def map_attributes(move: Move, mapping: Mapping[str, str]) -> Move:
    """Put one of the six, or with "" none, in the place of each unknown attribute, in the text too."""
    unknown = [code for code in move.attributes if code not in ATTRIBUTES]
    for code in unknown:
        if mapping.get(code) not in (*ATTRIBUTES, ""):
            raise RulesError(
                f"Dis par quel attribut remplacer {code}.", f"Say which attribute replaces {code}."
            )
    if not unknown:
        return move
    codes = {code: mapping[code] if code in unknown else code for code in move.attributes}

    def rename(text: str) -> str:
        parts, done = [], 0
        for word in re.finditer(r"(\+ ?|\b(?:avec|with) )?\b([a-z]+(?:-[a-z]+)?)", key(text)):
            written, code = text[word.start(2) : word.end(2)], word[2].upper()
            marked = written.isupper() or (word[1] and (word[1][0] == "+" or written.istitle()))
            if marked and code in unknown and codes[code]:
                parts += [text[done : word.start(2)], codes[code]]
                done = word.end(2)
        return "".join([*parts, text[done:]])

    approaches: dict[str, Text] = {}
    advice = move.advice
    for code, manner in move.approaches.items():
        if codes[code]:
            approaches[codes[code]] = _join(approaches.get(codes[code], Text()), manner, " / ")
        else:
            advice = _join(advice, manner, "\n")
    mapped = replace(
        move,
        attributes=tuple(filter(None, dict.fromkeys(codes.values()))),
        approaches=approaches,
        advice=advice,
    )
    return _rewritten(mapped, lambda text: Text(rename(text.fr), rename(text.en)))


def _rewritten(move: Move, change: Callable[[Text], Text]) -> Move:
    outcomes = {
        band: replace(
            outcome,
            text=change(outcome.text),
            options=tuple(replace(option, text=change(option.text)) for option in outcome.options),
        )
        for band, outcome in move.outcomes.items()
    }
    approaches = {code: change(text) for code, text in move.approaches.items()}
    return replace(
        move,
        trigger=change(move.trigger),
        advice=change(move.advice),
        approaches=approaches,
        outcomes=outcomes,
    )


def reword(basic: Move, pasted: Move) -> Move:
    """The basic Move's mechanics in the pasted one's words. Words that have no place go to the advice."""
    pasted = _without_repeats(basic, pasted)
    spare: list[Text] = []
    outcomes = dict(basic.outcomes)
    for band, said in pasted.outcomes.items():
        if band not in OUTCOME_KEYS[basic.dice]:
            spare += [said.text, *(option.text for option in said.options)]
            continue
        usual = basic.outcomes.get(Band.FULL.value) if band == Band.SMASHING.value else None
        own = basic.outcomes.get(band) or usual or Outcome()
        options = _reworded(own.options, said.options, spare)
        if said.text or band in outcomes:
            outcomes[band] = replace(own, text=said.text or own.text, options=options)
    questions = _reworded(basic.questions, pasted.questions, spare)
    spare += [text for code, text in pasted.approaches.items() if code not in basic.attributes]
    advice = pasted.advice
    for text in dict.fromkeys(filter(None, spare)):
        advice = _join(advice, text, "\n")
    return replace(
        basic,
        trigger=pasted.trigger or basic.trigger,
        advice=advice or basic.advice,
        approaches=basic.approaches | {c: t for c, t in pasted.approaches.items() if c in basic.attributes},
        questions=questions,
        outcomes=outcomes,
    )


def _without_repeats(basic: Move, pasted: Move) -> Move:
    """A copy of the basic Move itself holds, as mere text, words that already have their place."""
    known = [*basic.risks.values(), *(question.text for question in basic.questions)]
    for outcome in basic.outcomes.values():
        known += [outcome.text, *(option.text for option in outcome.options)]
    said = {key(words.replace(BLANK, "…")) for text in known for words in (text.fr, text.en) if words}

    def repeats(line: str) -> bool:
        words = key(line.removeprefix("• ").partition(" · ")[0])
        return words in said or words.partition(" : ")[2] in said

    def fresh(text: Text) -> Text:
        kept = ("\n".join(filterfalse(repeats, words.split("\n"))).strip() for words in (text.fr, text.en))
        return Text(*kept)

    outcomes = {band: replace(each, text=fresh(each.text)) for band, each in pasted.outcomes.items()}
    return replace(pasted, trigger=fresh(pasted.trigger), advice=fresh(pasted.advice), outcomes=outcomes)


def absorb(move: Move, mistaken: Move) -> Move:
    """Give a Move the words of a passage that was wrongly read as the next one."""
    said = [mistaken.trigger, *(question.text for question in mistaken.questions)]
    for outcome in mistaken.outcomes.values():
        said += [outcome.text, *(option.text for option in outcome.options)]
    passage = "\n".join(str(text) for text in (mistaken.name, *said, mistaken.advice) if text)
    english = bool(move.trigger.en or move.advice.en)
    return replace(move, advice=_join(move.advice, Text(en=passage) if english else Text(passage), "\n\n"))


def _reworded(own: tuple[Listed, ...], said: Sequence[Listed], spare: list[Text]) -> tuple[Listed, ...]:
    """Give each line the words most like its own: a book may list them in another order."""
    pairs = sorted(
        (-_likeness(mine, theirs), abs(i - j), i, j)
        for i, mine in enumerate(own)
        for j, theirs in enumerate(said)
    )
    matched: dict[int, int] = {}
    for unlike, _, i, j in pairs:
        if i not in matched and j not in matched.values() and (unlike or len(own) == len(said)):
            matched[i] = j
    spare += [theirs.text for j, theirs in enumerate(said) if j not in matched.values()]
    worded = {
        i: said[j].text
        for i, j in matched.items()
        if any(map(str.isalpha, str(said[j].text))) and not str(said[j].text).startswith(f"{own[i].text} · ")
    }
    return tuple(replace(mine, text=worded.get(i, mine.text)) for i, mine in enumerate(own))


def _likeness(mine: Option | Question, theirs: Option | Question) -> int:
    def stems(text: Text) -> set[str]:
        return {word[:5] for word in re.findall(r"\w{4,}", key(f"{text.fr} {text.en}"))}

    shared = len(stems(mine.text) & stems(theirs.text))
    if isinstance(mine, Option) and isinstance(theirs, Option):
        return shared + 10 * len(set(mine.effects) & set(theirs.effects))
    return shared


def _join(first: Text, second: Text, between: str) -> Text:
    return Text(
        *(between.join(filter(None, pair)) for pair in ((first.fr, second.fr), (first.en, second.en)))
    )
