"""A counter is its standing cards, applied in order. Revising one applies the later ones again."""

from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.refusals import Refusal, refuse_because_of
from sheets.actions.write import Write
from sheets.models import Boon, Card, Entry, Etat
from sheets.models.counters import Applied, Counter
from sheets.models.facts import Gift, SessionEnd
from sheets.models.stored import Stored


@dataclass(frozen=True)
class Step:
    """What one card asks of one counter, and the entry at which it does."""

    card: Card
    counter: Counter
    wanted: int
    at: int
    # What it had done until now. None for the step that the write itself asks for.
    before: Applied | None = None
    # Whether going past a bound refuses the write. Otherwise the step stops there.
    strict: bool = False


def replay(write: Write, row: Stored, card: Card, counter: Counter, step: Step | None) -> None:
    """Put `step` in the place of whatever `card` did to `counter`, then apply the later cards again."""
    stock = counter.stock
    counters = {counter, stock, stock.ceiling(row) or stock}
    done = card.moved
    old = done.get(counter)
    start = min(step.at if step else write.number, applied_at(card, counter) if old else write.number)
    later = _steps_since(write, card, counters, start) if start < write.number else []

    values = {each: getattr(row, each.field) or 0 for each in counters}
    for undone in later:
        values[undone.counter] -= undone.card.moved[undone.counter].delta
    for each in {counter, _held_down(card, counter)}:
        values[each] -= done[each].delta if each in done else 0
        _record(write, card, each, None)

    for next_step in sorted([*later, *filter(None, [step])], key=lambda each: (each.at, each.card.ref)):
        _apply(write, row, next_step, values)

    if values[counter] < counter.range.least and counter.range.pays:
        # An earlier card spent more once this one had given it.
        spenders = write.query(Card).filter(version__gt=card.number, applied__has_key=str(counter))
        refuse_because_of(write.seat, list(spenders.filter(undone=False, number__lt=card.number)))
    if (ceiling := stock.ceiling(row)) and values[stock] > values[ceiling]:
        # A gift has since taken a share of the maximum.
        refuse_because_of(write.seat, [each.card for each in later if isinstance(each.card.facts, Gift)])
    for each, value in values.items():
        _move(write, row, each, value - (getattr(row, each.field) or 0))


def spend_more(write: Write, row: Stored, card: Card, counter: Counter, wanted: int) -> None:
    """Add to what a card spends. That is paid from what is in hand now, so no other card changes."""
    old, value = card.moved[counter], getattr(row, counter.field)
    more = wanted - old.wanted
    if value + more < counter.range.least:
        raise _out_of_bounds(counter, value, counter.maximum(row), more)
    _record(write, card, counter, replace(old, delta=old.delta + more, wanted=wanted))
    _move(write, row, counter, more)


def applied_at(card: Card, counter: Counter) -> int:
    """Release 0.1.0 did not store it, but its entries tell when a card that had waited took effect."""
    if at := card.moved[counter].at:
        return at
    took_effect = Q(changes__has_key=str(counter)) | Q(action="roll_harm")
    entry = Entry.objects.filter(took_effect, card=card).last() if card.version > card.number else None
    return entry.number if entry else card.number


def is_refill(card: Card, counter: Counter) -> bool:
    """Fin de session asks for a level, not for an amount, even of a pool that is full."""
    return isinstance(card.facts, SessionEnd) and counter.field in ("destin", "charges")


def follows_its_maximum(card: Card, counter: Counter) -> bool:
    return counter.follows_its_maximum(card.moved) and not isinstance(card.facts, Gift)


def _held_down(card: Card, counter: Counter) -> Counter:
    """What goes down with a maximum. A gift takes its share of the charges and of their maximum apart."""
    return counter if isinstance(card.facts, Gift) else counter.stock


def _steps_since(write: Write, revised: Card, counters: set[Counter], start: int) -> list[Step]:
    names = [str(counter) for counter in counters]
    cards = write.query(Card).filter(version__gte=start, undone=False, applied__has_any_keys=names)
    steps = [
        Step(card, counter, applied.wanted, applied_at(card, counter), applied)
        for card in map(write.adopt, cards.exclude(pk=revised.pk))
        for counter, applied in card.moved.items()
        if counter in counters and not card.undone
    ]
    return [step for step in steps if (step.at, step.card.ref) > (start, revised.ref)]


def _apply(write: Write, row: Stored, step: Step, values: dict[Counter, int]) -> None:
    card, counter, wanted = step.card, step.counter, step.wanted
    if follows_its_maximum(card, counter):
        return
    value, least = values[counter], counter.range.least
    ceiling = counter.ceiling(row)
    most = max(values[ceiling], least) if ceiling else counter.maximum(row)
    if step.before and counter.field == "destin":
        # Points in hand are never taken away, whatever has become of the maximum.
        most = max(most, step.before.after)

    if is_refill(card, counter):
        wanted += step.before.before - value if step.before else 0
        delta = max(min(wanted, most - value) if counter.field == "charges" else wanted, 0)
    else:
        delta = -min(-wanted, max(value - least, 0)) if wanted < 0 else min(wanted, max(most - value, 0))

    if step.strict and delta != wanted:
        raise _out_of_bounds(counter, value, most, wanted)
    if step.before and delta > step.before.delta and _spends(step):
        refuse_because_of(write.seat, [card])
    if step.before and delta != step.before.delta and isinstance(card.facts, Gift):
        # One side of a gift cannot change without the other.
        refuse_because_of(write.seat, [card])
    _record(write, card, counter, Applied(value, delta, wanted, _name(row, step), step.at))
    values[counter] += delta

    if (stock := _held_down(card, counter)) != counter:
        # Lowering the maximum takes the current PV down with it.
        excess = max(values[stock] - values[counter], 0)
        capped = Applied(values[stock], -excess, -excess, _name(row, step), step.at)
        _record(write, card, stock, capped if excess else None)
        values[stock] -= excess


def _spends(step: Step) -> bool:
    """Whether the card bought something with this counter, which a smaller amount would not pay for."""
    card, counter = step.card, step.counter
    if step.wanted >= 0 or not counter.range.pays:
        return False
    # Whatever else a roll takes is a Move's effect, which stops at 0.
    return not card.is_roll or counter.model is Boon or (counter.field == "destin" and card.roll.destin > 0)


def _name(row: Stored, step: Step) -> str:
    if step.before:
        return step.before.name
    # A Fin de session ends the états of every PJ on one card.
    if isinstance(row, Etat) and isinstance(step.card.facts, SessionEnd):
        owner = f" ({row.pj.name})"
        # An archive takes no longer name.
        return str(row)[: limits.LINE - len(owner)] + owner
    return str(row)


def _move(write: Write, row: Stored, counter: Counter, delta: int) -> None:
    if delta:
        write.set(row, **{counter.field: (getattr(row, counter.field) or 0) + delta})
        write.changes[str(counter)] = write.changes.get(str(counter), 0) + delta


def _record(write: Write, card: Card, counter: Counter, applied: Applied | None) -> None:
    moved, old = card.moved, card.moved.get(counter)
    if applied and old and replace(old, at=applied.at) == applied:
        return
    if applied:
        moved[counter] = applied
    else:
        moved.pop(counter, None)
    write.set(card, moved=moved)


def _out_of_bounds(counter: Counter, value: int, most: int, wanted: int) -> Refusal:
    words = {"counter": counter.range.label, "least": counter.range.least, "most": most, "value": value}
    if wanted < 0:
        message = _("%(counter)s : il y en a %(value)d, et le minimum est %(least)d.")
    else:
        message = _("%(counter)s : le maximum est %(most)d.")
    return Refusal(message % words, field="value")
