"""Counters move only here: a card says what it wants of each, and is applied in its turn."""

from collections.abc import Collection, Mapping

from django.db.models import Q
from django.utils.translation import gettext as _

from sheets.actions.refusals import Refusal, refuse_because_of
from sheets.actions.replay import Step, applied_at, is_refill, replay, spend_more
from sheets.actions.write import Write
from sheets.models import Card, Row
from sheets.models.counters import Counter, counter_names
from sheets.models.facts import SessionEnd
from sheets.models.stored import Stored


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
            raise Refusal(_("%(name)s n’a plus ce compteur.") % {"name": row})
        if old and not asked:
            refuse_because_of(write.seat, _dependants(write, card, counter, old.delta))

        strict = counter not in clamp
        if old and strict and want < old.wanted < 0:
            spend_more(write, row, card, counter, want)
        else:
            at = applied_at(card, counter) if old else write.number
            at = card.number if backdated and not (old or strict) else at
            replay(write, row, card, counter, Step(card, counter, want, at, strict=strict) if asked else None)


def row_of(write: Write, counter: Counter) -> Stored:
    return write.get(counter.model, counter.ref) if issubclass(counter.model, Row) else write.campaign


def _dependants(write: Write, card: Card, counter: Counter, delta: int) -> list[Card]:
    """The later cards that rely on a game session or an object that is being taken back."""
    if counter.field == "session":
        condition = Q(kind=SessionEnd.kind, session__gt=card.session)
    elif counter.field == "present" and delta > 0:
        own = counter_names(row_of(write, counter))
        condition = Q(applied__has_any_keys=own) | Q(stored_facts__weapon__ref=counter.ref)
        condition |= Q(stored_facts__gear__ref=counter.ref)
    else:
        return []
    cards = write.query(Card).filter(condition, undone=False, version__gt=card.number).exclude(pk=card.pk)
    return list(cards.order_by("-version")[:20])
