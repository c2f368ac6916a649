"""A game session, summed up from what the whole table saw.

Secrets stay out even for the MC, so that any reader can paste the recap in the group's chat.
Only the table of totals, which is not pasted, also counts the secret cards that its reader may see.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.bands import odds
from sheets import limits
from sheets.models.card import Audience, Card
from sheets.models.chapter import Chapter, chapter_of
from sheets.models.counters import Counter
from sheets.models.facts import Change, Event, Rolled, SessionEnd
from sheets.models.moments import Moment, Weight, established_by, is_told, moments_of
from sheets.models.pj import PJ
from sheets.models.seat import Seat
from sheets.models.table import Table

MOST_CARDS = 3_000
# It leaves its writer room to add to it.
LONGEST_DRAFT = limits.PROSE * 3 // 4
# What a line may take beside its words: a scene's asterisks and blank line.
_MARKS_PER_LINE = 6
_MARKDOWN_MARKS = re.compile(
    r"[\\`*\[\]|~]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?]|[^\s<>]+>)|(?<!\w)@|&(?=#?\w+;)"
    r"|^[#>+-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]"
)
_PING = re.compile(r"(?<!\\)@(?:everyone|here)\b")


@dataclass
class Share:
    """One PJ's part in a game session."""

    pj: PJ
    rolls: int = 0
    xp_gained: int = 0
    xp_spent: int = 0
    destin: int = 0

    def __str__(self) -> str:
        line = _("%(name)s : %(xp)+d XP")
        if self.destin:
            line = ngettext(
                "%(name)s : %(xp)+d XP, %(destin)d Destin dépensé",
                "%(name)s : %(xp)+d XP, %(destin)d Destin dépensés",
                self.destin,
            )
        return line % {"name": self.pj.name, "xp": self.xp_gained, "destin": self.destin}


@dataclass
class Recap:
    campaign_name: str
    chapter: Chapter
    over: bool
    # Whether the game session has more cards than are read.
    partial: bool = False
    started: datetime | None = None
    moments: list[Moment] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    # How many of the table's cards are neither a moment nor a fact.
    untold: int = 0
    shares: list[Share] = field(default_factory=list)
    public_shares: list[Share] = field(default_factory=list)
    throws: list[int] = field(default_factory=list)

    @property
    def session(self) -> int:
        return self.chapter.session

    @property
    def title(self) -> str:
        return f"{self.campaign_name} · {self.chapter.heading}"

    @property
    def spread(self) -> list[tuple[int, int, float]]:
        """Each total of 2d6, how many times it fell, and how many were expected."""
        usual = {total: len(self.throws) * (odds(0, total) - odds(0, total + 1)) for total in range(2, 13)}
        return [(total, self.throws.count(total), float(each)) for total, each in usual.items()]

    @property
    def text(self) -> str:
        """To paste in a chat: the summary, or the draft until there is one."""
        shares = _section(_("XP et Destin"), [str(share) for share in self.public_shares])
        summary = _PING.sub(r"\\\g<0>", self.chapter.plain_summary)
        return "\n\n".join(filter(None, [self.title, summary or self.draft(), shares]))

    def draft(self, most: int = LONGEST_DRAFT) -> str:
        """In Markdown. To fit in `most` characters it leaves out its lightest lines, and says how many."""
        heading = _("Faits établis")
        facts = [Moment(Weight.FACT, line) for line in self.facts]
        lines = [*self.moments, *facts]
        room = most - len(self.left_out(len(lines))) - len(heading) - 2 * _MARKS_PER_LINE
        kept = [lines[place] for place in _weightiest(lines, room)]
        story = "".join(_story_line(each) for each in kept if each.weight is not Weight.FACT).strip()
        told = _section(heading, [each.text for each in kept if each.weight is Weight.FACT])
        return "\n\n".join(filter(None, [story, told, self.left_out(len(lines) - len(kept))]))

    def left_out(self, moments: int = 0) -> str:
        """What only the journal tells, with this many moments for which there was no room."""
        sentences = [_("Cette séance est très longue : seule sa fin est résumée.")] if self.partial else []
        if moments:
            sentence = ngettext(
                "Faute de place, %(count)d moment ne figure pas ici.",
                "Faute de place, %(count)d moments ne figurent pas ici.",
                moments,
            )
            sentences.append(sentence % {"count": moments})
        return " ".join(sentences)

    @property
    def untold_line(self) -> str:
        sentence = ngettext(
            "Le journal garde aussi %(count)d carte ordinaire.",
            "Le journal garde aussi %(count)d cartes ordinaires.",
            self.untold,
        )
        return sentence % {"count": self.untold}


def as_markdown(text: str) -> str:
    """Plain words, on one line, that Markdown shows as they are."""
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", " ".join(text.split()))


def as_words(markdown: str) -> str:
    """The reverse of `as_markdown`."""
    return re.sub(r"\\([\W_])", r"\1", markdown)


def _weightiest(lines: list[Moment], room: int) -> list[int]:
    """The places of those that fit in so many characters, in order."""
    kept = []
    for place, line in sorted(enumerate(lines), key=lambda each: -each[1].weight):
        size = len(as_markdown(line.text)) + _MARKS_PER_LINE
        if size <= room:
            room -= size
            kept.append(place)
    return sorted(kept)


def _story_line(moment: Moment) -> str:
    line = as_markdown(moment.text)
    return f"\n**{line}**\n" if moment.opens_scene else f"- {line}\n"


def _section(heading: str, lines: list[str]) -> str:
    return "\n".join([f"**{heading}**", *(f"- {as_markdown(line)}" for line in lines)]) if lines else ""


def recap_of(table: Table, seat: Seat | None, session: int) -> Recap:
    """Without a seat, even its totals count only what the whole table saw."""
    campaign = table.campaign
    recap = Recap(campaign.name, chapter_of(campaign, session), over=session < campaign.session)
    standing = Card.objects.filter(campaign=campaign).standing().select_related("revision")
    visible = standing.visible_to(seat) if seat else standing.filter(audience=Audience.TABLE)
    late = visible.filter(late_spending(table, session + 1))
    own = visible.filter(session=session).exclude(late_spending(table, session))
    # The MC's own cards, about adversaries and clocks, tell nothing here.
    own = own.filter(Q(audience=Audience.TABLE) | Q(pj__isnull=False))
    latest = table.read([*late.order_by("-ref")[:MOST_CARDS], *own.order_by("-ref")[: MOST_CARDS + 1]])
    recap.partial, seen = len(latest) > MOST_CARDS, latest[:MOST_CARDS][::-1]
    cards = [card for card in seen if card.shown]

    rolled = [card for card in cards if card.band]
    recap.started = rolled[0].created_at if rolled else None
    recap.throws = [sum(card.roll.dice) for card in rolled]
    facts = (line for card in cards if card.established for line in established_by(card))
    recap.facts = list(dict.fromkeys(facts))
    recap.moments = moments_of(table, cards)
    # Arrivals, pauses and the Fin de session are no part of the story.
    played = [card for card in cards if not isinstance(card.facts, Event | SessionEnd)]
    recap.untold = sum(not is_told(card) for card in played)
    recap.shares, recap.public_shares = _shares(table, seen), _shares(table, cards)
    return recap


def late_spending(table: Table, session: int) -> Q:
    """XP spent before a game session's first roll, which belongs to the one that had just ended."""
    if session == 1:
        return Q(pk__in=())
    started = table.query(Card).filter(session=session, undone=False, kind__in=[Rolled.kind, SessionEnd.kind])
    start = started.order_by("ref").values_list("ref", flat=True).first()
    spending = Q(session=session, kind=Change.kind, stored_facts__has_key="reason", stored_facts__reason="xp")
    return spending & Q(ref__lt=start) if start else spending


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
