"""Counters move only here, by the difference between what a card has done and what it should have."""

from collections.abc import Collection, Mapping, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from sheets.actions.journal import Write
from sheets.actions.refusals import Blocked, Refusal
from sheets.models import PJ, Adversary, Boon, Campaign, Card, CardKind, Clock, Item, topics
from sheets.models.counters import RANGES, Counted, Counter
from sheets.models.facts import Applied, dump
from sheets.models.wording import card_title

_LIVE_COUNTERS = {"pv", "destin", "xp"}
_RECENT_CARDS = 30


def settle(
    write: Write, card: Card, wanted: Mapping[Counter, int], *, clamp: Collection[Counter] = ()
) -> None:
    """Make `wanted` the whole of this card's effect.

    A counter in `clamp` stops at its bound, as PV does at 0. Any other that would leave its bounds
    refuses the whole write, naming the later cards that are in the way.
    """
    applied = {Counter.parse(name): each for name, each in card.moved.items()}
    steps: list[tuple[Counter, int, bool]] = []
    for counter in {**applied, **wanted}:
        old, want = applied.pop(counter, None), wanted.get(counter, 0)
        if old and old.wanted == want:
            applied[counter] = old
            continue
        if not old and not want:
            continue
        row = row_of(write, counter)
        current = getattr(row, counter.field)
        if current is None and want:
            raise Refusal(_("%(name)s n’a plus ce compteur.") % {"name": row.name})
        # A counter is emptied before it is dropped, so taking back starts it again from 0.
        current = current or 0
        base = current - (old.delta if old else 0)
        delta = _clamped(counter, row, base, want) if counter in clamp else want
        if want:
            applied[counter] = Applied(base, delta, want, row.name)
        if step := base + delta - current:
            write.set(row, **{counter.field: current + step})
            write.changes[str(counter)] = write.changes.get(str(counter), 0) + step
            steps.append((counter, step, old is not None and abs(delta) < abs(old.delta)))
    write.set(card, applied={str(counter): dump(each) for counter, each in applied.items()})
    for counter, step, taken_back in steps:
        _check(write, card, counter, step, taken_back)
        touch_row(write, row_of(write, counter), counter.field)


def row_of(write: Write, counter: Counter) -> Counted:
    model = counter.model
    return write.campaign if issubclass(model, Campaign) else write.get(model, counter.ref)


def refuse_because_of(write: Write, cards: Sequence[Card]) -> None:
    """Refuse the write if there are any such cards. Those that the seat may not see are not named."""
    if cards:
        seen = [card for card in cards if card.visible_to(write.seat)]
        raise Blocked({card.ref: card_title(card) for card in seen[:3]}, unseen=len(seen) < len(cards))


def later_cards(write: Write, card: Card, condition: Q) -> list[Card]:
    """The standing cards that were made or revised since this one was made, newest first."""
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


def _clamped(counter: Counter, row: Counted, base: int, want: int) -> int:
    if want < 0:
        return -min(-want, max(base - counter.range.least, 0))
    return min(want, max(counter.maximum(row) - base, 0))


def _check(write: Write, card: Card, counter: Counter, step: int, taken_back: bool) -> None:
    row = row_of(write, counter)
    value, least, most = getattr(row, counter.field), counter.range.least, counter.maximum(row)
    if taken_back:
        refuse_because_of(write, _dependants(write, card, counter, step))
    if counter.field == "pv_max" and value >= least and _above_pv_max(row):
        raise Refusal(_("Les PV dépasseraient leur maximum : baisse-les d’abord."), field="value")
    if least <= value and (step < 0 or value <= most):
        return
    if taken_back:
        refuse_because_of(write, _pushed_the_same_way(write, card, counter, step))
        if counter.field == "destin" and step > 0:
            return  # These points were in hand above the maximum, and nothing has replaced them.
    words = {"counter": counter.range.label, "least": least, "most": most, "value": value - step}
    if value < least:
        raise Refusal(
            _("%(counter)s : il y en a %(value)d, et le minimum est %(least)d.") % words, field="value"
        )
    raise Refusal(_("%(counter)s : le maximum est %(most)d.") % words, field="value")


def _above_pv_max(row: Counted) -> bool:
    return isinstance(row, PJ | Adversary) and (row.pv or 0) > (row.pv_max or 0)


def _pushed_the_same_way(write: Write, card: Card, counter: Counter, step: int) -> list[Card]:
    name, maximum = str(counter), f"{counter}_max"
    held = getattr(row_of(write, counter), counter.field) - step

    def in_the_way(later: Card) -> bool:
        delta = later.moved[name].delta if name in later.moved else 0
        # A gift of Destin that has been spent cannot be undone first: each would wait for the other.
        spent = counter.field == "destin" and delta > held
        return (delta * step > 0 and not spent) or (step > 0 and maximum in later.moved)

    return list(filter(in_the_way, later_cards(write, card, Q(applied__has_any_keys=[name, maximum]))))


def _dependants(write: Write, card: Card, counter: Counter, step: int) -> list[Card]:
    """The cards that rely on what is being taken back, even though the counter itself stays in bounds."""
    row = row_of(write, counter)
    if counter.field == "destin" and step > 0:
        refills = Q(kind=CardKind.SESSION_END, session__gte=card.session, applied__has_key=str(counter))
        return later_cards(write, card, refills)
    if counter.field == "session":
        return later_cards(write, card, Q(kind=CardKind.SESSION_END, session__gt=card.session))
    if counter.field == "pv_max" and _above_pv_max(row):
        return _pushed_the_same_way(write, card, Counter.of(row, "pv"), 1)
    if counter.field == "present" and step < 0:
        own = [str(Counter.of(row, field)) for field in RANGES[counter.model]]
        used = Q(applied__has_any_keys=own) | Q(facts__weapon__ref=row.ref) | Q(facts__gear__ref=row.ref)
        return later_cards(write, card, used)
    return []
