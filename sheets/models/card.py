"""The journal: entries, which never change, and the cards that they make or revise."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import get_language

from rules.book import mc_moves
from rules.moves import Move
from rules.result import Result, derive
from rules.roll import Asked
from sheets import limits
from sheets.models.campaign import Campaign, Row
from sheets.models.counters import Applied, Counter
from sheets.models.facts import FACTS, CardKind, Event, Facts, Filing, Note, Post, Request, Rolled, Shown
from sheets.models.library import MoveRevision
from sheets.models.pj import PJ
from sheets.models.seat import Seat
from sheets.models.serial import dump, load
from sheets.models.topics import Topic

if TYPE_CHECKING:
    from sheets.models.table import Table

F = TypeVar("F", bound=Facts)


class Audience(models.TextChoices):
    TABLE = "table"
    MC = "mc"
    SEAT = "seat"  # The MC, and the `recipient`.


class CardQuerySet(models.QuerySet["Card"]):
    def visible_to(self, seat: Seat) -> "CardQuerySet":
        cards = self.filter(campaign_id=seat.campaign_id)
        return cards if seat.is_mc else cards.filter(Q(audience=Audience.TABLE) | Q(recipient=seat))

    def standing(self) -> "CardQuerySet":
        return self.filter(undone=False)

    def awaiting(self, session: int) -> "CardQuerySet":
        """Those under « À toi »: see `Card.awaits_in`."""
        recent = self.filter(awaits_mc=True, session__gte=session - 1)
        return recent.filter(Q(session=session) | Q(kind=CardKind.POST))

    def filed_on(self, page: int) -> "CardQuerySet":
        """The rolls and questions that stand on a page. They have no order, so the page index is used."""
        return self.filter(page__isnull=False, stored_facts__filed__has_key=str(page)).order_by()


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
    # The ref of the page of the Carnet that it is about, or the first of its `filings`.
    # It is no link, so that drawing a card reads no page.
    page = models.PositiveIntegerField(null=True)
    session = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    # Read and written through `facts`.
    stored_facts = models.JSONField(default=dict, db_column="facts")
    # By counter, what this card has done to it. Read and written through `moved`.
    applied = models.JSONField(default=dict)
    # A note, a post, the danger of a request, or what XP bought.
    text = models.TextField(max_length=limits.PROSE, blank=True)
    answered = models.BooleanField(default=False)
    mc_move = models.CharField(max_length=20, blank=True)
    answer = models.TextField(max_length=limits.ANSWER, blank=True)
    pinned = models.BooleanField(default=False)
    corrected = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undone_by = models.ForeignKey(Seat, on_delete=models.CASCADE, null=True, related_name="+")

    # The entry that made it.
    number = models.PositiveIntegerField()
    # Counts changes to a roll's result alone, so that a tap on an outdated result is refused.
    step = models.PositiveIntegerField(default=0)

    # Derived from all the above by `card_index`, for queries.
    move_id = models.CharField(max_length=64, blank=True)
    band = models.CharField(max_length=3, blank=True)
    damage = models.PositiveIntegerField(null=True)
    # Destin may still be spent on it.
    open = models.BooleanField(default=False)
    # Its player has something left to do. That lapses with the game session, unless it is `owed`.
    pending = models.BooleanField(default=False)
    owed = models.BooleanField(default=False)
    awaits_mc = models.BooleanField(default=False)
    # It is one of the « Faits établis ».
    established = models.BooleanField(default=False, db_column="fact")
    search_fr = models.TextField(blank=True, db_column="search")
    search_en = models.TextField(blank=True, default="")
    size = models.PositiveIntegerField(default=0, db_column="weight")

    section = "cards"
    unexported = (
        *("step", "move_id", "band", "damage", "open", "pending", "owed", "awaits_mc", "established"),
        *("search_fr", "search_en", "size"),
    )

    objects = CardQuerySet.as_manager()

    class Meta(Row.Meta):
        indexes = [
            models.Index(fields=["campaign", "version"], name="card_version"),
            models.Index(fields=["campaign", "kind", "ref"], name="card_kind"),
            models.Index(fields=["campaign", "session", "ref"], name="card_session"),
            _partial("card_open", ["campaign", "ref"], open=True),
            _partial("card_pending", ["campaign", "session", "ref"], pending=True),
            _partial("card_owed", ["campaign", "ref"], owed=True),
            _partial("card_awaits_mc", ["campaign", "session", "ref"], awaits_mc=True),
            _partial("card_page", ["campaign", "page"], page__isnull=False),
            _partial("card_fact", ["campaign", "ref"], established=True),
        ]

    def topics(self, changed: Collection[str]) -> Iterator[Topic]:
        facts = self.facts
        if "awaits_mc" in changed:
            yield Topic.TODO
        if self.established or "established" in changed:
            yield Topic.FACTS
        if facts.pending_topic and (self.pending or "pending" in changed):
            yield facts.pending_topic
        if facts.topic:
            yield facts.topic
        if self.shown:
            yield Topic.TABLE_CARDS
        if self.kind in (CardKind.ROLL, CardKind.FREE_ROLL) and self.shown:
            yield Topic.TABLE_ROLLS
        if self.is_roll and self.move.dying:
            yield Topic.DYING
        # Even if its names stand for no page: an update must not tell whether a hidden one has such a name.
        if self.names or self.filings:
            yield Topic.CARNET
            if self.audience != Audience.MC:
                yield Topic.KNOWN_PAGES
        if "page" in changed or (self.names and "search_fr" in changed):
            yield Topic.SUBJECTS

    @property
    def shown(self) -> bool:
        return self.audience == Audience.TABLE

    def visible_to(self, seat: Seat) -> bool:
        return seat.is_mc or self.audience == Audience.TABLE or self.recipient_id == seat.pk

    def playable_by(self, seat: Seat) -> bool:
        return self.visible_to(seat) and (seat.is_mc or (self.pj is not None and seat.plays(self.pj)))

    def undoable_by(self, seat: Seat) -> bool:
        """A player undoes what they did and whatever their PJ rolled; the MC undoes anything."""
        if self.undone or isinstance(self.facts, Event | Shown | Post):
            return False
        if seat.is_mc:
            return True
        plays = self.pj is not None and seat.plays(self.pj)
        return plays and (self.facts.is_played(self) or self.seat_id == seat.pk)

    def rewritable_by(self, seat: Seat) -> bool:
        """A post is its author's, whoever plays their PJ by now, and the MC's."""
        return (
            self.kind == CardKind.POST and self.visible_to(seat) and (seat.is_mc or self.seat_id == seat.pk)
        )

    def awaits_in(self, session: int) -> bool:
        """Whether it is under « À toi ». A roll leaves with its game session, and a post with the next."""
        return self.awaits_mc and session - self.session <= (1 if self.kind == CardKind.POST else 0)

    @property
    def facts(self) -> Facts:
        return self._parsed.facts

    @facts.setter
    def facts(self, facts: Facts) -> None:
        self.kind, self.stored_facts = facts.kind, dump(facts)
        self._last_parsed = _Parsed(self.stored_facts, facts)

    def facts_of(self, kind: type[F]) -> F:
        facts = self.facts
        assert isinstance(facts, kind)
        return facts

    @property
    def moved(self) -> dict[Counter, Applied]:
        return {Counter.parse(name): Applied(**each) for name, each in self.applied.items()}

    @moved.setter
    def moved(self, moved: dict[Counter, Applied]) -> None:
        self.applied = {str(counter): dump(each) for counter, each in moved.items()}

    @property
    def is_roll(self) -> bool:
        return self.kind == CardKind.ROLL

    @property
    def roll(self) -> Rolled:
        return self.facts_of(Rolled)

    @property
    def result(self) -> Result:
        parsed = self._parsed
        parsed.result = parsed.result or derive(self.move, self.roll)
        return parsed.result

    @property
    def move(self) -> Move:
        assert self.revision, "only rolls, questions and requests for a roll have a Move"
        return self.revision.move

    @property
    def asked(self) -> tuple[Asked, ...]:
        """Its questions, even those that lie dormant."""
        return getattr(self.facts, "asked", ())

    @property
    def names(self) -> list[str]:
        """Its subject and its blanks."""
        blanks = (blank for asked in self.asked for blank in asked.blanks)
        return [each for each in (getattr(self.facts, "subject", ""), *blanks) if each]

    @property
    def filings(self) -> list[Filing]:
        """In the order that it names them, then the others. PostgreSQL keeps no order in a stored object."""
        filed: dict[str, Filing] = getattr(self.facts, "filed", {})
        return sorted(filed.values(), key=lambda each: (each.place_in(self.names), each.ref))

    @property
    def title(self) -> str:
        return self.facts.signed_title(self)

    @property
    def shown_text(self) -> str:
        """An undone note is taken back, words and all."""
        return "" if self.undone and isinstance(self.facts, Note) else self.text

    @property
    def narration(self) -> str:
        """An undone roll tells nothing."""
        return self.roll.narration if self.is_roll and not self.undone else ""

    @property
    def mc_move_name(self) -> str:
        return next((move.name.get(get_language()) for move in mc_moves() if move.id == self.mc_move), "")

    @property
    def imposed_attribute(self) -> bool:
        """Whether this roll answers a request that named its attribute."""
        asked = self.parent.facts if self.parent else None
        return isinstance(asked, Request) and bool(asked.attribute)

    @property
    def answered_in_writing(self) -> bool:
        return bool(self.answer) or any(asked.answer for asked in self.asked)

    @property
    def _parsed(self) -> "_Parsed":
        parsed: _Parsed | None = vars(self).get("_last_parsed")
        if parsed is None or parsed.stored is not self.stored_facts:
            parsed = self._last_parsed = _Parsed(self.stored_facts, load(FACTS[self.kind], self.stored_facts))
        return parsed


@dataclass(slots=True)
class _Parsed:
    """A card's facts and their result, kept for as long as its column holds the same value."""

    stored: dict[str, Any]
    facts: Facts
    result: Result | None = None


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

    # On an entry that was just made: the campaign as its write left it.
    table: "Table | None" = None

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entry_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="entry_key"),
        ]
