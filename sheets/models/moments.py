"""What a game session's cards are worth telling again, a line each, with repeats grouped."""

import re
from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.bands import Band, band
from sheets.models.card import Card
from sheets.models.counters import Counter
from sheets.models.facts import Change, Event, Gift, Note, Post, Request, SceneChange, Shown
from sheets.models.mentions import excerpt
from sheets.models.prep import Clock
from sheets.models.roll_words import headline
from sheets.models.table import Table
from sheets.models.wording import questions_of

LONGEST_QUOTE = 400
_OPENING_QUOTES = ("«", "“", '"')
# As in « Sbire 2 », « Sbire (2) » and « Sbire ×6 ».
_NUMBERED = re.compile(r"(?P<name>.+?)(?: ×(?P<count>[0-9]{1,3})| #?[0-9]{1,2}| \([0-9]{1,2}\))?")


class Weight(IntEnum):
    """When a text has no room for every moment, the lightest go first."""

    COLOUR = 0
    TURN = 1
    FACT = 2
    LIFE = 3


@dataclass(frozen=True)
class Moment:
    weight: Weight
    text: str
    # Its text is then the name of the scene that the next moments are in.
    opens_scene: bool = False


def moments_of(table: Table, cards: Iterable[Card]) -> list[Moment]:
    """In order. Within a scene, repeats are told once, in the place of the first."""
    scenes: list[list[Card]] = [[]]
    for card in cards:
        if isinstance(card.facts, SceneChange) and card.facts.name:
            scenes.append([])
        scenes[-1].append(card)
    return [moment for scene in scenes for moment in _grouped(table, scene)]


def is_told(card: Card) -> bool:
    return bool(_group_of(card) or established_by(card))


def established_by(card: Card) -> list[str]:
    """The answers to its questions, or else what it says if it is pinned."""
    answered = [f"{question.text} {question.answer}" for question in questions_of(card) if question.answer]
    if answered or not card.pinned:
        return answered
    if isinstance(card.facts, Note):
        return [excerpt(card.text, LONGEST_QUOTE)]
    if isinstance(card.facts, Event):
        return [card.facts.title(card)] if card.facts.what == "revealed" else []
    moment = _moment_of(card)
    return [moment.text if moment else _roll_line(card) if card.band else card.title]


def list_sentences() -> tuple[str, str, str]:
    """Those that list revealed adversaries, revealed clocks and shown pages."""
    return (
        _("Entrée en scène : %(name)s."),
        _("Le temps presse : %(names)s."),
        _("Montré à la table : %(names)s."),
    )


def counted(name: str) -> tuple[str, int]:
    """What its namesakes are called, and how many it stands for."""
    found = _NUMBERED.fullmatch(name)
    return (found["name"], int(found["count"] or 1)) if found else (name, 1)


def _group_of(card: Card) -> Moment | str | None:
    """What the cards that share a line have in common: their whole moment, or the kind of their list."""
    if isinstance(card.facts, Event):
        return card.facts.what if card.facts.what in ("pj", "revealed") else None
    return Shown.kind if isinstance(card.facts, Shown) else _moment_of(card)


def _grouped(table: Table, cards: list[Card]) -> Iterator[Moment]:
    groups: dict[Moment | str, list[Card]] = {}
    for card in cards:
        group = _group_of(card)
        # A pinned card is told among the facts.
        if isinstance(group, Moment) and not group.opens_scene and group.text in established_by(card):
            continue
        if group:
            groups.setdefault(group, []).append(card)
    for group, alike in groups.items():
        if isinstance(group, Moment):
            yield _repeated(group, alike)
        elif group == "pj":
            names = listed(card.pj.name for card in alike if card.pj)
            yield Moment(Weight.TURN, _("Le groupe accueille %(names)s.") % {"names": names})
        elif group == "revealed":
            yield from _reveals(table, alike)
        else:
            names = listed(card.facts_of(Shown).name for card in alike)
            yield Moment(Weight.TURN, _("Montré à la table : %(names)s.") % {"names": names})


def _repeated(moment: Moment, cards: list[Card]) -> Moment:
    # One request to several PJs makes a card for each, all at once.
    count = len({card.created_at if isinstance(card.facts, Request) else card.ref for card in cards})
    if count == 1:
        return moment
    times = ngettext("%(count)d fois", "%(count)d fois", count) % {"count": count}
    return Moment(moment.weight, f"{moment.text.rstrip('.')} ({times}).")


def _reveals(table: Table, cards: list[Card]) -> Iterator[Moment]:
    refs = {clock.ref for clock in table.all(Clock)}
    if foes := [card for card in cards if card.facts_of(Event).about not in refs]:
        yield Moment(Weight.TURN, _entrances(foes))
    if clocks := [card.facts_of(Event).name for card in cards if card.facts_of(Event).about in refs]:
        yield Moment(Weight.TURN, _("Le temps presse : %(names)s.") % {"names": listed(clocks)})


def _entrances(cards: list[Card]) -> str:
    """Namesakes are counted, and one that was revealed twice counts once."""
    events = {card.facts_of(Event).about or -card.ref: card.facts_of(Event) for card in cards}
    counts, as_typed = Tally[str](), {}
    for event in events.values():
        name, count = counted(event.name)
        counts[name] += count
        as_typed[name] = event.name
    names = (f"{name} ×{count}" if count > 1 else as_typed[name] for name, count in counts.items())
    return _("Entrée en scène : %(name)s.") % {"name": listed(names)}


def listed(names: Iterable[str]) -> str:
    return str(get_text_list(list(dict.fromkeys(names)), _("et")))


def _moment_of(card: Card) -> Moment | None:
    facts = card.facts
    if isinstance(facts, SceneChange):
        return Moment(Weight.LIFE, facts.name, opens_scene=True) if facts.name else None
    if isinstance(facts, Gift):
        # Who took what from the pool is bookkeeping.
        weight = Weight.TURN if facts.source == "loot" else Weight.COLOUR
        return None if facts.source == "pool" else Moment(weight, f"{facts.sentence(card)}.")
    if isinstance(facts, Note | Post | Request):
        return _said(card)
    if card.pj is None:
        return None
    if line := _life_line(card):
        return Moment(Weight.LIFE, f"{_roll_line(card)} {line}" if card.band else line)
    if facts == Change("xp") and card.text:
        words = {"name": card.pj.name, "label": card.text.rstrip(".")}
        return Moment(Weight.TURN, _("%(name)s progresse : %(label)s.") % words)
    if card.band:
        return _rolled(card)
    said = _words_on(card)
    return Moment(Weight.TURN, " ".join([f"{card.title}.", *said])) if said else None


def _said(card: Card) -> Moment | None:
    """A note, a post, or the danger that came with a request."""
    facts = card.facts
    by_player = isinstance(facts, Post) and not facts.by_mc
    speaker = (card.pj or card.seat) if by_player else None
    quote = excerpt(card.text, LONGEST_QUOTE, post=not isinstance(facts, Note))
    weight = Weight.COLOUR if isinstance(facts, Request) else Weight.TURN
    return Moment(weight, _quoted(speaker.name if speaker else "MC", quote)) if quote else None


def _life_line(card: Card) -> str:
    assert card.pj
    name, changes = {"name": card.pj.name}, card.moved
    death, wound = (changes.get(Counter.of(card.pj, field)) for field in ("dead", "pv"))
    if death and death.delta:
        return (_("%(name)s meurt.") if death.after else _("%(name)s revient à la vie.")) % name
    return _("%(name)s tombe à 0 PV.") % name if wound and wound.delta and not wound.after else ""


def _rolled(card: Card) -> Moment | None:
    result = card.result
    if result.move.dying:
        return Moment(Weight.LIFE, _roll_line(card))
    rescued = band(result.roll.total - result.roll.destin) is not result.band
    if rescued or result.aggravated or result.roll.destin or _words_on(card):
        return Moment(Weight.TURN, _roll_line(card))
    return Moment(Weight.COLOUR, _roll_line(card)) if result.band in (Band.MISS, Band.SMASHING) else None


def _roll_line(card: Card) -> str:
    """With no total, so that the same result reads the same."""
    result = card.result
    words = {"title": card.title, "band": headline(result).lower(), "destin": result.roll.destin}
    if result.roll.destin:
        line = _("%(title)s : %(band)s, avec %(destin)d Destin.") % words
    else:
        line = _("%(title)s : %(band)s.") % words
    return " ".join([line, *_words_on(card)])


def _words_on(card: Card) -> list[str]:
    """Its narration, what its Destin did, and the MC's move."""
    narration = _one_line(card.narration)
    if narration and not narration.startswith(_OPENING_QUOTES):
        narration = _("« %(words)s »") % {"words": narration}
    said = [narration, card.is_roll and card.roll.fate]
    move = card.mc_move_name
    if card.answer:
        said.append(_quoted(f"MC ({move})" if move else "MC", _one_line(card.answer)))
    elif move:
        said.append(_quoted("MC", f"{move}."))
    return [each for each in said if each]


def _quoted(speaker: str, words: str) -> str:
    return _("%(title)s : %(answer)s") % {"title": speaker, "answer": words}


def _one_line(text: str) -> str:
    return " ".join(text.split())
