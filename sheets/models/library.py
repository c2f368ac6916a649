"""A campaign's own game: its Moves, rôles, peuples and Marqueurs."""

import json
from collections.abc import Iterable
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

    def open_to(self, pj: PJ | None) -> bool:
        if self.hidden:
            return False
        if pj is None:
            return True
        return self.pj_id in (None, pj.pk) and (self.archetype is None or self.archetype.applies_to(pj))


def campaign_moves(campaign: Campaign) -> list[CampaignMove]:
    return list(CampaignMove.objects.filter(campaign=campaign).select_related("revision", "archetype"))


def playable(own: Iterable[CampaignMove], pj: PJ | None) -> list[Move]:
    """The Moves of one PJ, or with None of anyone: the basic ones first, then the campaign's."""
    moves = {move.id: move for move in basic_moves()}
    for each in own:
        if not each.open_to(pj):
            moves.pop(each.move_id, None)
        elif each.revision:
            moves[each.move_id] = each.revision.move
    return list(moves.values())
