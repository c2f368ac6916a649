"""What the journal tells players of an adversary or a clock, and how that is taken back."""

from dataclasses import replace

from sheets.actions.summary_names import unname
from sheets.actions.write import Write
from sheets.models import Adversary, Audience, Card, Clock, stage
from sheets.models.counters import counter_names
from sheets.models.facts import Change, Event, Wound

Revealable = Adversary | Clock


def with_its_group(write: Write, row: Revealable) -> list[Revealable]:
    """A group is revealed as one, removed members included. The first stands for it in the journal."""
    if isinstance(row, Adversary) and row.group:
        return [each for each in stage.alike(write.table, row) if each.group == row.group]
    return [row]


def set_revealed(write: Write, row: Revealable, *, revealed: bool) -> None:
    """One that is off the stage is revealed only when its scene is brought on."""
    first, *_others = rows = with_its_group(write, row)
    if revealed and not stage.is_on_stage(write.table, row):
        values = {"enters": row.scene_id is not None and not row.revealed}
    else:
        values = {"enters": False, "revealed": revealed}
        if not revealed:
            withdraw(write, first)
        elif not row.revealed:
            announce(write, first)
    for each in rows:
        write.set(each, **values)


def announce(write: Write, row: Revealable) -> None:
    """Tell the table, and give back what hiding the row had withdrawn."""
    earlier = [_event(card) for card in _reveals(write, Audience.MC) if _event(card).about == row.ref]
    name = stage.title_of(write.table, row) if isinstance(row, Adversary) else row.name
    write.new_card(Event("revealed", name, about=row.ref))
    for card in write.find(Card, ref__in=earlier[-1].withdrawn if earlier else ()):
        if isinstance(card.facts, Wound):
            write.set(card, text=card.text or row.name)
        # A former name may be the very thing that the MC wanted hidden.
        elif {applied.name for applied in card.moved.values()} == {row.name}:
            write.set(card, audience=Audience.TABLE, recipient=None)


def withdraw(write: Write, row: Revealable) -> None:
    """Take the row's name out of every card that players can read."""
    foes = [each for each in write.find(Adversary, revealed=True) if each.group in (0, each.ref)]
    shown: list[Revealable] = [*foes, *write.find(Clock, revealed=True)]
    others = [other for other in shown if other != row]
    events = _reveals_of(row, _reveals(write, Audience.TABLE), others)
    names = {_event(card).name for card in events}
    # The first release hid a row and left its name in the journal, so even a hidden row may be named.
    if not row.revealed and row.name not in names:
        return
    for event in events:
        write.set(event, audience=Audience.MC)
    unname(write, events)

    cards = write.query(Card).exclude(audience=Audience.MC)
    if not isinstance(row, Adversary):
        withdrawn = write.table.read(cards.filter(kind=Change.kind, applied__has_any_keys=counter_names(row)))
        hidden = write.audience(secret=True)
    else:
        # « Frappe » fills in the cause of damage with the name, which a namesake may still bear in public.
        names = {row.name, *names} - {"", *(other.name for other in others)}
        withdrawn = write.table.read(cards.filter(kind=Wound.kind, text__in=names, ref__gt=row.ref))
        hidden = {"text": ""}
    for card in withdrawn:
        write.set(card, **hidden)

    if withdrawn:
        record = events[-1] if events else write.new_card(Event("revealed", row.name), audience=Audience.MC)
        refs = tuple(card.ref for card in withdrawn)
        write.set(record, facts=replace(_event(record), about=row.ref, withdrawn=refs))


def _event(card: Card) -> Event:
    return card.facts_of(Event)


def _reveals(write: Write, audience: Audience) -> list[Card]:
    return write.find(Card, kind=Event.kind, audience=audience, stored_facts__what="revealed")


def _reveals_of(row: Revealable, events: list[Card], others: list[Revealable]) -> list[Card]:
    """The events that reveal this row. The first release stored only a name, which may have changed since.

    Each other revealed row keeps one event of its name. When in doubt about the rest, they are withdrawn.
    """
    linked = {_event(card).about for card in events}
    unclaimed = [card for card in events if not _event(card).about]
    other_renamed = False
    for other in (other for other in others if other.ref not in linked):
        claimed = next((card for card in unclaimed if _event(card).name == other.name), None)
        if claimed:
            unclaimed.remove(claimed)
        other_renamed |= claimed is None
    own = [card for card in events if _event(card).about == row.ref]
    named = [card for card in unclaimed if _event(card).name == row.name]
    return [*named, *own] if other_renamed and (named or own) else [*unclaimed, *own]
