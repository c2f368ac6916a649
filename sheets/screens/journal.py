"""Which cards a screen gets: a page of them, or those that an update must bring."""

from dataclasses import dataclass

from sheets.models import PJ, Card, Seat
from sheets.models.facts import Change, Event, PageCard, SceneChange
from sheets.models.requests import awaiting
from sheets.models.table import Table, derived
from sheets.models.topics import Topic
from sheets.screens.cards import draw_cards, version_of_card
from sheets.screens.drawing import draw_macro
from sheets.screens.parts import Viewer

PAGE_SIZE = 20
# The menus of a page's other cards are fetched when they are opened.
WHOLE_CARDS = 4
MOST_AWAITING = 60
MOST_MISSED_CARDS = 60
# About as many as an open page keeps.
HELD_CARDS = 100
# What a card of any age may show. A page asks again for those that it holds beyond `HELD_CARDS`.
ON_ANY_CARD = Topic.PJ_NAME, Topic.SESSION
_OF_A_ROLLER = Topic.DESTIN, Topic.GEAR


@dataclass(frozen=True)
class JournalPage:
    cards: list[str]
    # The ref to ask older cards from, or 0 once the journal's first card is shown.
    oldest: int


def journal_page(table: Table, seat: Seat, *, before: int | None = None, todo: bool = False) -> JournalPage:
    """The latest cards, newest first. `todo` adds the older ones that still await the MC."""
    visible = Card.objects.visible_to(seat).select_related("revision").order_by("-ref")
    cards = list((visible if before is None else visible.filter(ref__lt=before))[: PAGE_SIZE + 1])
    oldest = cards[PAGE_SIZE - 1].ref if len(cards) > PAGE_SIZE else 0
    cards = cards[:PAGE_SIZE]
    if todo and oldest:
        cards += awaiting(table).filter(ref__lt=oldest).order_by("-ref")[:MOST_AWAITING]
    whole = 0 if before else WHOLE_CARDS
    drawn = draw_cards(table, seat, cards[:whole]) + draw_cards(table, seat, cards[whole:], brief=True)
    return JournalPage(drawn, oldest)


def card_news(viewer: Viewer, since: int, changed: list[Card]) -> list[str]:
    """The cards that changed, and those that read a topic that did: see `version_of_card`."""
    table, seat = viewer.table, viewer.seat
    others: list[Card] = []
    if table.version([Topic.LIBRARY, Topic.SESSION]) > since:
        others += table.in_play()
    elif table.version(_OF_A_ROLLER) > since:
        for pj in table.all(PJ):
            others += table.in_play(pj) if table.version([], _OF_A_ROLLER, pj) > since else []
    if table.version(ON_ANY_CARD) > since:
        others += _likely_held(table)
    outdated = [card for card in others if version_of_card(table, seat, card) > since]
    cards = {card.ref: card for card in (*changed, *outdated)}
    return [*draw_cards(table, seat, cards.values()), *_blanks(seat, changed)]


@derived
def _likely_held(table: Table) -> list[Card]:
    latest = table.query(Card).filter(version__lte=table.campaign.last_entry).order_by("-ref")
    unanswered = latest.filter(awaits_mc=True, session__gte=table.campaign.session - 2)
    return table.read([*latest[:HELD_CARDS], *unanswered[:MOST_AWAITING]])


def _blanks(seat: Seat, changed: list[Card]) -> list[str]:
    """An empty card in the place of each that was withdrawn. One that was always secret gets none."""
    unseen = [card for card in changed if not card.visible_to(seat)]
    withdrawn = {
        ref
        for card in unseen
        if isinstance(card.facts, Event) and card.facts.what == "revealed"
        for ref in (card.ref, *card.facts.withdrawn)
    }
    withdrawn |= {
        card.ref
        for card in unseen
        if isinstance(card.facts, PageCard) and card.facts.was_withdrawn_from(seat.ref)
    }
    withdrawn |= {card.ref for card in unseen if isinstance(card.facts, SceneChange) and card.facts.scene}
    withdrawn |= {card.ref for card in unseen if isinstance(card.facts, Change) and card.facts.withdrawn}
    blanks = [card for card in unseen if card.ref in withdrawn]
    return [draw_macro("macros/envelopes.html", "blank_card", card.ref, card.version) for card in blanks]
