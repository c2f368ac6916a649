"""The journal: entries, which never change, and the cards that they make or revise."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from rules.damage import Harm
from rules.moves import Move
from rules.result import Result, derive
from rules.roll import Asked, Roll
from sheets import limits
from sheets.models.campaign import Campaign, Row
from sheets.models.counters import Counter
from sheets.models.facts import Applied, Change, Event, GardeQuestion, Note, Request, SessionEnd, load
from sheets.models.library import MoveRevision
from sheets.models.pj import PJ
from sheets.models.seat import Seat


class Audience(models.TextChoices):
    TABLE = "table"
    MC = "mc"
    SEAT = "seat"  # The MC, and the `recipient`.


class CardKind(models.TextChoices):
    ROLL = "roll"
    HARM = "harm"
    CHANGE = "change"
    QUESTION = "question"
    REQUEST = "request"
    SESSION_END = "session-end"
    NOTE = "note"
    EVENT = "event"


FACTS: dict[str, type] = {
    CardKind.ROLL: Roll,
    CardKind.HARM: Harm,
    CardKind.CHANGE: Change,
    CardKind.QUESTION: GardeQuestion,
    CardKind.REQUEST: Request,
    CardKind.SESSION_END: SessionEnd,
    CardKind.NOTE: Note,
    CardKind.EVENT: Event,
}


class CardQuerySet(models.QuerySet["Card"]):
    def visible_to(self, seat: Seat) -> "CardQuerySet":
        cards = self.filter(campaign_id=seat.campaign_id)
        return cards if seat.is_mc else cards.filter(Q(audience=Audience.TABLE) | Q(recipient=seat))

    def standing(self) -> "CardQuerySet":
        return self.filter(undone=False)


def _partial(name: str, fields: list[str], **condition: object) -> models.Index:
    return models.Index(fields=fields, condition=Q(**condition), name=name)


class Card(Row):
    kind = models.CharField(max_length=12, choices=CardKind)
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")
    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, null=True, related_name="cards")
    audience = models.CharField(max_length=5, choices=Audience, default=Audience.TABLE)
    recipient = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")
    # The card that this one follows from: a roll for its Nae test or its hits, a request for its roll.
    parent = models.ForeignKey("self", on_delete=models.CASCADE, null=True, related_name="children")
    revision = models.ForeignKey(MoveRevision, on_delete=models.CASCADE, null=True, related_name="+")
    session = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    facts = models.JSONField(default=dict)
    # By counter, what this card has done to it: see `facts.Applied`.
    applied = models.JSONField(default=dict)
    # A note, the danger of a request, or what XP bought.
    text = models.TextField(max_length=limits.PROSE, blank=True)
    answered = models.BooleanField(default=False)
    mc_move = models.CharField(max_length=20, blank=True)
    answer = models.TextField(max_length=limits.ANSWER, blank=True)
    pinned = models.BooleanField(default=False)
    corrected = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undone_by = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")

    # The entries that made it and that last touched it.
    number = models.PositiveIntegerField()
    version = models.PositiveIntegerField()
    # Counts changes to a roll's result alone, so that a tap on an outdated result is refused.
    step = models.PositiveIntegerField(default=0)

    # Derived from all the above by `actions.index`, for queries.
    move_id = models.CharField(max_length=64, blank=True)
    band = models.CharField(max_length=3, blank=True)
    damage = models.PositiveIntegerField(null=True)
    open = models.BooleanField(default=False)
    pending = models.BooleanField(default=False)
    awaits_mc = models.BooleanField(default=False)
    fact = models.BooleanField(default=False)
    search = models.TextField(blank=True)
    weight = models.PositiveIntegerField(default=0)

    objects = CardQuerySet.as_manager()

    class Meta(Row.Meta):
        indexes = [
            models.Index(fields=["campaign", "version"], name="card_version"),
            models.Index(fields=["campaign", "kind", "ref"], name="card_kind"),
            models.Index(fields=["campaign", "session", "ref"], name="card_session"),
            _partial("card_open", ["campaign", "ref"], open=True),
            _partial("card_pending", ["campaign", "ref"], pending=True),
            _partial("card_awaits_mc", ["campaign", "session", "ref"], awaits_mc=True),
            _partial("card_fact", ["campaign", "ref"], fact=True),
        ]

    def visible_to(self, seat: Seat) -> bool:
        return seat.is_mc or self.audience == Audience.TABLE or self.recipient_id == seat.pk

    def playable_by(self, seat: Seat) -> bool:
        return self.visible_to(seat) and (seat.is_mc or (self.pj is not None and seat.plays(self.pj)))

    def undoable_by(self, seat: Seat) -> bool:
        """A player undoes what they did and whatever their PJ rolled; the MC undoes anything."""
        if self.undone or self.kind == CardKind.EVENT:
            return False
        if seat.is_mc:
            return True
        if not self.pj or not seat.plays(self.pj):
            return False
        played = self.kind in (CardKind.ROLL, CardKind.QUESTION) or (
            self.kind == CardKind.HARM and not self.pending
        )
        return played or self.seat_id == seat.pk

    @property
    def shown_text(self) -> str:
        """An undone note is taken back, words and all."""
        return "" if self.undone and self.kind == CardKind.NOTE else self.text

    @property
    def move(self) -> Move:
        assert self.revision, "only rolls, questions and requests for a roll have a Move"
        return self.revision.move

    @property
    def result(self) -> Result:
        return derive(self.move, load(Roll, self.facts))

    @property
    def asked(self) -> tuple[Asked, ...]:
        return load(tuple[Asked, ...], self.facts.get("asked", ()))

    @property
    def imposed_attribute(self) -> bool:
        """Whether this roll answers a request that named its attribute."""
        asked = self.parent
        return bool(asked and asked.kind == CardKind.REQUEST and asked.facts.get("attribute"))

    @property
    def answered_in_writing(self) -> bool:
        return bool(self.answer) or any(asked.answer for asked in self.asked)

    @property
    def moved(self) -> dict[Counter, Applied]:
        return {Counter.parse(name): Applied(**each) for name, each in self.applied.items()}


class Entry(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=40)
    # The X card's entry has neither a seat nor a key.
    seat = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=64, null=True)
    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, null=True, related_name="+")
    card = models.ForeignKey(Card, on_delete=models.CASCADE, null=True, related_name="entries")
    audience = models.CharField(max_length=5, choices=Audience, default=Audience.MC)
    # By counter, the delta that was applied.
    changes = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="entry_key"),
        ]
