"""Keeping a card's `Filing`s in step with its words, with its garde's questions, and with their pages."""

from collections.abc import Iterable
from dataclasses import replace

from rules.moves import Kind
from sheets.actions.carnet.cards import copy_to_citing_cards
from sheets.actions.carnet.mentioned import as_it_stands, copy_to_posts
from sheets.actions.write import Write
from sheets.models import Audience, Boon, BoonKind, Card, Page
from sheets.models.counters import Counter
from sheets.models.facts import Filing, GardeQuestion, Rolled
from sheets.models.mentions import name_key


def about(card: Card) -> Rolled | GardeQuestion:
    facts = card.facts
    assert isinstance(facts, Rolled | GardeQuestion)
    return facts


def filing_for(write: Write, card: Card, page: Page) -> Filing:
    """The one that the card has or a new one, with the page as it now is."""
    had = next((each for each in card.filings if each.ref == page.ref), Filing(page.ref, page.name))
    return as_it_stands(write, had, page)


def store_filings(write: Write, card: Card, filings: Iterable[Filing]) -> None:
    """Less those that the card no longer names. Of two for one page, the later one counts."""
    latest = {str(each.ref): each for each in filings}
    kept = {ref: each for ref, each in latest.items() if each.whole or each.named_in(card.names)}
    for ref in about(card).filed.keys() - kept.keys():
        # The card will no longer tell that page's readers of its changes.
        write.mark(write.get(Page, int(ref)))
    first = card.page if str(card.page) in kept else next(map(int, kept), None)
    write.set(card, facts=replace(about(card), filed=kept), page=first)


def inherited_from(roll: Card) -> list[Filing]:
    """The pages of the questions that a roll's garde buys. A roll of the MC's alone keeps them to itself."""
    if roll.audience == Audience.MC:
        return []
    return [replace(each, whole=True) for each in roll.filings if each.covers(roll.roll.subject)]


def pass_to_questions(write: Write, roll: Card, before: list[Filing], old_subject: str) -> None:
    """`before` is what they inherited until this write."""
    if not (roll.is_roll and roll.move.can(Kind.GARDE)) or roll.audience == Audience.MC:
        return
    gardes = [str(Counter.of(garde, "left")) for garde in _gardes(write, roll)]
    after = inherited_from(roll)
    gone = {each.ref for each in before} - {each.ref for each in after}
    gained = [each for each in after if each not in before]
    for card in write.find(Card, kind=GardeQuestion.kind, applied__has_any_keys=gardes) if gardes else ():
        if about(card).subject == old_subject:
            write.set(card, facts=replace(about(card), subject=roll.roll.subject))
        store_filings(write, card, [*(each for each in card.filings if each.ref not in gone), *gained])


def copy_to_filings(write: Write, page: Page) -> None:
    """After a page was renamed, shown, taken back, removed or brought back."""
    copy_to_posts(write, page)
    copy_to_citing_cards(write, page)
    for card in write.table.read(Card.objects.filter(campaign=write.campaign).filed_on(page.ref)):
        filing = filing_for(write, card, page)
        if filing.keys:
            words = page.name if _known_to_its_audience(card, filing) else filing.typed
            _call_it(write, card, filing, words)
            filing = replace(filing, keys=(name_key(words),))
        store_filings(write, card, [*card.filings, filing])


def _known_to_its_audience(card: Card, filing: Filing) -> bool:
    if card.audience == Audience.TABLE:
        return filing.revealed and not filing.removed
    return filing.visible_to(card.recipient) if card.recipient else not filing.removed


def _call_it(write: Write, card: Card, filing: Filing, name: str) -> None:
    def renamed(words: str) -> str:
        return name if filing.named_in([words]) and name_key(words) != name_key(name) else words

    facts = about(card)
    subject = renamed(facts.subject)
    asked = tuple(replace(each, blanks=tuple(map(renamed, each.blanks))) for each in facts.asked)
    write.set(card, facts=replace(facts, subject=subject, asked=asked))
    if subject != facts.subject and card.is_roll and card.audience != Audience.MC:
        for garde in _gardes(write, card):
            write.set(garde, name=subject)


def _gardes(write: Write, roll: Card) -> list[Boon]:
    return write.find(Boon, granted_by=roll, kind=BoonKind.GARDE)
