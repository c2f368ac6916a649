from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext as _

from rules import etats
from rules.moves import Move
from rules.text import fold, signed
from sheets import limits
from sheets.cache import cached
from sheets.models.campaign import Row
from sheets.models.pj import PJ
from sheets.models.stored import PRESENT
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.card import Card
    from sheets.models.table import Table

# So many on one PJ at a time.
MOST_ETATS = 20
# What one takes in memory, in the cache's characters.
_SIZE = 1_000


class Etat(Row):
    """It never changes. Once removed, it is one of those « used before »."""

    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, related_name="etats")
    name = models.CharField(max_length=limits.NAME)
    modifier = models.SmallIntegerField(default=0)
    # Attribute codes and Move ids, with spaces between them. With none, it covers every 2d6 roll.
    covers = models.CharField(max_length=limits.ANSWER, blank=True)
    # The same in words, as they were when it was typed.
    scope = models.CharField(max_length=etats.MAX_LINE, blank=True)
    until_session_end = models.BooleanField(default=False)
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.ETATS
    counters = {"present": PRESENT}
    section = "etats"
    limit = 5_000

    def __str__(self) -> str:
        return " ".join(filter(None, [self.name, signed(self.modifier) if self.modifier else "", self.scope]))

    @classmethod
    def from_line(cls, line: str, moves: Sequence[Move]) -> "Etat":
        read = etats.read_etat(line, moves)
        names = [move.name for move in moves if move.id in read.moves]
        return cls(
            name=read.name,
            modifier=read.modifier,
            covers=" ".join([*read.attributes, *read.moves])[: limits.ANSWER],
            scope=", ".join([*read.attributes, *names])[: etats.MAX_LINE],
            until_session_end=read.until_session_end,
        )

    def copy(self) -> "Etat":
        """The same état, for another PJ."""
        fields = ("name", "modifier", "covers", "scope", "until_session_end")
        return Etat(**{name: getattr(self, name) for name in fields})

    @property
    def identity(self) -> tuple[object, ...]:
        """What two spellings of one état share."""
        return fold(self.name), self.modifier, self.covers, self.until_session_end

    @property
    def meaning(self) -> str:
        words = {"modifier": signed(self.modifier), "scope": self.scope}
        if not self.modifier:
            effect = _("sans modificateur")
        elif self.scope:
            effect = _("%(modifier)s aux jets de %(scope)s") % words
        else:
            effect = _("%(modifier)s à tous les jets de 2d6") % words
        return (
            _("%(effect)s, jusqu’à Fin de session") % {"effect": effect} if self.until_session_end else effect
        )

    def on_roll_of(self, move: Move) -> etats.Etat | None:
        """What a roll of this Move keeps of it, for whichever attribute it is then corrected to."""
        covers = self.covers.split()
        if not self.modifier:
            return None
        if not covers or move.id in covers:
            return etats.Etat(self.name, self.modifier)
        attributes = tuple(code for code in move.attributes if code in covers)
        return etats.Etat(self.name, self.modifier, attributes) if attributes else None


def etats_of(table: "Table", pj: PJ) -> list[Etat]:
    """Those that it had after the last write, only to be read: every table of this campaign shares them."""
    key = table.cache_key("etats", table.version([Topic.ETATS]))
    present = cached(key, lambda: table.stored(Etat, present=1), lambda rows: _SIZE * (len(rows) + 1))
    return [etat for etat in present if etat.pj_id == pj.pk]


def etats_on_roll(
    table: "Table", pj: PJ, move: Move, *, less: "Card | None" = None
) -> tuple[etats.Etat, ...]:
    """What a roll of this Move would keep of the PJ's états, `less` those that a roll has itself given."""
    given = {counter.ref for counter in less.moved} if less else ()
    kept = (etat.on_roll_of(move) for etat in etats_of(table, pj) if etat.ref not in given)
    return tuple(filter(None, kept))
