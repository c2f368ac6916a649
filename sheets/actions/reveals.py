"""What the journal tells players of an adversary or a clock, and how that is taken back."""

from sheets.actions.journal import Write
from sheets.models import Adversary, Audience, Card, CardKind, Clock
from sheets.models.counters import RANGES, Counter
from sheets.models.facts import Event

Revealable = Adversary | Clock


def announce(write: Write, row: Revealable) -> None:
    """Tell the table, and give back what hiding the row had withdrawn."""
    earlier = [event for event in _reveals(write, Audience.MC) if event.facts.get("about") == row.ref]
    write.new_card(CardKind.EVENT, Event("revealed", row.name, about=row.ref))
    refs = earlier[-1].facts.get("withdrawn", []) if earlier else []
    for card in map(write.adopt, write.query(Card).filter(ref__in=refs)):
        if card.kind == CardKind.HARM:
            write.set(card, text=card.text or row.name)
        # A former name may be the very thing that the MC wanted hidden.
        elif {applied.name for applied in card.moved.values()} == {row.name}:
            write.set(card, audience=Audience.TABLE, recipient=None)


def withdraw(write: Write, row: Revealable) -> None:
    """Take the row's name out of every card that players can read."""
    shown: list[Revealable] = [*write.find(Adversary, revealed=True), *write.find(Clock, revealed=True)]
    others = [other for other in shown if other != row]
    events = _reveals_of(row, _reveals(write, Audience.TABLE), others)
    # The first release hid a row and left its name in the journal, so even a hidden row may be named.
    if not row.revealed and all(event.facts.get("name") != row.name for event in events):
        return
    for event in events:
        write.set(event, audience=Audience.MC)

    cards = write.query(Card).exclude(audience=Audience.MC)
    if isinstance(row, Clock):
        counters = [str(Counter.of(row, field)) for field in RANGES[Clock]]
        cards = cards.filter(kind=CardKind.CHANGE, applied__has_any_keys=counters)
    else:
        # « Frappe » fills in the cause of damage with the name, which a namesake may still bear in public.
        names = {row.name, *(event.facts.get("name") for event in events)} - {other.name for other in others}
        cards = cards.filter(kind=CardKind.HARM, text__in=names - {""}, ref__gt=row.ref)
    withdrawn = [write.adopt(card) for card in cards]
    for card in withdrawn:
        if card.kind == CardKind.HARM:
            write.set(card, text="")
        else:
            write.set(card, audience=Audience.MC, recipient=None)

    if withdrawn:
        revealed = Event("revealed", row.name)
        record = events[-1] if events else write.new_card(CardKind.EVENT, revealed, audience=Audience.MC)
        refs = [card.ref for card in withdrawn]
        write.set(record, facts=record.facts | {"about": row.ref, "withdrawn": refs})


def _reveals(write: Write, audience: Audience) -> list[Card]:
    events = write.find(Card, kind=CardKind.EVENT, audience=audience)
    return [event for event in events if event.facts["what"] == "revealed"]


def _reveals_of(row: Revealable, events: list[Card], others: list[Revealable]) -> list[Card]:
    """The events that reveal this row. The first release stored only a name, which may have changed since.

    Each other revealed row keeps one event of its name. When in doubt about the rest, they are withdrawn.
    """
    linked = {event.facts.get("about") for event in events}
    unclaimed = [event for event in events if "about" not in event.facts]
    other_renamed = False
    for other in (other for other in others if other.ref not in linked):
        claimed = next((event for event in unclaimed if event.facts.get("name") == other.name), None)
        if claimed:
            unclaimed.remove(claimed)
        other_renamed |= claimed is None
    own = [event for event in events if event.facts.get("about") == row.ref]
    named = [event for event in unclaimed if event.facts.get("name") == row.name]
    return [*named, *own] if other_renamed and (named or own) else [*unclaimed, *own]
