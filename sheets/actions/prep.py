"""Adversaries and clocks."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.adversaries import AdversaryLine
from rules.damage import after_armour
from sheets.actions.journal import Write, action
from sheets.actions.ledger import settle, touch_row
from sheets.actions.refusals import Refusal
from sheets.actions.reveals import announce, withdraw
from sheets.models import Adversary, Audience, Card, CardKind, Clock
from sheets.models.counters import Counter
from sheets.models.facts import Change


@action
def add_adversaries(write: Write, *, lines: Sequence[AdversaryLine]) -> None:
    write.require_mc()
    added = [
        write.add(
            Adversary(
                name=line.name,
                pv=line.pv,
                pv_max=line.pv,
                armour=line.armour,
                formula=line.formula,
                marqueurs=", ".join(line.marqueurs),
                notes=line.notes,
            )
        )
        for line in lines
    ]
    touch_row(write, added[0])


@action
def give_pv(write: Write, *, adversary: int, pv: int) -> None:
    """Start counting PV for a PNJ that had none."""
    write.require_mc()
    row = write.get(Adversary, adversary)
    if row.pv is None:
        write.set(row, pv=pv, pv_max=pv)
        touch_row(write, row)


@action
def add_clock(write: Write, *, name: str, size: int) -> None:
    write.require_mc()
    touch_row(write, write.add(Clock(name=name, size=size)))


@action
def reveal(write: Write, *, model: type[Adversary | Clock], ref: int, revealed: bool) -> None:
    write.require_mc()
    row = write.get(Adversary, ref) if model is Adversary else write.get(Clock, ref)
    if not revealed:
        withdraw(write, row)
    elif not row.revealed:
        announce(write, row)
    if row.revealed != revealed:
        write.set(row, revealed=revealed)
        touch_row(write, row)


@action
def stand_up(write: Write, *, adversary: int) -> None:
    """Put an adversary back in the fight, with 1 PV if it had none left."""
    write.require_mc()
    row = write.get(Adversary, adversary)
    if row.down:
        card = write.new_card(CardKind.CHANGE, Change(), audience=Audience.MC)
        settle(write, card, {Counter.of(row, "out"): -row.out, Counter.of(row, "pv"): int(row.pv == 0)})


@action
def hit(write: Write, *, card: int, adversaries: Sequence[int], ignores_armour: bool = False) -> None:
    """Put a roll's damage on adversaries, once each."""
    write.require_mc()
    rolled = write.card(card, CardKind.ROLL)
    if rolled.damage is None:
        raise Refusal(_("Cette carte n’inflige pas de dommages."))
    struck = {
        hit.facts["adversary"] for hit in write.find(Card, parent=rolled, kind=CardKind.CHANGE, undone=False)
    }
    for ref in dict.fromkeys(adversaries):
        target = write.get(Adversary, ref)
        if ref in struck or not target.present:
            continue
        armour = 0 if ignores_armour else target.armour
        facts = Change("hit", rolled.damage, armour, ref)
        blow = write.new_card(CardKind.CHANGE, facts, parent=rolled, audience=Audience.MC, text=target.name)
        pv = Counter.of(target, "pv")
        if target.pv is not None:
            settle(write, blow, {pv: -after_armour(rolled.damage, armour)}, clamp=[pv])
        write.redraw(rolled)
