"""Scenes, and what stands in one beside its adversaries and clocks."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import limits
from sheets.models.campaign import Row
from sheets.models.carnet import Page
from sheets.models.stored import PRESENT, Range
from sheets.models.topics import Topic


class Scene(Row):
    """Players learn its name and its place when it is brought on."""

    name = models.CharField(max_length=limits.NAME)
    place = models.ForeignKey(Page, on_delete=models.CASCADE, null=True, related_name="+")
    notes = models.TextField(max_length=limits.ANSWER, blank=True)
    current = models.BooleanField(default=False)
    played = models.BooleanField(default=False)
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.SCENES
    feeds = {Topic.SCENES: ["current", "present"], Topic.STAGE: ["current", "present"]}
    counters = {"present": PRESENT}
    texts = ("name", "notes")
    searched = ("name",)
    section = "scenes"
    limit = 1_000


class InScene(Row):
    """With no scene, it is on the table while no scene is."""

    scene = models.ForeignKey(Scene, on_delete=models.CASCADE, null=True, related_name="+")

    class Meta(Row.Meta):
        abstract = True


class ScenePage(InScene):
    """A page of the Carnet that has a part in a scene: a PNJ, most often."""

    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="+")
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.SCENE_PAGES
    counters = {"present": PRESENT}
    section = "scene_pages"
    limit = 10_000

    def __str__(self) -> str:
        return self.page.name


class SceneLoot(InScene):
    """A line that `rules.loot` reads when it is given."""

    line = models.CharField(max_length=limits.ANSWER)
    given = models.PositiveSmallIntegerField(default=0)
    present = models.PositiveSmallIntegerField(default=1)

    topic = Topic.SCENE_LOOT
    counters = {"given": Range(_("Butin donné"), 0, 1), "present": PRESENT}
    texts = ("line",)
    section = "scene_loot"
    limit = 2_000

    def __str__(self) -> str:
        return self.line[: limits.NAME]
