"""The words of a card, as one seat reads them."""

from django.utils.safestring import SafeString

from sheets.models import Card, Page, Seat
from sheets.models.facts import Filing, Note, Post
from sheets.models.mentions import name_key
from sheets.models.tokens import version_of
from sheets.screens.prose import Reading, markdown

_MARK_LENGTH = 4


def known_mentions(card: Card, seat: Seat) -> list[Filing]:
    facts = card.facts
    mentioned = facts.mentioned.values() if isinstance(facts, Post) else ()
    return [each for each in mentioned if each.visible_to(seat)]


def post_html(card: Card, seat: Seat) -> SafeString:
    """With links to the pages that this seat knows, and plain words for the others."""
    pages = {
        key: Page(ref=each.ref, name=each.name, key=name_key(each.name))
        for each in known_mentions(card, seat)
        for key in each.keys
    }
    facts = card.facts_of(Post)
    bound = {key for each in facts.mentioned.values() for key in each.keys}
    return markdown(facts.typed or card.text, Reading(pages, bound=bound), post=True)


def words_mark(card: Card, seat: Seat) -> str:
    """A mark of what others wrote on a card, by which unread.js tells whether this seat has read it."""
    if card.undone:
        return ""
    facts, plays = card.facts, card.playable_by(seat)
    if isinstance(facts, Post):
        words = "" if card.seat_id == seat.pk else card.text
    elif seat.is_mc:
        words = card.narration
    elif isinstance(facts, Note):
        words = card.text
    else:
        answers = (asked.answer for asked in card.asked)
        words = "".join(["" if plays else card.narration, card.mc_move, card.answer, *answers])
    return words and version_of(words)[:_MARK_LENGTH]
