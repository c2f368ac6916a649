"""What play has written on a page, as one seat may read it."""

from dataclasses import dataclass

from rules.subjects import takes_promise
from sheets.models import roll_words
from sheets.models.card import Card
from sheets.models.carnet import Page
from sheets.models.facts import Filing, GardeQuestion, Rolled
from sheets.models.pj import Boon, BoonKind
from sheets.models.seat import Seat
from sheets.models.table import Table
from sheets.models.wording import ShownQuestion, questions_of

MOST_LEARNED = 200


@dataclass(frozen=True)
class Learned:
    """What one card says about one page."""

    card: Card
    # The card is about the page, and not just some of its questions.
    whole: bool
    questions: list[ShownQuestion]
    # What was typed as its subject, unless that is the page's name.
    subject: str
    promise: str

    @property
    def headline(self) -> str:
        return roll_words.headline(self.card.result) if self.card.is_roll else ""

    @property
    def says_something(self) -> bool:
        return bool(self.questions or self.subject or self.promise or self.card.answer)


def promise_of(card: Card) -> str:
    """One that a correction has made pointless lies dormant."""
    return card.roll.promise if card.is_roll and takes_promise(card.result) else ""


def filings_seen(card: Card, seat: Seat) -> list[Filing]:
    """The pages that a card stands on, among those that the seat knows."""
    if card.undone:
        return []
    return [each for each in card.filings if each.visible_to(seat) and _learned(card, each)]


def learned_on(table: Table, seat: Seat, page: Page) -> list[Learned]:
    """The latest, oldest first."""
    refs = sorted(Card.objects.visible_to(seat).standing().filed_on(page.ref).values_list("ref", flat=True))
    return learned_in(table, page, refs[-MOST_LEARNED:])


def learned_in(table: Table, page: Page, refs: list[int]) -> list[Learned]:
    """`refs` are those of standing cards that the reader may see."""
    cards = table.read(table.query(Card).filter(ref__in=refs))
    found = (_learned(card, each) for card in cards for each in card.filings if each.ref == page.ref)
    return list(filter(None, found))


def gardes_on(table: Table, learned: list[Learned]) -> list[Boon]:
    """What is left of the garde that these cards gave."""
    cards = {each.card.pk: each.card for each in learned if each.whole}
    gardes = table.read(Boon.objects.filter(granted_by__in=cards, kind=BoonKind.GARDE, left__gt=0))
    for garde in gardes:
        garde.granted_by = cards[garde.granted_by_id]
    return [garde for garde in gardes if garde.pj.present and not garde.pj.dead]


def _learned(card: Card, filing: Filing) -> Learned | None:
    facts = card.facts
    assert isinstance(facts, Rolled | GardeQuestion)
    whole = filing.covers(facts.subject)
    questions = [each for each in questions_of(card) if whole or filing.named_in(each.blanks)]
    if not (whole or questions):
        return None
    subject = "" if filing.named_in([facts.subject]) else facts.subject
    return Learned(card, whole, questions, subject, promise_of(card))
