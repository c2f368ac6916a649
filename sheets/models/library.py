"""A campaign's own game: its Moves, rôles, peuples and Marqueurs."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import astuple, replace
from functools import cache, lru_cache

from django.db import models

from rules.book import basic_moves, plain_rolls
from rules.marqueurs import Acting
from rules.move_data import dump_move, load_move
from rules.moves import Move
from rules.text import fold
from sheets import limits
from sheets.models.campaign import Campaign, Row
from sheets.models.marqueur_words import what_it_does
from sheets.models.pj import PJ
from sheets.models.tokens import digest
from sheets.models.topics import Topic

MAX_GEAR = 40


@lru_cache(maxsize=1024)
def _parse(source: str) -> Move:
    return load_move(json.loads(source))


def basic_move(move_id: str) -> Move | None:
    return next((move for move in basic_moves() if move.id == move_id), None)


def source_of(move: Move) -> str:
    """A Move as a `MoveRevision` stores it."""
    is_the_games = any(move is each for each in (*basic_moves(), *plain_rolls()))
    return _games_sources()[move.id] if is_the_games else json.dumps(dump_move(move), ensure_ascii=False)


@cache
def _games_sources() -> dict[str, str]:
    return {move.id: source_of(replace(move)) for move in (*basic_moves(), *plain_rolls())}


def move_version(move: Move) -> str:
    """What an editor sends back to show which Move it started from."""
    return _version(dump_move(move))


def _version(data: object) -> str:
    return digest(json.dumps(data, sort_keys=True))[:12]


class MoveRevision(models.Model):
    """One wording of a Move, never changed. Rolls point at it, so an edit does not rewrite the past."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    digest = models.CharField(max_length=64)
    source = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_revision")]

    @property
    def move(self) -> Move:
        return _parse(self.source)


class Archetype(Row):
    """A rôle or a peuple. It applies to each PJ whose own free-text rôle or peuple has its name."""

    kind = models.CharField(max_length=6, choices=[("role", "role"), ("peuple", "peuple")])
    name = models.CharField(max_length=limits.NAME)
    description = models.TextField(max_length=limits.PROSE, blank=True)
    drawbacks = models.TextField(max_length=limits.ANSWER, blank=True)
    # Starting gear, as a list of `actions.gear.NewItem`.
    gear = models.JSONField(default=list)

    topic = Topic.LIBRARY
    section = "archetypes"
    limit = 100

    @property
    def fingerprint(self) -> str:
        return _version([self.name, self.description, self.drawbacks, self.gear])

    def applies_to(self, pj: PJ) -> bool:
        return fold(getattr(pj, self.kind)) == fold(self.name)


class Marqueur(Row):
    name = models.CharField(max_length=limits.NAME)
    text = models.TextField(max_length=limits.ANSWER, blank=True)
    ignores_armour = models.BooleanField(default=False)
    pierces = models.PositiveSmallIntegerField(default=0)
    damage = models.SmallIntegerField(default=0)
    ether = models.BooleanField(default=False)

    topic = Topic.LIBRARY
    section = "marqueurs"
    limit = 500

    @property
    def fingerprint(self) -> str:
        return _version([self.name, self.text, *(astuple(self.acting) if self.acting.acts else ())])

    @property
    def acting(self) -> Acting:
        return Acting(self.name, self.ignores_armour, self.pierces, self.damage, self.ether)

    @property
    def meaning(self) -> str:
        return " · ".join(filter(None, [self.text, *what_it_does(self.acting)]))


class CampaignMove(Row):
    """A Move of the campaign's own or, under a basic Move's id, that Move reworded or hidden."""

    move_id = models.CharField(max_length=64)
    # None keeps a basic Move's own wording.
    revision = models.ForeignKey(MoveRevision, on_delete=models.CASCADE, null=True)
    hidden = models.BooleanField(default=False)
    archetype = models.ForeignKey(Archetype, on_delete=models.CASCADE, null=True, related_name="moves")
    pj = models.ForeignKey(PJ, on_delete=models.CASCADE, null=True, related_name="moves")
    # The refs of the other rôles, peuples and PJs that have it. The first is `archetype` or `pj`.
    shared_with = models.JSONField(default=list)
    # Offered only when the MC asks for it, or through an item that carries it.
    on_request = models.BooleanField(default=False)

    # Every rôle and peuple that has it. `campaign_moves` sets it.
    archetypes: Sequence[Archetype] = ()

    topic = Topic.LIBRARY
    section = "moves"
    limit = 1_500

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "move_id"], name="one_move_per_id"),
        ]

    @property
    def move(self) -> Move:
        move = self.revision.move if self.revision else basic_move(self.move_id)
        assert move
        return move

    @property
    def reworded(self) -> bool:
        return self.revision_id is not None and basic_move(self.move_id) is not None

    @property
    def for_everyone(self) -> bool:
        return not (self.archetype_id or self.pj_id or self.shared_with)

    def names(self, pj: PJ) -> bool:
        """Whether it was given to this PJ in person."""
        return pj.pk is not None and (self.pj_id == pj.pk or pj.ref in self.shared_with)

    def belongs_to(self, pj: PJ) -> bool:
        return self.names(pj) or any(each.applies_to(pj) for each in self.archetypes)

    def owners(self, pjs: Iterable[PJ]) -> list[Archetype | PJ]:
        return [*self.archetypes, *filter(self.names, pjs)]

    def open_to(self, pj: PJ | None, *, asked: bool = False) -> bool:
        if self.hidden:
            return False
        if pj is None:
            return True
        return (asked or not self.on_request) and (self.for_everyone or self.belongs_to(pj))


def owner_columns(owners: Sequence[Archetype | PJ]) -> dict[str, object]:
    """How a `CampaignMove` stores who has it."""
    first = owners[0] if owners else None
    return {
        "archetype": first if isinstance(first, Archetype) else None,
        "pj": first if isinstance(first, PJ) else None,
        "shared_with": [each.ref for each in owners[1:]],
    }


def campaign_moves(campaign: Campaign) -> list[CampaignMove]:
    rows = list(CampaignMove.objects.filter(campaign=campaign).select_related("revision", "archetype"))
    is_shared = any(row.shared_with for row in rows)
    by_ref = {each.ref: each for each in Archetype.objects.filter(campaign=campaign)} if is_shared else {}
    for row in rows:
        row.archetypes = list(filter(None, [row.archetype, *map(by_ref.get, row.shared_with)]))
    return rows


def playable(own: Iterable[CampaignMove], pj: PJ | None, *, asked: bool = False) -> list[Move]:
    """The Moves of one PJ, or with None of anyone: the basic ones first, then the campaign's."""
    moves = {move.id: move for move in basic_moves()}
    for each in own:
        if not each.open_to(pj, asked=asked):
            moves.pop(each.move_id, None)
        elif each.revision:
            moves[each.move_id] = each.revision.move
    return list(moves.values())


def in_order(moves: Iterable[Move], pj: PJ) -> list[Move]:
    """As this PJ's player has arranged them. Those that came since follow."""
    places = {move_id: place for place, move_id in enumerate(pj.move_order)}
    return sorted(moves, key=lambda move: places.get(move.id, len(places)))
