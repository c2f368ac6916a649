from collections.abc import Collection, Iterator
from dataclasses import replace

from django.db import models
from django.utils.translation import gettext_lazy as _

from rules.character import ATTRIBUTES
from rules.moves import WEAPON_KINDS, GearKind
from rules.roll import AUTOMATIC, Gear, Modifier, Source
from sheets import limits
from sheets.models.campaign import Row
from sheets.models.colours import COLOURS
from sheets.models.glossary import acting_in
from sheets.models.seat import Seat
from sheets.models.stored import HIT_POINTS, MONEY, PRESENT, Range
from sheets.models.topics import Topic

GEAR_LABELS = {
    GearKind.MELEE: _("Arme de mêlée"),
    GearKind.THROWN: _("Arc ou arme de jet"),
    GearKind.FIREARM: _("Arme à feu"),
    GearKind.NAE: _("Objet Nae"),
    GearKind.THING: _("Autre objet"),
    GearKind.SPELL: _("Sort"),
}


class PJ(Row):
    # None for a ready-made PJ that nobody has picked yet.
    seat = models.ForeignKey(Seat, on_delete=models.SET_NULL, null=True, related_name="pjs")
    lent_to = models.ForeignKey(Seat, on_delete=models.SET_NULL, null=True, related_name="borrowed_pjs")
    name = models.CharField(max_length=limits.NAME)
    role = models.CharField(max_length=limits.NAME, blank=True)
    peuple = models.CharField(max_length=limits.NAME, blank=True)
    description = models.TextField(max_length=limits.PROSE, blank=True)
    drawbacks = models.TextField(max_length=limits.ANSWER, blank=True)
    liens = models.TextField(max_length=limits.ANSWER, blank=True)
    notes = models.TextField(max_length=limits.PROSE, blank=True)
    # The version of its `Portrait`, or nothing.
    portrait = models.CharField(max_length=12, blank=True)
    colour = models.CharField(max_length=10, blank=True, choices=[(each, each) for each in ("", *COLOURS)])

    sol = models.SmallIntegerField(default=0)
    cel = models.SmallIntegerField(default=0)
    tem = models.SmallIntegerField(default=0)
    esp = models.SmallIntegerField(default=0)
    des = models.SmallIntegerField(default=0)
    ric = models.SmallIntegerField(default=0)
    pv = models.PositiveSmallIntegerField(default=12)
    pv_max = models.PositiveSmallIntegerField(default=12)
    armour = models.PositiveSmallIntegerField(default=0)
    destin = models.PositiveSmallIntegerField(default=3)
    destin_max = models.PositiveSmallIntegerField(default=3)
    xp = models.PositiveIntegerField(default=0)
    money = models.PositiveIntegerField(default=0)
    # Counters of 0 or 1, so that a death or a removal is journalled and undone like any change.
    dead = models.PositiveSmallIntegerField(default=0)
    present = models.PositiveSmallIntegerField(default=1)

    # The ids of its Moves, as its player has arranged them.
    move_order = models.JSONField(default=list)
    # The refs of the rôles and peuples whose starting gear it has taken, or turned down.
    outfitted = models.JSONField(default=list)

    # Its player is not here tonight.
    away = models.BooleanField(default=False)
    acted_at = models.DateTimeField(null=True)

    topic = Topic.STORY
    feeds = {
        Topic.ROSTER: ["name", "seat", "lent_to", "portrait", "colour", "dead", "present", "away"],
        Topic.PJ_NAME: ["name", "colour"],
        Topic.GAUGES: ["pv", "pv_max", "armour", "xp", "destin", "destin_max", "des"],
        Topic.DESTIN: ["destin", "destin_max", "des"],
        Topic.ATTRIBUTES: [code.lower() for code in ATTRIBUTES],
        Topic.RESERVES: ["pv_max", "destin_max", "armour", "money"],
        Topic.ARCHETYPES: ["role", "peuple", "outfitted"],
        Topic.MOVE_ORDER: ["move_order"],
        Topic.LIENS: ["liens"],
        Topic.ACTIVITY: ["acted_at"],
    }
    counters = {
        **{code.lower(): Range(code, -9, 9) for code in ATTRIBUTES},
        **HIT_POINTS,
        "destin": Range("Destin", 0, 20, "full_destin", pays=True),
        "destin_max": Range(_("Destin max"), 0, 20),
        "xp": Range("XP", 0, 9_999, pays=True),
        "money": MONEY,
        "dead": Range(_("mort"), 0, 1),
        "present": PRESENT,
    }
    texts = ("name", "role", "peuple", "description", "drawbacks", "liens", "notes")
    public = (
        *("name", "role", "peuple", "description", "portrait", "colour", "dead", "away"),
        *("pv", "pv_max", "destin", "full_destin", "xp"),
    )
    searched = ("name",)
    section = "pjs"
    limit = 100

    @property
    def holder(self) -> "PJ":
        return self

    @property
    def attributes(self) -> dict[str, int]:
        return {code: getattr(self, code.lower()) for code in ATTRIBUTES}

    @property
    def player(self) -> Seat | None:
        return self.lent_to or self.seat

    @property
    def in_reserve(self) -> bool:
        """Nobody plays it yet, so it is part of the MC's preparation."""
        return self.seat_id is None and self.lent_to_id is None

    @property
    def full_destin(self) -> int:
        return self.campaign.house.destin_maximum(on_sheet=self.destin_max, des=self.des)


class Portrait(models.Model):
    pj = models.OneToOneField(PJ, on_delete=models.CASCADE, related_name="+")
    image = models.BinaryField()


class Item(Row):
    # None while it is in the party's pool.
    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, null=True, related_name="items")
    kind = models.CharField(max_length=10, choices=[(kind.value, kind.value) for kind in GearKind])
    name = models.CharField(max_length=limits.NAME)
    marqueurs = models.CharField(max_length=limits.LINE, blank=True)
    ether = models.BooleanField(default=False)
    formula = models.CharField(max_length=limits.NAME, blank=True)
    quantity = models.PositiveIntegerField(default=1)
    bonus = models.SmallIntegerField(default=0)
    munitions = models.PositiveSmallIntegerField(null=True)
    fiabilite = models.PositiveSmallIntegerField(null=True)
    description = models.TextField(max_length=limits.ANSWER, blank=True)
    # None for an item that has no charges. One that has lost them keeps its maximum.
    charges = models.PositiveSmallIntegerField(null=True)
    charges_max = models.PositiveSmallIntegerField(null=True)
    # Whether Fin de session refills its charges.
    refills = models.BooleanField(default=False)
    # The id of the Move that « Utiliser » opens.
    move = models.CharField(max_length=64, blank=True)
    present = models.PositiveSmallIntegerField(default=1)
    # The entry of the last roll that named it.
    used = models.PositiveIntegerField(default=0)
    # The roll that put it on the sheet, and which of that roll's effects did.
    granted_by = models.ForeignKey("Card", on_delete=models.CASCADE, null=True, related_name="items")
    grant = models.CharField(max_length=limits.LINE, blank=True)

    topic = Topic.GEAR
    feeds = dict.fromkeys(
        [Topic.GEAR, Topic.WEAPONS], ("pj", "kind", "formula", "bonus", "marqueurs", "present")
    )
    counters = {
        "quantity": Range(_("Quantité"), 0, 9_999),
        "bonus": Range(_("Bonus"), -20, 20),
        "munitions": Range("Munitions", 0, 999),
        "fiabilite": Range("Fiabilité", 0, 6),
        "charges": Range(_("Charges"), 0, 99, "charges_max"),
        "charges_max": Range(_("Charges max"), 1, 99),
        "present": PRESENT,
    }
    texts = ("name", "marqueurs", "formula", "description")
    section = "items"
    limit = 3_000

    @property
    def shown(self) -> bool:
        return self.pj_id is None or super().shown

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        return super().topics(changed) if self.pj_id else iter([Topic.POOL])

    @property
    def is_weapon(self) -> bool:
        return self.kind in WEAPON_KINDS

    @property
    def kind_label(self) -> str:
        return str(GEAR_LABELS[GearKind(self.kind)])

    def as_gear(self) -> Gear:
        marqueurs = acting_in(self.campaign, self.marqueurs)
        return Gear(
            ref=self.ref,
            name=self.name,
            kind=GearKind(self.kind),
            bonus=self.bonus,
            formula=self.formula,
            munitions=self.munitions,
            fiabilite=self.fiabilite,
            ether=self.ether or any(each.ether for each in marqueurs),
            charges=self.charges,
            marqueurs=marqueurs,
        )

    def as_gear_of(self, rolled: Gear) -> Gear:
        """What it now is, for a roll that named it. The counts stand: a Nae die was read against one."""
        gear = self.as_gear()
        return replace(
            gear,
            munitions=gear.munitions if rolled.munitions is None else rolled.munitions,
            fiabilite=gear.fiabilite if rolled.fiabilite is None else rolled.fiabilite,
            charges=rolled.charges,
        )


class BoonKind(models.TextChoices):
    AID = "aid"
    BONUS = "bonus"
    NEXT = "next"
    GARDE = "garde"


class Boon(Row):
    """An aid, a bonus or garde. Its roll raises `left`, and each card that uses it lowers it."""

    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, related_name="boons", db_index=False)
    kind = models.CharField(max_length=5, choices=BoonKind)
    value = models.SmallIntegerField(default=0)
    name = models.CharField(max_length=limits.LINE, blank=True)
    left = models.PositiveSmallIntegerField(default=0)
    granted_by = models.ForeignKey("Card", on_delete=models.CASCADE, related_name="boons")

    # Among the PJ's waiting boons that read alike. `Table.boons` sets it.
    rank = 0

    topic = Topic.BOONS
    counters = {"left": Range(_("reste"), 0, 999, pays=True)}
    texts = ("name",)
    section = "boons"

    class Meta(Row.Meta):
        indexes = [models.Index(fields=["pj", "left"], name="boon_left")]

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        yield from super().topics(changed)
        if self.kind == BoonKind.GARDE:
            yield Topic.GARDES

    @property
    def shown(self) -> bool:
        """What a secret roll granted is as secret as the roll."""
        return super().shown and self.granted_by.shown

    @property
    def automatic(self) -> bool:
        return self.kind in AUTOMATIC

    def as_modifier(self) -> Modifier:
        return Modifier(Source(self.kind), self.value, self.name, self.ref)
