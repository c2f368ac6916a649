"""What each result of a Move says, offers and does."""

import re
from dataclasses import dataclass, field, replace

from rules.bands import Band
from rules.effects import EFFECTS
from rules.move_data import MAX_AMOUNT, MAX_LIST, MAX_TEXT
from rules.moves import NO_ROLL, Effect, Kind
from rules.reader import mechanics, phrases
from rules.reader.evidence import Finding, Place, Whom, Why
from rules.reader.parts import Parts, Passage
from rules.text import signed

_SAME = re.compile(
    r"(?:idem|pareil|de meme|meme chose|comme (?:sur |pour )?(?:un |le )?(?:10|7|ci-dessus)|(?:the )?same"
    r"|as (?:on |for )?(?:an? )?(?:10|7|above)|en plus|de plus|en outre)"
    r"|(?P<hint>(?:\S+ ){1,3}(?:also|aussi|egalement)\b)"
)
_INSTEAD = re.compile(r"\b(?:a la place|au lieu d|instead)")
_RUNS_ON = re.compile(r"(?:[,;]? (?:et|and|mais|but)| ?[,;])$")
_OWN_TRIGGER = re.compile(r"(?:quand|lorsqu|when)[^,.]{1,300}?(?:, | (?=you (?:get|gain|take|hold) ))")


@dataclass
class Result:
    text: str
    source: str
    found: list[Finding] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)
    pick: int = 1
    optional: bool = False

    @property
    def deals(self) -> bool:
        return any(each.effect.kind is Kind.DAMAGE and not each.reason for each in self.found)


def read_results(parts: Parts) -> tuple[dict[str, Result], list[str]]:
    """The results by band, and the questions. The lists that they use are taken out of `parts`."""
    bands = _by_band(parts.results) if parts.rolls else {NO_ROLL: parts.trigger}
    said = {band: "\n".join(each.text for each in own)[:MAX_TEXT] for band, own in bands.items()}
    asked, questions, choices = _take_lists(parts, bands, said)
    results: dict[str, Result] = {}
    # Those that others may build on come first.
    for band in sorted(bands, key=lambda band: (band == Band.SMASHING.value, bool(_builds_on(said[band])))):
        text, source = said[band], "\n".join(each.label + each.text for each in bands[band])
        base = _base(band, text, results, parts)
        own = _found(text, band, asked, with_damage=base.deals)
        kinds = {each.effect.kind for each in own if not each.reason}
        found = [each for each in base.found if each.effect.kind not in kinds and not each.place.option] + own
        result = results[band] = Result(_tidy(bands[band]) if parts.rolls else "", source, found)
        if band in choices:
            _offer(result, *choices[band], text)
        elif base.options:
            result.options, result.pick, result.optional = base.options, base.pick, base.optional
            result.found += [each for each in base.found if each.place.option]
        else:
            for number, by in enumerate(mechanics.aid(text) or (), 1):
                place = Place("result", band, f"o{number}")
                result.options[place.option] = signed(by)
                result.found.append(Finding(place, Effect(Kind.AID, by), source, Whom.OTHER))
        if parts.rolls and (why := _miscounted(result, text, asks=bool(asked))):
            parts.doubts.append(why.at("result", text, band))
        if band in (Band.FULL.value, Band.PARTIAL.value):
            result.found += _said_elsewhere(parts)
        result.found = _within_limits(result.found, band, parts)
    return {band: results[band] for band in bands}, questions


def _take_lists(
    parts: Parts, bands: dict[str, list[Passage]], said: dict[str, str]
) -> tuple[Passage | None, list[str], dict[str, tuple[list[str], int]]]:
    """What introduces the questions, the questions, and by band the options and how many to pick."""
    everything = (*parts.results, *parts.trigger, *parts.advice)
    lists = [each for each in everything if 1 < len(each.items) <= MAX_LIST]
    asked = _questions(list(said.values()), lists) if lists else None
    if asked and not (parts.rolls or asked in parts.trigger or asked.spends):
        asked = None
    free = [each for each in lists if each is not asked]
    if not parts.rolls:
        # A Move with no trigger is a talent, and its list is picked from once, at creation.
        played = len(free) == 1 and phrases.TRIGGER.match(phrases.key(said[NO_ROLL]))
        free = [each for each in free if played and each in parts.trigger]
    chosen = {band: choice for band, own in bands.items() if (choice := _choice(own, free))}
    choices = {band: (source.items, count) for band, (source, count) in chosen.items()}
    questions = asked.items if asked else []
    for each in lists:
        if each is asked or any(each is source for source, _ in chosen.values()):
            if each.unsure:
                parts.doubts.append(Why.LIST_EDGES.at("result", each.items[-1], each.band))
            each.items = []
        elif parts.rolls and not mechanics.MC_PICKS.search(phrases.key(each.text)):
            parts.doubts.append(Why.LIST_UNUSED.at("advice", each.items[0]))
    return asked, questions, choices


def _by_band(results: list[Passage]) -> dict[str, list[Passage]]:
    """What a Move says of any success goes to each of them."""
    named = {each.band for each in results}
    bands = {}
    for band in reversed(Band):
        succeeds = band in (Band.FULL, Band.PARTIAL) or (band is Band.SMASHING and band.value in named)
        if own := [
            each for each in results if each.band == band.value or (succeeds and each.band == phrases.HIT)
        ]:
            bands[band.value] = own
    return bands


def _questions(said: list[str], lists: list[Passage]) -> Passage | None:
    """The list that questions are asked from, or that garde is spent on."""
    holds = any(map(mechanics.garde, said))
    picks = any(mechanics.picks(text, among=9) for text in said)
    asks = any(map(mechanics.questions, said))
    for passage in lists:
        asking = sum("?" in item[-4:] for item in passage.items) * 2 > len(passage.items)
        if (holds or asks or picks) if asking else holds and (passage.spends or not picks):
            return passage
    return None


def _choice(passages: list[Passage], lists: list[Passage]) -> tuple[Passage, int] | None:
    """The list that a result picks from: its own, or else the one that the results share."""
    here = set(map(id, passages))
    own = next((each for each in reversed(lists) if id(each) in here), None)
    source = own or next((each for each in lists if not each.band), None) or next(iter(lists), None)
    if source is None:
        return None
    for passage in reversed(passages):
        if count := mechanics.picks(passage.text, among=len(source.items)):
            return source, count
    return (own, 1) if own and own.band and mechanics.invites_a_choice(own.text) else None


def _tidy(passages: list[Passage]) -> str:
    texts = (_RUNS_ON.sub(".", passage.whole) for passage in passages)
    return "\n".join(text[0].upper() + text[1:] for text in texts if text)


def _builds_on(text: str) -> re.Match[str] | None:
    return _SAME.match(phrases.key(text))


def _base(band: str, text: str, results: dict[str, Result], parts: Parts) -> Result:
    """The result whose effects this one has too: a 12+ is also a 10+, and « idem » is the other success."""
    nothing = Result("", "")
    other = Band.PARTIAL if band == Band.FULL.value else Band.FULL
    base, same = results.get(other.value, nothing), _builds_on(text)
    if band == Band.SMASHING.value and _INSTEAD.search(phrases.key(text)):
        offers = [replace(each, reason=each.reason or Why.NOT_PLAIN.value) for each in base.found]
        return Result("", "", offers)
    if band != Band.SMASHING.value and (not same or band == Band.MISS.value):
        return nothing
    if same and same["hint"] and band != Band.SMASHING.value and (base.found or base.options):
        parts.doubts.append(Why.INHERITS.at("result", text, band))
    return base


def _found(text: str, band: str, asked: Passage | None, *, with_damage: bool) -> list[Finding]:
    trigger = _OWN_TRIGGER.match(phrases.key(text)) if band == NO_ROLL else None
    found = list(mechanics.find(text[trigger.end() if trigger else 0 :], with_damage=with_damage))
    holds = any(each.effect.kind is Kind.GARDE for each in found)
    if asked and not holds and (count := mechanics.questions(text) or mechanics.picks(text, among=9)):
        found.insert(
            0, Finding(Place("result"), Effect(Kind.GARDE if asked.spends else Kind.QUESTIONS, count), text)
        )
    if band == NO_ROLL:
        alone = (each for each in found if each.effect.kind not in (Kind.EXTRA_DAMAGE, Kind.HALF_DAMAGE))
        found = [_without_dice(each, played=bool(trigger)) for each in alone]
    # The game already gives an échec its XP.
    return [each for each in found if not (band == Band.MISS.value and each.effect == Effect(Kind.XP, 1))]


def _without_dice(found: Finding, *, played: bool) -> Finding:
    """A Move with no roll often describes another's, so it is given only what waits for the player."""
    if found.effect.kind is Kind.NEXT and played:
        return replace(found, effect=replace(found.effect, kind=Kind.BONUS))
    waits = found.effect.kind in (Kind.GARDE, Kind.QUESTIONS, Kind.BONUS, Kind.NEXT)
    on_the_sheet = played and found.effect.kind is not Kind.DAMAGE
    return found if waits or on_the_sheet else replace(found, reason=found.reason or Why.CONDITION.value)


def _offer(result: Result, items: list[str], count: int, text: str) -> None:
    result.options = {f"o{number}": item for number, item in enumerate(items, 1)}
    result.pick, result.optional = count, mechanics.optional(text)
    theirs = Why.NO_SUBJECT.value if mechanics.OTHER_PICKS.search(phrases.key(text)) else None
    deals = result.deals
    result.found += [
        replace(each, place=Place("result", option=option), reason=each.reason or theirs)
        for option, item in result.options.items()
        for each in mechanics.find(item, with_damage=deals)
    ]


def _miscounted(result: Result, text: str, *, asks: bool) -> Why | None:
    """What does not add up between a result's words and its options."""
    line, wanted = phrases.key(text), mechanics.picks(text, among=MAX_LIST + 1)
    if wanted and not asks and len(result.options) < (wanted if wanted <= MAX_LIST else 1):
        return Why.NO_LIST
    unsaid = not wanted and mechanics.invites_a_choice(text)
    vague = unsaid or mechanics.OTHER_PICKS.search(line) or re.search(r"\d (?:ou|or|a|to) \d", line)
    return Why.NO_COUNT if vague and result.options and not mechanics.aid(text) else None


def _said_elsewhere(parts: Parts) -> list[Finding]:
    """A cost in the trigger, or a gain just under the results."""
    found = mechanics.find("\n".join(each.text for each in (*parts.trigger, *parts.advice[:1])))
    return [replace(each, reason=Why.ELSEWHERE.value) for each in found if each.whom is Whom.ROLLER]


def _within_limits(found: list[Finding], band: str, parts: Parts) -> list[Finding]:
    """One automatic effect of a kind, the last stated, and no offer of what is already given."""
    kept: list[Finding] = []
    given = {(each.place.option, each.effect) for each in found if not each.reason}
    seen, filled = set(), set()
    for each in reversed(found):
        option, effect = each.place.option, each.effect
        slot = (option, effect.kind, effect.etat, effect.attribute)
        empty = "amount" in EFFECTS[effect.kind].fields and not effect.amount
        if empty or (option, effect) in seen or (each.reason and (option, effect) in given):
            continue
        if abs(effect.amount) > MAX_AMOUNT or len(kept) == MAX_LIST:
            parts.doubts.append(Why.TOO_LARGE.at("result", each.sentence, band))
            continue
        kept.append(replace(each, reason=Why.TWICE.value) if slot in filled and not each.reason else each)
        seen.add((option, effect))
        if not each.reason:
            filled.add(slot)
    return kept[::-1]
