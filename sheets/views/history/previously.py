"""« Précédemment »: what a seat missed or may have forgotten, and what awaits it, when it comes back."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets.actions import presence
from sheets.models import PJ, Audience, Card, CardKind, Chapter, Entry, Seat
from sheets.models.chapter import chapter_of
from sheets.models.facts import Gift, Request, Wound
from sheets.models.mentions import excerpt
from sheets.models.moments import moments_of
from sheets.models.recap import late_spending, recap_of
from sheets.models.table import Table
from sheets.screens.carnet import Reader
from sheets.views.access import seated, shows_then_acts

ABSENCE = timedelta(days=2)
LONGEST_STORY = 900
MOST_LISTED = 5
MOST_MISSED_CARDS = 200


@dataclass(frozen=True)
class Previously:
    # The last game session that ended, and its story in HTML.
    chapter: Chapter | None
    story: str
    # How many ended before that one, while the seat was away.
    earlier: int
    # The latest moments of the game session that is under way, and whether there were others.
    since: list[str]
    more_since: bool
    awaiting: list[str]
    next_game: datetime | None


@seated
@shows_then_acts
def previously(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A page that wakes from a long sleep asks for it. A POST says that it has been read."""
    if request.method == "POST":
        presence.caught_up(seat)
    elif found := previously_for(Table(seat.campaign), seat):
        return render(request, "chronique/previously.html", {"previously": found})
    return HttpResponse(status=204)


def previously_for(table: Table, seat: Seat) -> Previously | None:
    left = _away_since(table, seat)
    if left is None:
        return None
    campaign, now = table.campaign, timezone.now()
    missed = Card.objects.visible_to(seat).standing().filter(created_at__gt=left).select_related("revision")
    ended = missed.filter(kind=CardKind.SESSION_END, session__lt=campaign.session).count()
    public = missed.filter(audience=Audience.TABLE, session=campaign.session).order_by("-ref")
    public = public.exclude(late_spending(table, campaign.session))
    moments = [each.text for each in moments_of(table, table.read(public[:MOST_MISSED_CARDS])[::-1])]
    chapter = chapter_of(campaign, campaign.session - 1) if campaign.session > 1 else None
    return Previously(
        chapter,
        _story(table, seat, chapter) if chapter else "",
        earlier=max(ended - 1, 0),
        since=[excerpt(each, LONGEST_STORY // 3) for each in moments[-MOST_LISTED:]],
        more_since=len(moments) > MOST_LISTED,
        awaiting=_awaiting_the_mc(table, seat) if seat.is_mc else _awaiting_a_player(table, seat, left),
        next_game=campaign.next_game if campaign.next_game and campaign.next_game > now else None,
    )


def _away_since(table: Table, seat: Seat) -> datetime | None:
    """When it last acted or caught up, if it missed a whole game session, or if news is old enough."""
    acts = Entry.objects.filter(seat=seat).values_list("created_at", flat=True)
    last, caught_up = acts.order_by("-pk").first(), table.seats[seat.pk].caught_up_at
    if last is None:
        return None
    left, session = max(last, caught_up or last), table.campaign.session
    played = table.query(Card).filter(audience=Audience.TABLE, undone=False)
    if timezone.now() - left < ABSENCE:
        if session == 1 or presence.is_connected(table.seats[seat.pk]):
            return None
        rolls = played.filter(kind=CardKind.ROLL, session=session - 1)
        started = rolls.values_list("created_at", flat=True).first()
        return left if started and started > left else None
    # What came before a newcomer is no news to them.
    known = caught_up or acts.order_by("pk").first()
    news = Q(kind=CardKind.SESSION_END, session__lt=session, created_at__gt=known)
    news |= Q(kind__in=[CardKind.ROLL, CardKind.POST], created_at__gt=left)
    return left if played.filter(news).exists() else None


def _story(table: Table, seat: Seat, chapter: Chapter) -> str:
    text = chapter.summary or recap_of(table, None, chapter.session).draft(LONGEST_STORY)
    if len(text) > LONGEST_STORY:
        text = excerpt(text, LONGEST_STORY)
    return Reader(seat, [chapter.mentions]).html(text, chapter.mentions)


def _awaiting_the_mc(table: Table, seat: Seat) -> list[str]:
    count = Card.objects.visible_to(seat).awaiting(table.campaign.session).count()
    line = ngettext("%(count)d carte sous « À toi »", "%(count)d cartes sous « À toi »", count)
    return [line % {"count": count}] if count else []


def _awaiting_a_player(table: Table, seat: Seat, left: datetime) -> list[str]:
    pjs = [pj for pj in table.played_by(seat) if not pj.dead]
    pending = [card for pj in pjs for card in table.in_play(pj) if card.pending and card.visible_to(seat)]
    lines = [_left_to_do(card) for card in pending]
    received = Card.objects.visible_to(seat).standing().filter(created_at__gt=left)
    private = received.filter(recipient=seat, kind__in=[CardKind.NOTE, CardKind.SHOWN, CardKind.POST])
    if count := private.count():
        line = ngettext(
            "%(count)d message rien que pour toi, dans le journal",
            "%(count)d messages rien que pour toi, dans le journal",
            count,
        )
        lines.append(line % {"count": count})
    gifts = received.filter(kind=CardKind.GIFT, stored_facts__to__ref__in=[pj.ref for pj in pjs])
    lines += [
        card.facts_of(Gift).sentence(card) for card in table.read(gifts.order_by("ref")[:MOST_MISSED_CARDS])
    ]
    lines = list(dict.fromkeys(lines))
    if len(lines) > MOST_LISTED:
        lines[MOST_LISTED:] = [_("… et d’autres choses, dans le journal")]
    return lines + [_xp_line(pj) for pj in pjs if pj.xp]


def _left_to_do(card: Card) -> str:
    if isinstance(card.facts, Request):
        return _("Le MC te demande : %(what)s") % {
            "what": card.move.name if card.revision else _("Que fais-tu ?")
        }
    if isinstance(card.facts, Wound):
        return _("Des soins pour toi") if card.facts.heals else _("Tu subis des dommages")
    return _("À finir : %(name)s") % {"name": card.facts.title(card)}


def _xp_line(pj: PJ) -> str:
    return _("%(name)s a %(xp)d XP à dépenser") % {"name": pj.name, "xp": pj.xp}
