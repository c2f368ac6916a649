"""Counters move only here: a card says what it wants of each, and is applied in its turn."""

from collections.abc import Collection, Mapping

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from sheets.actions.refusals import Refusal, refuse_because_of
from sheets.actions.replay import Step, applied_at, follows_its_maximum, is_refill, replay, spend_more
from sheets.actions.write import Write
from sheets.models import Card, Etat, Item, Row
from sheets.models.counters import Counter, counter_names
from sheets.models.facts import Gift, SessionEnd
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
        if follows_its_maximum(card, counter):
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
        cards = write.query(Card).filter(kind=SessionEnd.kind, session__gt=card.session, undone=False)
    elif counter.field == "present" and delta > 0 and counter.model is not Etat:
        cards = cards_using(write, row_of(write, counter))
    else:
        return []
    later = cards.filter(version__gt=card.number).exclude(pk=card.pk)
    handed = gifts_moving(write, counter.ref, after=card) if counter.model is Item else []
    return [*handed, *later.order_by("-version")[:20]]


def cards_using(write: Write, row: Stored) -> QuerySet[Card]:
    """The standing cards that moved one of this row's counters, or rolled with it."""
    condition = Q(applied__has_any_keys=counter_names(row)) | Q(stored_facts__weapon__ref=row.ref)
    return write.query(Card).filter(condition | Q(stored_facts__gear__ref=row.ref), undone=False)


def gifts_moving(write: Write, item: int, *, after: Card) -> list[Card]:
    """The standing gifts that put this very row in other hands, the latest first."""
    gifts = write.query(Card).filter(kind=Gift.kind, ref__gt=after.ref, undone=False).order_by("-ref")
    return [gift for gift in gifts if any(lot.moved and lot.into == item for lot in gift.facts_of(Gift).lots)]
