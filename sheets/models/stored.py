"""What a stored thing declares about itself. Writes, screens, search and archives all follow from it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import TYPE_CHECKING, ClassVar

from django.db import models
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.pj import PJ


@dataclass(frozen=True, slots=True)
class Range:
    """The name and the bounds of a counter."""

    label: Promise | str
    least: int
    most: int
    # The attribute of the row that holds a lower maximum.
    ceiling: str = ""
    # Whether it is spent on things. A later purchase then stands in the way of taking it back.
    pays: bool = False


# A counter of 0 or 1, so that a removal is journalled and undone like any change.
PRESENT = Range(_("présence"), 0, 1)
MONEY = Range(_("Argent"), 0, 999_999_999, pays=True)
HIT_POINTS = {
    "pv": Range("PV", 0, 999, "pv_max"),
    "pv_max": Range(_("PV max"), 1, 999),
    "armour": Range(_("Armure"), 0, 99),
}


class Stored(models.Model):
    # The fields that feed each topic. Every other field feeds `topic`, so none can be forgotten.
    feeds: ClassVar[Mapping[Topic, Collection[str]]] = {}
    topic: ClassVar[Topic | None] = None
    # The numbers that move through the journal, and the texts that save themselves as they are typed.
    counters: ClassVar[Mapping[str, Range]] = {}
    texts: ClassVar[Collection[str]] = ()
    # What any player may read of a row that is `shown`. The rest is for the MC and for its PJ's player.
    public: ClassVar[Collection[str]] = ()
    # The texts by which the history's search finds the cards that are about it.
    searched: ClassVar[Collection[str]] = ()
    # Its list in a campaign's archive, whose records hold every column but these. Name any secret here.
    section: ClassVar[str] = ""
    unexported: ClassVar[Collection[str]] = ()
    # How many a campaign may hold. Removed rows count, since the journal still names them.
    limit: ClassVar[int] = 0

    ref: int

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return getattr(self, "name", "") or ""

    @property
    def holder(self) -> "PJ | None":
        """The PJ that it belongs to, whose player may change it. Without one, it is the MC's."""
        return getattr(self, "pj", None)

    @property
    def shown(self) -> bool:
        """Whether the whole table knows of it: its PJ is played, or the MC has revealed it."""
        return not self.holder.in_reserve if self.holder else getattr(self, "revealed", False)

    def public_part(self) -> SimpleNamespace:
        return SimpleNamespace(**{name: getattr(self, name) for name in ("ref", *self.public)})

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        unclaimed = set(changed)
        for topic, fields in self.feeds.items():
            if any(name in changed for name in fields):
                unclaimed.difference_update(fields)
                yield topic
        if unclaimed and self.topic:
            yield self.topic
