"""Counters move only here: a card says what it wants of each, and is applied in its turn."""

from collections.abc import Collection, Mapping

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from sheets.actions.journal import Write
from sheets.actions.refusals import Refusal, refuse_because_of
from sheets.actions.replay import Step, applied_at, is_refill, replay, spend_more
from sheets.models import PJ, Adversary, Boon, Campaign, Card, CardKind, Clock, Item, topics
from sheets.models.counters import RANGES, Counted, Counter

_LIVE_COUNTERS = {"pv", "destin", "xp"}
_RECENT_CARDS = 30


def settle(
    write: Write,
    card: Card,
    wanted: Mapping[Counter, int],
    *,
    clamp: Collection[Counter] = (),
    backdated: bool = False,
) -> None:
    """Make `wanted` the whole of this card's effect.

    A counter in `clamp` stops at its bound, as PV does at 0. Any other refuses to leave its bounds.
    A new effect comes after every other card's, unless it is `backdated` to when the card was made.
    """
    for counter in {**card.moved, **wanted}:
        old, want = card.moved.get(counter), wanted.get(counter, 0)
        asked = bool(want) or (counter in wanted and is_refill(card, counter))
        if (old.wanted if old else None) == (want if asked else None):
            continue
        if counter.follows_its_maximum(card.moved):
            continue
        row = row_of(write, counter)
        if asked and getattr(row, counter.field) is None:
            raise Refusal(_("%(name)s n’a plus ce compteur.") % {"name": row.name})
        if old and not asked:
            refuse_because_of(write.seat, _dependants(write, card, counter, old.delta))

        strict = counter not in clamp
        if old and strict and want < old.wanted < 0:
            spend_more(write, row, card, counter, want)
        else:
            at = applied_at(card, counter) if old else write.number
            at = card.number if backdated and not (old or strict) else at
            replay(write, row, card, counter, Step(card, counter, want, at, strict=strict) if asked else None)
        touch_row(write, row, counter.field)


def row_of(write: Write, counter: Counter) -> Counted:
    model = counter.model
    return write.campaign if issubclass(model, Campaign) else write.get(model, counter.ref)


def _dependants(write: Write, card: Card, counter: Counter, delta: int) -> list[Card]:
    """The later cards that rely on a game session or an object that is being taken back."""
    if counter.field == "session":
        condition = Q(kind=CardKind.SESSION_END, session__gt=card.session)
    elif counter.field == "present" and delta > 0:
        own = [str(Counter(counter.model, counter.ref, field)) for field in RANGES[counter.model]]
        condition = Q(applied__has_any_keys=own) | Q(facts__weapon__ref=counter.ref)
        condition |= Q(facts__gear__ref=counter.ref)
    else:
        return []
    cards = write.query(Card).filter(condition, undone=False, version__gt=card.number).exclude(pk=card.pk)
    return list(cards.order_by("-version")[:20])


def touch_row(write: Write, row: Counted, field: str = "") -> None:
    """Redraw whatever shows this row."""
    if isinstance(row, PJ):
        write.touch(topics.status(row.ref))
        if field not in _LIVE_COUNTERS:
            write.touch(topics.sheet(row.ref))
        if field.upper() in ATTRIBUTES or field in ("dead", "liens", "role", "peuple"):
            write.touch(topics.panels(row.ref))
        if field in ("name", "dead", "present"):
            write.touch(topics.ROSTER)
        if field == "destin":
            for card in write.find(Card, open=True, pj=row):
                write.redraw(card, aside=True)
    elif isinstance(row, Item | Boon):
        pj = row.pj.ref
        write.touch(
            topics.status(pj), topics.panels(pj), *([topics.sheet(pj)] if isinstance(row, Item) else [])
        )
        if field in ("munitions", "fiabilite"):
            # Their options say what they would leave.
            for card in (*write.find(Card, open=True, pj=row.pj), *write.find(Card, pending=True, pj=row.pj)):
                write.redraw(card, aside=True)
    elif isinstance(row, Adversary):
        write.touch(topics.ADVERSARIES)
        if field not in ("notes", "marqueurs", "formula"):
            _redraw_damage_cards(write)
    else:
        write.touch(topics.CLOCKS if isinstance(row, Clock) else topics.CAMPAIGN)


def _redraw_damage_cards(write: Write) -> None:
    """They offer a button per adversary."""
    for card in write.query(Card).filter(kind=CardKind.ROLL).order_by("-ref")[:_RECENT_CARDS]:
        if card.damage is not None:
            write.redraw(write.adopt(card), aside=True)
