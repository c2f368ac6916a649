"""Adversaries and clocks."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.adversaries import AdversaryLine
from rules.damage import after_armour
from rules.marqueurs import armour_against
from sheets.actions.foes import put_foes, put_in_bestiary, scene_at, set_for_group
from sheets.actions.journal import mc_action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.actions.reveals import Revealable, set_revealed
from sheets.actions.write import Write
from sheets.models import Adversary, Audience, Clock
from sheets.models.counters import Counter
from sheets.models.facts import Change, Rolled, Struck
from sheets.models.stage import label_of


@mc_action
def add_adversaries(
    write: Write, *, lines: Sequence[AdversaryLine], scene: int | None = None, bestiary: bool = False
) -> None:
    """`scene` is as `scene_at` reads it."""
    if not bestiary:
        put_foes(write, lines, scene_at(write, scene))
        return
    for line in lines:
        put_in_bestiary(write, line)


@mc_action
def give_pv(write: Write, *, adversary: int, pv: int) -> None:
    """Start counting PV for a PNJ that had none."""
    row = write.get(Adversary, adversary)
    if row.pv is None:
        set_for_group(write, row, pv=pv, pv_max=pv)


@mc_action
def add_clock(write: Write, *, name: str, size: int) -> None:
    write.add(Clock(name=name, size=size, scene=scene_at(write, None)))


@mc_action
def reveal(write: Write, *, model: type[Revealable], ref: int, revealed: bool) -> None:
    row: Revealable = write.get(model, ref)
    set_revealed(write, row, revealed=revealed)


@mc_action
def stand_up(write: Write, *, adversary: int) -> None:
    """Put an adversary back in the fight, with 1 PV if it had none left."""
    row = write.get(Adversary, adversary)
    if row.down:
        card = write.new_card(Change(), audience=Audience.MC)
        settle(write, card, {Counter.of(row, "out"): -row.out, Counter.of(row, "pv"): int(row.pv == 0)})


@mc_action
def hit(write: Write, *, card: int, adversaries: Sequence[int], ignores_armour: bool = False) -> None:
    """Put a roll's damage on adversaries, once each. One gesture makes one card."""
    rolled = write.card(card, Rolled)
    if rolled.damage is None:
        raise Refusal(_("Cette carte n’inflige pas de dommages."))
    done = {ref for blow in write.children(rolled, Change) for ref in blow.facts_of(Change).adversaries}
    asked = [write.get(Adversary, ref) for ref in dict.fromkeys(adversaries)]
    targets = [each for each in asked if each.present and not each.bestiary and each.ref not in done]
    if not targets:
        return
    weapon = rolled.roll.weapon
    piercing = tuple(each for each in weapon.marqueurs if each.on_armour) if weapon else ()
    struck, wounds = [], {}
    for target in targets:
        armour = 0 if ignores_armour else armour_against(piercing, target.armour)
        struck.append(Struck(target.ref, label_of(write.table, target), armour))
        if target.pv is not None:
            wounds[Counter.of(target, "pv")] = -after_armour(rolled.damage, armour)
    first, *others = struck
    acting = piercing if any(each.armour for each in targets) else ()
    facts = Change("hit", rolled.damage, first.armour, first.ref, acting, tuple(others))
    blow = write.new_card(facts, parent=rolled, audience=Audience.MC, text=first.name)
    settle(write, blow, wounds, clamp=wounds)
