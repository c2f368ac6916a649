"""From a Move's sorted parts to a Move that plays."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules.bands import Band
from rules.book import basic_moves
from rules.character import ATTRIBUTES
from rules.errors import RulesError
from rules.move_data import MAX_LIST, MAX_TEXT
from rules.moves import BLANK, NO_ROLL, Dice, Effect, Kind, Move, Option, Outcome, Question
from rules.reader import mechanics, phrases
from rules.reader.evidence import Doubt, Finding, Place
from rules.reader.parts import Parts, Passage, sort
from rules.reader.sections import Section
from rules.reader.titles import without_bracket
from rules.text import Text, clean, fold, signed

Say = Callable[[str], Text]

_SAME = re.compile(
    r"(?:idem|pareil|de meme|meme chose|comme (?:sur |pour )?(?:un |le )?(?:10|7|ci-dessus)"
    r"|as (?:on |for )?(?:an? )?"
    r"(?:10|7|above)|(?:the )?same|en plus|de plus|en outre)"
)
_INSTEAD = re.compile(r"\b(?:a la place|au lieu d|instead)")
_RUNS_ON = re.compile(r"(?:[,;]? (?:et|and|mais|but)| ?[,;])$")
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
    questions, spent = _take_questions(parts)
    _detach_spending(parts)
    if parts.rolls:
        outcomes = _outcomes(parts, say, asks=bool(questions), spent=spent)
    else:
        outcomes = _without_dice(parts, say, asks=bool(questions))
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
            Question(f"q{number}", say(_BLANKS.sub(BLANK, text))) for number, text in enumerate(questions, 1)
        ),
        outcomes=outcomes,
    )
    if move.needs_weapon:
        results = " ".join(str(outcome.text) for outcome in outcomes.values())
        texts = ("munition" if move.can(Kind.MUNITION) else "", str(move.trigger), move.name, results)
        move = replace(move, weapons=mechanics.weapons(texts, move.attributes))
    said: dict[Place, Outcome | Option] = {}
    for band, outcome in outcomes.items():
        said[Place("result", band)] = outcome
        said |= {Place("result", band, option.id): option for option in outcome.options}
    sources = {place: str(each.text or move.trigger) for place, each in said.items()}
    untitled = Text(
        "Sans titre : son nom vient de son déclencheur.", "No title: it is named after its trigger."
    )
    return Draft(
        move,
        section.titled,
        range(section.row, max([section.row, *(line.last_row for line in section.body)]) + 1),
        tuple({line.row: line.text for line in section.body if line.row > section.row}.items()),
        sources,
        tuple(Finding(place, one, sources[place]) for place, each in said.items() for one in each.effects),
        doubts=() if section.titled else (Doubt(Place("name"), untitled),),
    )


def _lists(parts: Parts) -> list[Passage]:
    passages = (*parts.results, *parts.trigger, *parts.advice)
    return [passage for passage in passages if 1 < len(passage.items) <= MAX_LIST]


def _take_questions(parts: Parts) -> tuple[list[str], bool]:
    """The list that questions are asked from or garde is spent on, and whether it is by spending."""
    said = [passage.text for passage in (parts.results or parts.trigger)]
    holds = any(mechanics.garde(text) for text in said)
    picks = any(mechanics.picks(text, among=9) for text in said)
    asks = any(mechanics.questions(text) for text in said)
    for passage in _lists(parts):
        asking = sum("?" in item[-4:] for item in passage.items) * 2 > len(passage.items)
        spent = bool(mechanics.SPEND.search(phrases.key(passage.text)))
        wanted = (holds or asks or picks) if asking else holds and (spent or not picks)
        if wanted:
            items, passage.items = passage.items, []
            return items, spent
    return [], False


def _detach_spending(parts: Parts) -> None:
    """« Sur 7–9, garde 1. Dépense-la pour… » : the second sentence is about every result."""
    holding = [each for each in parts.results if mechanics.garde(each.text)]
    if len(holding) > 1:
        _detach(parts.results[-1], parts)
        _detach(holding[-1], parts)


def _detach(passage: Passage, parts: Parts) -> None:
    said = phrases.sentences(passage.text)
    start = next((i for i, each in enumerate(said) if i and mechanics.SPEND.search(phrases.key(each))), None)
    if start and not passage.items:
        passage.lines = [" ".join(said[:start])]
        parts.advice.insert(0, Passage([" ".join(said[start:])]))


def _by_band(results: list[Passage]) -> dict[str, list[Passage]]:
    """What a Move says of any success comes first in each of them."""
    hits = [each for each in results if each.band == phrases.HIT]
    bands: dict[str, list[Passage]] = {}
    for band in reversed(Band):
        own = [each for each in results if each.band == band.value]
        shared = hits if band in (Band.FULL, Band.PARTIAL) or (own and band is Band.SMASHING) else []
        if own or shared:
            bands[band.value] = shared + own
    return bands


def _outcomes(parts: Parts, say: Say, *, asks: bool, spent: bool) -> dict[str, Outcome]:
    lists = _lists(parts)
    offered: dict[str, tuple[Passage, int]] = {}
    bands = _by_band(parts.results)
    for band, passages in bands.items():
        if choice := _choice(passages, lists):
            offered[band] = choice
    items = {band: source.items for band, (source, _) in offered.items()}
    for source, _ in offered.values():
        source.items = []
    outcomes = {}
    for band, passages in bands.items():
        text = _tidy(passages)
        effects = _effects(text, asks=asks, spent=spent)
        if band == Band.MISS.value:
            # The game already gives an échec its XP.
            effects = [effect for effect in effects if effect.kind is not Kind.XP]
        outcome = Outcome(say(text), tuple(effects))
        if band in offered:
            outcome = _offering(outcome, items[band], offered[band][1], say)
        elif modifiers := mechanics.aid(text):
            options = (
                Option(f"o{n}", say(signed(by)), (Effect(Kind.AID, by),)) for n, by in enumerate(modifiers, 1)
            )
            outcome = replace(outcome, options=tuple(options))
        outcomes[band] = outcome
    outcomes = {band: _inheriting(outcome, band, outcomes) for band, outcome in outcomes.items()}
    if Band.SMASHING.value in outcomes and Band.FULL.value in outcomes:
        outcomes[Band.SMASHING.value] = _crowning(outcomes[Band.SMASHING.value], outcomes[Band.FULL.value])
    return outcomes


def _choice(passages: list[Passage], lists: list[Passage]) -> tuple[Passage, int] | None:
    """The list that a result picks from: its own, or else the one that the results share."""
    own = next((each for each in reversed(passages) if 1 < len(each.items) <= MAX_LIST), None)
    source = own or next((each for each in lists if not each.band), None) or next(iter(lists), None)
    if source is None:
        return None
    for passage in reversed(passages):
        if count := mechanics.picks(passage.text, among=len(source.items)):
            return source, count
    return (own, 1) if own and mechanics.invites_a_choice(own.text) else None


def _tidy(passages: list[Passage]) -> str:
    texts = []
    for passage in passages:
        text = _RUNS_ON.sub(".", passage.whole)
        texts.append(text[:1].upper() + text[1:])
    return "\n".join(filter(None, texts))


def _effects(text: str, *, asks: bool, spent: bool) -> list[Effect]:
    said = "\n".join(line for line in text.split("\n") if not line.startswith("• "))
    garde = mechanics.garde(said)
    count = asks and not garde and (mechanics.questions(said) or mechanics.picks(said, among=9))
    if garde or count:
        kind = Kind.GARDE if garde or spent else Kind.QUESTIONS
        return [Effect(kind, garde or int(count or 0)), *mechanics.effects(said)]
    return mechanics.effects(said)


def _offering(outcome: Outcome, items: list[str], count: int, say: Say) -> Outcome:
    deals = any(effect.kind is Kind.DAMAGE for effect in outcome.effects)
    options = tuple(
        Option(f"o{number}", say(item), tuple(mechanics.effects(item, with_damage=deals)))
        for number, item in enumerate(items, 1)
    )
    return replace(outcome, options=options, pick=count, optional=mechanics.optional(str(outcome.text)))


def _inheriting(outcome: Outcome, band: str, outcomes: dict[str, Outcome]) -> Outcome:
    """A result that opens with « idem » or « comme sur 10+ » also does what that one does."""
    other = outcomes.get(Band.PARTIAL.value if band == Band.FULL.value else Band.FULL.value)
    if other is None or band == Band.MISS.value or not _SAME.match(phrases.key(str(outcome.text))):
        return outcome
    own = {effect.kind for effect in outcome.effects}
    effects = (*(effect for effect in other.effects if effect.kind not in own), *outcome.effects)
    base = outcome if outcome.options else other
    return replace(base, text=outcome.text, effects=effects)


def _crowning(best: Outcome, full: Outcome) -> Outcome:
    """A 12+ is also a 10+, so it does what the 10+ does, unless it says « à la place »."""
    if _INSTEAD.search(phrases.key(str(best.text))):
        return best
    deals = any(effect.kind is Kind.DAMAGE for effect in full.effects)
    stated = mechanics.effects(str(best.text), with_damage=True) if deals else []
    extra = [effect for effect in stated if effect.kind is Kind.EXTRA_DAMAGE]
    own = {effect.kind: effect for effect in (*extra, *best.effects)}
    effects = (*(effect for effect in full.effects if effect.kind not in own), *own.values())
    return replace(best if best.options else full, text=best.text, effects=effects)


def _without_dice(parts: Parts, say: Say, *, asks: bool) -> dict[str, Outcome]:
    """With no roll, the trigger is the whole Move. It is only given what it plainly grants."""
    text = "\n".join(passage.text for passage in parts.trigger)
    plain = (Kind.GARDE, Kind.QUESTIONS, Kind.BONUS, Kind.NEXT)
    outcome = Outcome(effects=tuple(e for e in _effects(text, asks=asks, spent=False) if e.kind in plain))
    lists = _lists(parts)
    if len(lists) == 1 and lists[0] in parts.trigger and phrases.TRIGGER.match(phrases.key(text)):
        source = lists[0]
        if count := mechanics.picks(source.text, among=len(source.items)):
            outcome, source.items = _offering(outcome, source.items, count, say), []
    return {NO_ROLL: outcome} if outcome != Outcome() else {}
