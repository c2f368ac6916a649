"""What the MC prepares."""

from collections.abc import Collection, Iterator

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import limits
from sheets.models.scenes import InScene
from sheets.models.stored import HIT_POINTS, PRESENT, Range
from sheets.models.topics import Topic

# What the members of a group have in common, and what a copy takes from the bestiary.
PROFILE = ("name", "pv_max", "armour", "formula", "marqueurs", "notes")


class Adversary(InScene):
    """An adversary or a PNJ. Each member of a group is one, with its own PV."""

    name = models.CharField(max_length=limits.NAME)
    pv = models.PositiveSmallIntegerField(null=True)
    pv_max = models.PositiveSmallIntegerField(null=True)
    armour = models.PositiveSmallIntegerField(default=0)
    formula = models.CharField(max_length=limits.NAME, blank=True)
    marqueurs = models.CharField(max_length=limits.LINE, blank=True)
    notes = models.TextField(max_length=limits.ANSWER, blank=True)
    revealed = models.BooleanField(default=False)
    # It is revealed when its scene is brought on.
    enters = models.BooleanField(default=False)
    # The ref of its group's first member, and its own number there. Both are 0 for one that is alone.
    group = models.PositiveIntegerField(default=0)
    rank = models.PositiveSmallIntegerField(default=0)
    # It never plays, and has no scene: copies of it do.
    bestiary = models.BooleanField(default=False)
    out = models.PositiveSmallIntegerField(default=0)
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.ADVERSARIES
    counters = {**HIT_POINTS, "out": Range(_("hors de combat"), 0, 1), "present": PRESENT}
    texts = ("name", "formula", "marqueurs", "notes")
    public = ("name", "down")
    searched = ("name",)
    section = "adversaries"
    limit = 10_000

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        yield from super().topics(changed)
        if self.bestiary:
            yield Topic.BESTIARY

    @property
    def profile(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in PROFILE}

    def __str__(self) -> str:
        return f"{self.name} {self.rank}" if self.rank else self.name

    @property
    def fights(self) -> bool:
        return self.pv is not None or bool(self.formula or self.armour)

    @property
    def down(self) -> bool:
        return bool(self.out) or self.pv == 0


class Clock(InScene):
    name = models.CharField(max_length=limits.NAME)
    size = models.PositiveSmallIntegerField(default=6)
    filled = models.PositiveSmallIntegerField(default=0)
    # A line for each segment, which only the MC reads.
    portents = models.TextField(max_length=limits.ANSWER, blank=True)
    revealed = models.BooleanField(default=False)
    enters = models.BooleanField(default=False)
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.CLOCKS
    counters = {"filled": Range(_("Horloge"), 0, 12, "size"), "present": PRESENT}
    texts = ("name", "portents")
    public = ("name", "size", "filled", "revealed")
    searched = ("name",)
    section = "clocks"
    limit = 500
