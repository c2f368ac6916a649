from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from django.db import models

from rules.text import fold
from sheets import limits
from sheets.models.campaign import Row
from sheets.models.pj import PJ
from sheets.models.stored import PRESENT
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.table import Table


class Lien(Row):
    """A PJ's line about one other character."""

    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, related_name="lien_set")
    # None for a name that was typed. Otherwise `name` is what that PJ was called when the lien was written.
    other = models.ForeignKey(PJ, on_delete=models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    text = models.CharField(max_length=limits.LINE, blank=True)
    # Between its player and the MC.
    secret = models.BooleanField(default=False)
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.LIENS
    counters = {"present": PRESENT}
    texts = searched = ("name", "text")
    section = "liens"
    limit = 3_000

    @property
    def shown(self) -> bool:
        return super().shown and not self.secret

    def about(self, party: Iterable[PJ]) -> PJ | None:
        """The PJ that it names. A typed name is enough, for one who joined later."""
        others = (pj for pj in party if pj.pk != self.pj_id)
        if self.other_id:
            return next((pj for pj in others if pj.pk == self.other_id), None)
        return next((pj for pj in others if fold(pj.name) == fold(self.name)), None)


class NamedLien(NamedTuple):
    """A lien as it reads today: `other` is the PJ of the party that it is about, if any."""

    row: Lien
    other: PJ | None

    @property
    def name(self) -> str:
        return self.other.name if self.other else self.row.name


def liens_of(table: "Table", pj: PJ) -> list[NamedLien]:
    """Secret ones too. Those with the party come first."""
    liens = [NamedLien(lien, lien.about(table.party)) for lien in table.present(Lien) if lien.pj_id == pj.pk]
    return sorted(liens, key=lambda lien: lien.other is None)
