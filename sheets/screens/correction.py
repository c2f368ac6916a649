from dataclasses import dataclass

from rules.dice import Formula
from rules.etats import Etat
from rules.moves import Dice
from rules.roll import AUTOMATIC, Gear, Source, weapon_damage
from sheets.models import PJ, BoonKind, Card
from sheets.models.etats import etats_on_roll
from sheets.models.roll_words import boon_name, modifier_label
from sheets.models.table import Table


@dataclass(frozen=True)
class BoonChoice:
    ref: int
    value: int
    label: str
    used: bool
    locked: bool = False


class Correction:
    """What may be changed on a roll already made, starting from what it has now."""

    def __init__(self, table: Table, card: Card, by_mc: bool) -> None:
        assert card.pj
        self.table, self.card, self.pj, self.by_mc = table, card, card.pj, by_mc
        roll = self.roll = card.result.roll
        self.two_d6 = card.move.dice is Dice.TWO_D6 and bool(roll.dice)
        offered = () if card.imposed_attribute and not by_mc else card.move.attributes
        self.attributes = [(code, roll.attributes[code]) for code in offered]
        self.penalty = any(modifier.source is Source.MC for modifier in roll.modifiers)
        self.penalty_locked = not by_mc and any(modifier.imposed for modifier in roll.modifiers)
        self.modifier = sum(modifier.value for modifier in roll.modifiers if modifier.source is Source.FREE)
        self.weapons = self._with(roll.weapon, weapons_only=True)
        self.gear = self._with(roll.gear, weapons_only=False)

    @property
    def boons(self) -> list[BoonChoice]:
        """Only the MC attaches or detaches what enters a roll by itself."""
        used = [
            BoonChoice(m.boon, m.value, modifier_label(m), True, m.source in AUTOMATIC and not self.by_mc)
            for m in self.roll.modifiers
            if m.boon is not None
        ]
        waiting = [
            BoonChoice(boon.ref, boon.value, boon_name(boon), False)
            for boon in self.table.boons(self.pj)
            if boon.granted_by_id != self.card.pk
            and (boon.kind == BoonKind.BONUS or (boon.automatic and self.by_mc))
        ]
        return used + waiting

    @property
    def todays_etats(self) -> tuple[Etat, ...] | None:
        """The PJ's états, if they are no longer those that the roll was made with."""
        today = etats_on_roll(self.table, self.pj, self.card.move, less=self.card)
        return today if today != self.roll.etats else None

    @property
    def new_formula(self) -> Formula | None:
        """What the weapon deals today, if a roll that is played out had it otherwise."""
        used, sol = self.roll.weapon, self.roll.attributes["SOL"]
        if used is None or self.card.result.in_play:
            return None
        held = [item.as_gear() for item in self.table.items(self.pj) if item.ref == used.ref]
        today = weapon_damage(held[0] if held else used, sol)
        return today if today != weapon_damage(used, sol) else None

    @property
    def targets(self) -> list[PJ]:
        """The other PJs, and the one that the roll named even if they have left since."""
        named = self.roll.target.ref if self.roll.target else None
        living = self.table.living
        return [
            pj
            for pj in self.table.pjs.values()
            if pj.ref == named or (pj in living and pj.pk != self.card.pj_id)
        ]

    def _with(self, named: Gear | None, *, weapons_only: bool) -> list[Gear]:
        """The sheet's objects, and the one that the roll named even if it has left the sheet since."""
        items = self.table.items(self.pj)
        own = {item.ref: item.as_gear() for item in items if item.is_weapon or not weapons_only}
        return list((own | ({named.ref: named} if named else {})).values())
