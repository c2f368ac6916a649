"""A game session, summed up from what the whole table saw.

Secrets stay out even for the MC, so that any reader can paste the recap in the group's chat.
Only the table of totals, which is not pasted, also counts the secret cards that its reader may see.
"""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from rules.bands import odds
from sheets.models import PJ, Audience, Card, Seat
from sheets.models.counters import Counter
from sheets.models.facts import Change, Rolled, SessionEnd
from sheets.models.table import Table
from sheets.views.history.moments import Moment, arrivals, facts_of, moment_of

MOST_CARDS = 3_000
MOST_MOMENTS = 12


@dataclass
class Share:
    """One PJ's part in a game session."""

    pj: PJ
    rolls: int = 0
    xp_gained: int = 0
    xp_spent: int = 0
    destin: int = 0

    def __str__(self) -> str:
        line = _("%(name)s : %(xp)+d XP, %(destin)d Destin dépensé")
        return line % {"name": self.pj.name, "xp": self.xp_gained, "destin": self.destin}


@dataclass
class Recap:
    title: str
    session: int
    over: bool
    # Whether the game session has more cards than are read.
    partial: bool = False
    started: datetime | None = None
    moments: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    public_shares: list[Share] = field(default_factory=list)
    throws: list[int] = field(default_factory=list)

    @property
    def spread(self) -> list[tuple[int, int, float]]:
        """Each total of 2d6, how many times it fell, and how many were expected."""
        usual = {total: len(self.throws) * (odds(0, total) - odds(0, total + 1)) for total in range(2, 13)}
        return [(total, self.throws.count(total), float(each)) for total, each in usual.items()]

    @property
    def text(self) -> str:
        shares = [str(share) for share in self.public_shares]
        sections = {
            _("Moments forts"): self.moments,
            _("Faits établis"): self.facts,
            _("XP et Destin"): shares,
        }
        blocks = [
            "\n".join([heading, *(f"- {' '.join(line.split())}" for line in lines)])
            for heading, lines in sections.items()
            if lines
        ]
        return "\n\n".join([self.title, *blocks])


def recap_of(table: Table, seat: Seat, session: int) -> Recap:
    campaign = table.campaign
    title = f"{campaign.name} · {_('Séance %(number)d') % {'number': session}}"
    recap = Recap(title, session, over=session < campaign.session)
    visible = Card.objects.visible_to(seat).standing().select_related("revision")
    late = visible.filter(_late_spending(table, session + 1))
    own = visible.filter(session=session).exclude(_late_spending(table, session))
    # The MC's own cards, about adversaries and clocks, tell nothing here.
    own = own.filter(Q(audience=Audience.TABLE) | Q(pj__isnull=False))
    latest = table.read([*late.order_by("-ref")[:MOST_CARDS], *own.order_by("-ref")[: MOST_CARDS + 1]])
    recap.partial, seen = len(latest) > MOST_CARDS, latest[:MOST_CARDS][::-1]
    cards = [card for card in seen if card.shown]

    rolled = [card for card in cards if card.band]
    recap.started = rolled[0].created_at if rolled else None
    recap.throws = [sum(card.roll.dice) for card in rolled]
    recap.facts = [line for card in cards if card.established for line in facts_of(card)]
    moments = [*arrivals(cards), *filter(None, map(moment_of, cards))]
    recap.moments = _weightiest([moment for moment in moments if moment.text not in recap.facts])
    recap.shares, recap.public_shares = _shares(table, seen), _shares(table, cards)
    return recap


def _late_spending(table: Table, session: int) -> Q:
    """XP spent before a game session's first roll, which belongs to the one that had just ended."""
    if session == 1:
        return Q(pk__in=())
    started = table.query(Card).filter(session=session, undone=False, kind__in=[Rolled.kind, SessionEnd.kind])
    start = started.order_by("ref").values_list("ref", flat=True).first()
    spending = Q(session=session, kind=Change.kind, stored_facts__has_key="reason", stored_facts__reason="xp")
    return spending & Q(ref__lt=start) if start else spending


def _weightiest(moments: list[Moment]) -> list[str]:
    ranked = sorted(range(len(moments)), key=lambda place: (moments[place].weight, place))
    return [moments[place].text for place in sorted(ranked[-MOST_MOMENTS:])]


def _shares(table: Table, cards: list[Card]) -> list[Share]:
    shares = {str(Counter.of(pj, "xp")): Share(pj) for pj in table.pjs.values()}
    for card in cards:
        if card.pj and card.band:
            share = shares[str(Counter.of(card.pj, "xp"))]
            share.rolls += 1
            share.destin += card.roll.destin
        for counter in card.applied.keys() & shares.keys():
            if card.facts == Change("xp"):
                shares[counter].xp_spent -= card.applied[counter]["delta"]
            else:
                shares[counter].xp_gained += card.applied[counter]["delta"]
    return [share for share in shares.values() if share.rolls or share.xp_gained or share.xp_spent]
