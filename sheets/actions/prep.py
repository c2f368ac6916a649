"""Adversaries and clocks."""

from collections.abc import Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from rules.adversaries import AdversaryLine
from rules.damage import after_armour
from rules.marqueurs import armour_against
from sheets.actions.journal import mc_action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.actions.reveals import Revealable, announce, withdraw
from sheets.actions.write import Write
from sheets.models import Adversary, Audience, Clock
from sheets.models.counters import Counter
from sheets.models.facts import Change, Rolled


@mc_action
def add_adversaries(write: Write, *, lines: Sequence[AdversaryLine]) -> None:
    for line in lines:
        write.add(Adversary(**asdict(line) | {"pv_max": line.pv, "marqueurs": ", ".join(line.marqueurs)}))


@mc_action
def give_pv(write: Write, *, adversary: int, pv: int) -> None:
    """Start counting PV for a PNJ that had none."""
    row = write.get(Adversary, adversary)
    if row.pv is None:
        write.set(row, pv=pv, pv_max=pv)


@mc_action
def add_clock(write: Write, *, name: str, size: int) -> None:
    write.add(Clock(name=name, size=size))


@mc_action
def reveal(write: Write, *, model: type[Revealable], ref: int, revealed: bool) -> None:
    row: Revealable = write.get(model, ref)
    if not revealed:
        withdraw(write, row)
    elif not row.revealed:
        announce(write, row)
    write.set(row, revealed=revealed)


@mc_action
def stand_up(write: Write, *, adversary: int) -> None:
    """Put an adversary back in the fight, with 1 PV if it had none left."""
    row = write.get(Adversary, adversary)
    if row.down:
        card = write.new_card(Change(), audience=Audience.MC)
        settle(write, card, {Counter.of(row, "out"): -row.out, Counter.of(row, "pv"): int(row.pv == 0)})


@mc_action
def hit(write: Write, *, card: int, adversaries: Sequence[int], ignores_armour: bool = False) -> None:
    """Put a roll's damage on adversaries, once each."""
    rolled = write.card(card, Rolled)
    if rolled.damage is None:
        raise Refusal(_("Cette carte n’inflige pas de dommages."))
    struck = {hit.facts_of(Change).adversary for hit in write.children(rolled, Change)}
    weapon = rolled.roll.weapon
    piercing = tuple(each for each in weapon.marqueurs if each.on_armour) if weapon else ()
    for ref in dict.fromkeys(adversaries):
        target = write.get(Adversary, ref)
        if ref in struck or not target.present:
            continue
        armour = 0 if ignores_armour else armour_against(piercing, target.armour)
        facts = Change("hit", rolled.damage, armour, ref, piercing if target.armour else ())
        blow = write.new_card(facts, parent=rolled, audience=Audience.MC, text=target.name)
        pv = Counter.of(target, "pv")
        if target.pv is not None:
            settle(write, blow, {pv: -after_armour(rolled.damage, armour)}, clamp=[pv])
