"""The one door for writes: lock, check, change, append an entry, commit, wake the listeners."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from django.db import connection, models, transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from rules.move_data import dump_move
from rules.moves import Move
from sheets import limits
from sheets.actions.index import index_card
from sheets.actions.refusals import NotYours, Refusal
from sheets.models import PJ, Audience, Campaign, Card, CardKind, Entry, MoveRevision, Row, Seat, topics
from sheets.models.counters import Counter
from sheets.models.facts import Applied, dump
from sheets.models.fetching import attach, fetch, first
from sheets.models.tokens import digest

P = ParamSpec("P")
R = TypeVar("R", bound=Row)

ENTRY_WEIGHT = 250
_VITAL_MARGIN = 1.05

# Sent with `campaign_id` once a write is safely stored.
committed = Signal()

_writing = threading.Lock()
_TURN_SECONDS = 5


class Write:
    """One action in progress, under its campaign's lock. Each row is loaded once and saved at the end."""

    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self.campaign = campaign
        self.seat = seat
        self.number = campaign.last_entry + 1
        self.now = timezone.now()
        self.anonymous = False
        # A full journal still lets people in and out, to export it, and still heeds the X card.
        self.vital = False
        self.changes: dict[str, int] = {}
        self._rows: dict[tuple[type[Row], int], Row] = {(Seat, seat.ref): seat}
        self._dirty: dict[Row, set[str]] = {}
        self._cards: list[Card] = []
        self._subject: Card | None = None
        self._wrote = False

    def get(self, model: type[R], ref: int) -> R:
        """A row of this campaign, whoever it belongs to. The methods below also check the seat's rights."""
        if (model, ref) not in self._rows:
            found = self.find(model, ref=ref) if 0 <= ref <= self.campaign.last_ref else []
            if not found:
                raise NotYours
        return cast(R, self._rows[model, ref])

    def find(self, model: type[R], **filters: Any) -> list[R]:
        # A card of this campaign says as much. Told both, SQLite would go through the whole journal.
        if not (filters.get("parent") or filters.get("granted_by")):
            filters["campaign"] = self.campaign
        rows = fetch(model, **filters)
        if model is Card:
            attach(rows, "revision")
            attach(rows, "pj", [row for row in self._rows.values() if isinstance(row, PJ)])
        return [self.adopt(row) for row in rows]

    def query(self, model: type[R]) -> models.QuerySet[R]:
        rows = model._default_manager.filter(campaign=self.campaign)
        return rows.select_related("revision", "pj") if model is Card else rows

    def adopt(self, row: R) -> R:
        """This write's one copy of a row, so that no change is made to a twin and lost."""
        own = cast(R, self._rows.setdefault((type(row), row.ref), row))
        own.campaign = self.campaign
        if own is row and isinstance(row, Card) and row.pj:
            row.pj = self.adopt(row.pj)
        return own

    def pj(self, ref: int) -> PJ:
        return self.controlled(self.get(PJ, ref))

    def controlled(self, pj: PJ) -> PJ:
        if not self.seat.controls(pj):
            raise NotYours
        return self.adopt(pj)

    def card(self, ref: int, *kinds: CardKind) -> Card:
        """A standing card that this seat may play."""
        card = self.get(Card, ref)
        if not card.playable_by(self.seat) or (kinds and card.kind not in kinds):
            raise NotYours
        if card.undone:
            raise Refusal(_("Cette carte a été annulée."))
        return card

    def require_mc(self) -> None:
        if not self.seat.is_mc:
            raise NotYours

    def add(self, row: R) -> R:
        model = type(row)
        most = limits.ROWS.get(model.__name__.lower())
        if most and self.query(model).count() >= most:
            raise Refusal(_("Une campagne ne peut pas en contenir plus de %(most)d.") % {"most": most})
        self.campaign.last_ref += 1
        row.campaign, row.ref = self.campaign, self.campaign.last_ref
        row.save()
        self._wrote = True
        return self.adopt(row)

    def set(self, row: Row | Campaign, **values: object) -> None:
        changed = {name for name, value in values.items() if getattr(row, name) != value}
        for name in changed:
            setattr(row, name, values[name])
        self._wrote |= bool(changed)
        if changed and isinstance(row, Row):
            self._dirty.setdefault(row, set()).update(changed)
            if isinstance(row, Card):
                self.redraw(row)

    def set_moved(self, card: Card, moved: Mapping[Counter, Applied]) -> None:
        applied = {str(counter): dump(each) for counter, each in moved.items()}
        if applied != card.applied:
            self.set(card, applied=applied)
            # A roll shows its hits.
            if card.parent and card.kind == CardKind.CHANGE:
                self.redraw(self.adopt(card.parent), aside=True)

    def new_card(self, kind: CardKind, facts: object, **columns: Any) -> Card:
        card = Card(
            kind=kind, facts=dump(facts), session=self.campaign.session, created_at=self.now, **columns
        )
        card.seat = None if self.anonymous else self.seat
        card.number = card.version = self.number
        self.redraw(self.add(card))
        return card

    def audience(self, *, secret: bool) -> dict[str, Any]:
        """The columns of a card that this seat makes: a secret is between its maker and the MC."""
        if not secret:
            return {"audience": Audience.TABLE}
        return (
            {"audience": Audience.MC}
            if self.seat.is_mc
            else {"audience": Audience.SEAT, "recipient": self.seat}
        )

    def audience_of(self, pj: PJ, *, secret: bool) -> dict[str, Any]:
        """The columns of a card that is sent to a PJ: a secret is between its player and the MC."""
        player = pj.lent_to or pj.seat
        if player is None:
            return {"audience": Audience.MC, "recipient": None}
        return {"audience": Audience.SEAT, "recipient": player} if secret else {"audience": Audience.TABLE}

    def redraw(self, card: Card, *, aside: bool = False) -> None:
        """Send this card to the screens again. The entry points at the first one that is not an `aside`."""
        if not aside:
            self._subject = self._subject or card
        if card not in self._cards:
            self._cards.append(card)

    def touch(self, *names: str) -> None:
        self.campaign.touched.update(dict.fromkeys(names, self.number))
        self._wrote = True

    def rights_changed(self, *seats: Seat | None) -> None:
        for seat in filter(None, seats):
            self.set(self.adopt(seat), rights_changed=self.number)
        self.touch(topics.ROSTER)

    def revision(self, move: Move) -> MoveRevision:
        source = json.dumps(dump_move(move), ensure_ascii=False)
        revision = first(MoveRevision, campaign=self.campaign, digest=digest(source))
        if revision is None:
            revision = MoveRevision.objects.create(
                campaign=self.campaign, digest=digest(source), source=source
            )
            self.weigh(len(source.encode()))
        return revision

    def weigh(self, size: int) -> None:
        self.campaign.weight = max(self.campaign.weight + size, 0)

    def finish(self, name: str, key: str | None) -> Entry | None:
        if not self._wrote:
            return None
        subject = self._subject
        for card in self._cards:
            self._index(card)
        for row, fields in self._dirty.items():
            row.save(update_fields=fields)
        entry = Entry.objects.create(
            campaign=self.campaign,
            number=self.number,
            action=name,
            seat=None if self.anonymous else self.seat,
            key=None if self.anonymous else key,
            pj=subject.pj if subject else None,
            card=subject,
            audience=subject.audience if subject else Audience.MC,
            changes={counter: delta for counter, delta in self.changes.items() if delta},
            created_at=self.now,
        )
        self.weigh(ENTRY_WEIGHT)
        self.campaign.last_entry = self.number
        self.campaign.save()
        transaction.on_commit(lambda: committed.send(Write, campaign_id=self.campaign.pk))
        return entry

    def _index(self, card: Card) -> None:
        before = card.weight
        was = {"awaits_mc": card.awaits_mc, "fact": card.fact, "pending": card.pending}
        self.set(card, version=self.number, **index_card(card))
        self.weigh(card.weight - before)
        if card.awaits_mc != was["awaits_mc"]:
            self.touch(topics.TODO)
        if card.fact or was["fact"]:
            self.touch(topics.FACTS)
        if card.pj and (card.pending or was["pending"]):
            self.touch((topics.unfinished if card.kind == CardKind.ROLL else topics.calls)(card.pj.ref))
        if card.pj and card.kind == CardKind.REQUEST and card.pending != was["pending"]:
            self.touch(topics.panels(card.pj.ref))
        if card.pj and card.kind == CardKind.ROLL and card.move.dying:
            self.touch(topics.status(card.pj.ref))
        if card.kind == CardKind.NOTE:
            self.touch(topics.NOTES)


@contextmanager
def _in_turn() -> Iterator[None]:
    """SQLite has no queue: a writer sleeps ever longer between tries, and newcomers pass it."""
    # Inside a transaction, this thread already holds what the others are waiting for.
    queued = connection.vendor == "sqlite" and not connection.in_atomic_block
    held = queued and _writing.acquire(timeout=_TURN_SECONDS)
    try:
        yield
    finally:
        if held:
            _writing.release()


def action(
    change: Callable[Concatenate[Write, P], None],
) -> Callable[Concatenate[Seat, str | None, P], Entry | None]:
    """Turn `change(write, …)` into `act(seat, key, …)`, which gives its entry, or None if nothing changed.

    `key` names the gesture: a second call with the same one gives the first one's entry and does nothing.
    """

    @wraps(change)
    def act(seat: Seat, key: str | None, /, *args: P.args, **kwargs: P.kwargs) -> Entry | None:
        with _in_turn(), transaction.atomic():
            campaign = Campaign.objects.select_for_update().filter(pk=seat.campaign_id).first()
            # Read again under the lock: the seat may have lost its rights since the request began.
            current = first(Seat, pk=seat.pk, removed=False)
            if campaign is None or current is None:
                raise NotYours
            if key and (done := first(Entry, campaign=campaign, key=key)):
                return done if done.seat_id == seat.pk else None
            filled = max(campaign.last_entry / limits.ENTRIES, campaign.weight / limits.WEIGHT)
            write = Write(campaign, current)
            change(write, *args, **kwargs)
            if filled >= (_VITAL_MARGIN if write.vital else 1):
                raise Refusal(
                    _("Le journal de cette campagne est plein. Exporte les PJ vers une nouvelle campagne.")
                )
            return write.finish(change.__name__.lstrip("_"), key or None)

    return act
