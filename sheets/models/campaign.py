import re
from typing import NamedTuple

from django.apps import apps
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from rules.house import HouseRules
from sheets import limits
from sheets.models.serial import load
from sheets.models.stored import MONEY, Range, Stored
from sheets.models.tokens import new_slug, new_token
from sheets.models.topics import Topic


class Position(NamedTuple):
    """How far a screen has got. A client that names no history is taken to be in the current one."""

    entry: int
    history: str = ""


class Campaign(Stored):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    name = models.CharField(max_length=limits.NAME)
    # Stored as it is, to be shown again. None while the table takes no newcomers.
    invitation = models.CharField(max_length=64, unique=True, null=True, default=new_token)
    house_rules = models.JSONField(default=dict)
    # Whether « ignore l'armure » and « perforant N » act with no entry in the glossary.
    # Campaigns that were made before this column keep its default in the database.
    usual_marqueurs = models.BooleanField(default=True, db_default=False)
    session = models.PositiveIntegerField(default=1)
    # In the party's pool.
    money = models.PositiveIntegerField(default=0)
    paused = models.BooleanField(default=False)
    lines = models.TextField(max_length=limits.PROSE, blank=True)
    veils = models.TextField(max_length=limits.PROSE, blank=True)
    next_game = models.DateTimeField(null=True)
    demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    # The history that entries are numbered in: see `hosting.histories`.
    history = models.CharField(max_length=12, default=new_slug)
    # Those that it continues, newest first, each as "id:last entry ".
    past_histories = models.TextField(default="", blank=True)
    last_entry = models.PositiveIntegerField(default=0)
    last_ref = models.PositiveIntegerField(default=0)
    # In bytes: see `limits.BYTES`.
    size = models.PositiveBigIntegerField(default=0, db_column="weight")
    # The `card_index.VERSION` that its cards were indexed with.
    indexed = models.PositiveSmallIntegerField(default=0)
    # For each `Topic`, the number of the last entry that changed it.
    touched = models.JSONField(default=dict)

    ref = 0
    topic = Topic.CAMPAIGN
    feeds = {
        Topic.SESSION: ["session"],
        Topic.LIBRARY: ["house_rules", "usual_marqueurs"],
        Topic.SEATS: ["invitation"],
        Topic.POOL: ["money"],
        Topic.NEXT_GAME: ["next_game"],
    }
    counters = {"session": Range(_("Séance"), 1, 99_999), "money": MONEY}
    texts = ("name", "lines", "veils")

    @property
    def house(self) -> HouseRules:
        return load(HouseRules, self.house_rules)

    @property
    def position(self) -> Position:
        return Position(self.last_entry, self.history)

    def continues(self, position: Position) -> bool:
        """Whether all that a screen at this position has seen is still this campaign's past."""
        if not position.history:
            return True
        if position.history == self.history:
            return position.entry <= self.last_entry
        ends = dict(re.findall(r"(\w+):(\d+) ", self.past_histories))
        return position.entry <= int(ends.get(position.history, -1))


class Row(Stored):
    """Something that belongs to a campaign.

    URLs, facts and archives name it by `ref`, which counts within the campaign and so survives
    an export, a restore or a change of database.
    """

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    ref = models.PositiveIntegerField()
    # The entry that last changed it.
    version = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["ref"]
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="%(class)s_ref")]


def row_models() -> list[type[Row]]:
    return [model for model in apps.get_app_config("sheets").get_models() if issubclass(model, Row)]
