"""Keeping the journal's cards in step with the page that they tell of."""

from dataclasses import replace
from typing import Literal

from sheets import limits
from sheets.actions.quotes import unquote
from sheets.actions.summary_names import unname
from sheets.actions.write import Write
from sheets.models import Audience, Card, Page, Seat
from sheets.models.facts import Note, PageCard, Shown
from sheets.models.mentions import excerpt, with_new_names, without_mentions


def cards_of(write: Write, page: Page) -> list[Card]:
    cards = Card.objects.filter(campaign=write.campaign, page=page.ref, revision=None)
    return [card for card in write.table.read(cards) if isinstance(card.facts, PageCard) and not card.undone]


def told_text(write: Write, page: Page) -> str:
    """Its text for a card, which follows the renaming of a page only while the whole table knows that one."""
    cited = write.find(Page, ref__in=[int(ref) for ref in page.mentions])
    names = {each.ref: each.name for each in cited if each.revealed and each.present}
    return with_new_names(page.text, page.mentions, names)


def copy_to_cards(write: Write, page: Page) -> None:
    for card in cards_of(write, page):
        if isinstance(card.facts, Note):
            write.set(card, text=without_mentions(told_text(write, page), page.mentions)[: limits.PROSE])
        elif isinstance(card.facts, Shown):
            facts = replace(card.facts, name=page.name, picture=page.picture_ref())
            write.set(card, facts=facts, text=excerpt(told_text(write, page)))


def copy_to_citing_cards(write: Write, page: Page) -> None:
    """Those of the pages that mention this one."""
    with_cards = write.query(Card).filter(page__isnull=False, revision=None).values("page")
    for citing in write.find(Page, ref__in=with_cards, mentions__has_key=str(page.ref)):
        copy_to_cards(write, citing)


def withdraw_cards(
    write: Write, page: Page, why: Literal["taken", "removed"], seat: Seat | None = None
) -> None:
    """From one seat, or from all."""
    cards = cards_of(write, page)
    public = [card for card in cards if card.shown]
    for card in cards:
        if card.audience != Audience.MC and (seat is None or card.recipient == seat):
            if why == "taken":
                unquote(write, card)
            reader = card.recipient.ref if card.recipient else 0
            facts = replace(card.facts_of(PageCard), withdrawn=why, reader=reader)
            write.set(card, facts=facts, audience=Audience.MC, recipient=None)
    if why == "taken":
        unname(write, [card for card in public if not card.shown])


def give_back_cards(write: Write, page: Page) -> None:
    """Those that went with the page when it was removed."""
    for card in cards_of(write, page):
        facts = card.facts_of(PageCard)
        if facts.withdrawn == "removed":
            reader = write.get(Seat, facts.reader) if facts.reader else None
            audience = Audience.SEAT if reader else Audience.TABLE
            write.set(card, facts=replace(facts, withdrawn="", reader=0), audience=audience, recipient=reader)
