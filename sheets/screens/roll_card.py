"""What the card of a roll says and offers."""

from functools import cached_property
from typing import NamedTuple

from rules.moves import Kind, Option
from rules.result import Offer
from rules.roll import Source
from sheets.models import Card, Item, roll_words
from sheets.models.counters import Counter
from sheets.models.marqueur_words import in_working
from sheets.models.table import Table
from sheets.models.wording import change_line

# Effects that have a place of their own on the card.
_UNSTATED = (Kind.EXTRA_DAMAGE, Kind.HALF_DAMAGE, Kind.DEATH, Kind.CHARGE)


class ShownOption(NamedTuple):
    option: Option
    chosen: bool
    hint: str


class RollCard:
    def __init__(self, table: Table, card: Card) -> None:
        assert card.pj
        self.table, self.card, self.pj = table, card, card.pj
        result = self.result = card.result
        self.headline = roll_words.headline(result)
        self.terms, self.named = roll_words.terms(result.roll), roll_words.named(result)
        self.acting = in_working(result.roll.weapon.marqueurs) if result.roll.weapon else ""
        self.charges = roll_words.charges_spent(card)
        self.nae_tests = roll_words.nae_tests(result)
        # Options stay in view until the roll is played out. After that they can be changed from its menu.
        undecided = card.open or card.pending or (result.outcome.optional and not result.chosen)
        self.choosing = bool(result.options) and undecided and not (result.damage or result.roll.put_away)
        self.playing = card.open or card.pending or self.choosing

    @property
    def stated(self) -> list[str]:
        """The effects that hold, but for those of an option, which stand beside it."""
        chosen = [effect for option in self.result.chosen for effect in option.effects]
        effects = [each for each in self.result.effects if each.kind not in _UNSTATED and each not in chosen]
        return roll_words.effect_hints(self.card, effects)

    @property
    def pv(self) -> str:
        """What the roll has done to its PJ's PV."""
        counter = Counter.of(self.pj, "pv")
        applied = self.card.moved.get(counter)
        return change_line(counter, applied, named=False) if applied else ""

    @property
    def chosen(self) -> list[ShownOption]:
        return [self._shown(option, None) for option in self.result.chosen]

    @cached_property
    def options(self) -> list[ShownOption]:
        result, used = self.result, self.result.roll.nae_object
        # Only a roll in play is sent again when its objects change, so only it may quote their counts.
        quotes = self.table.is_in_play(self.card) and result.move.can(Kind.MUNITION, Kind.FIABILITE)
        held = {item.ref: item for item in self.table.items(self.pj)} if quotes else {}
        offered = result.options_at(held[used.ref].fiabilite) if used and used.ref in held else result.options
        return [self._shown(option, None if option in result.chosen else held) for option in offered]

    @cached_property
    def offers(self) -> list[Offer]:
        return self.result.offers(self.pj.destin) if self.card.open else []

    @property
    def amounts(self) -> list[tuple[int, int]]:
        """Each amount of Destin that the roll could have in all, and the total that it would make."""
        roll = self.result.roll
        return [(n, roll.total - roll.destin + n) for n in range(self.pj.destin + roll.destin + 1)]

    @property
    def may_throw_twice(self) -> bool:
        """Whether the damage that is due could still be the best or the worst of two."""
        result, roll = self.result, self.result.roll
        settled = roll.of_two or roll.damage_rolled or roll.put_away
        return bool(self.card.pending and result.damage_due and result.damage_to_roll and not settled)

    @property
    def spare_destin(self) -> int:
        return self.result.spare_destin if self.card.corrected and not self.card.open else 0

    @property
    def penalised(self) -> bool:
        return any(modifier.source is Source.MC for modifier in self.result.roll.modifiers)

    def _shown(self, option: Option, held: dict[int, Item] | None) -> ShownOption:
        hint = ", ".join(roll_words.effect_hints(self.card, option.effects, held=held))
        return ShownOption(option, held is None, hint)
