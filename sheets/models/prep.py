"""What the MC prepares."""

from django.db import models

from sheets import limits
from sheets.models.campaign import Row


class Adversary(Row):
    """An adversary or a PNJ. Once it is revealed, players see its name and whether it is out."""

    name = models.CharField(max_length=limits.NAME)
    pv = models.PositiveSmallIntegerField(null=True)
    pv_max = models.PositiveSmallIntegerField(null=True)
    armour = models.PositiveSmallIntegerField(default=0)
    formula = models.CharField(max_length=limits.NAME, blank=True)
    marqueurs = models.CharField(max_length=limits.LINE, blank=True)
    notes = models.TextField(max_length=limits.ANSWER, blank=True)
    revealed = models.BooleanField(default=False)
    out = models.PositiveSmallIntegerField(default=0)
    present = models.PositiveSmallIntegerField(default=1)

    @property
    def down(self) -> bool:
        return bool(self.out) or self.pv == 0


class Clock(Row):
    name = models.CharField(max_length=limits.NAME)
    size = models.PositiveSmallIntegerField(default=6)
    filled = models.PositiveSmallIntegerField(default=0)
    revealed = models.BooleanField(default=False)
    present = models.PositiveSmallIntegerField(default=1)
