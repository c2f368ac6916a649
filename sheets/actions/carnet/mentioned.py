"""Keeping posts in step with the pages that they mention, so that drawing one reads no page."""

from dataclasses import replace

from sheets.actions.write import Write
from sheets.models import Card, Page
from sheets.models.facts import Filing, Post


def as_it_stands(write: Write, filing: Filing, page: Page) -> Filing:
    """With the page's name of today, and those who know it."""
    readers = {int(ref) for ref in page.readers}
    if page.author_id:
        readers.add(write.table.seats[page.author_id].ref)
    return replace(
        filing,
        name=page.name,
        revealed=page.revealed,
        readers=() if page.revealed else tuple(sorted(readers)),
        removed=not page.present,
    )


def copy_to_posts(write: Write, page: Page) -> None:
    ref = str(page.ref)
    for card in write.find(Card, kind=Post.kind, stored_facts__mentioned__has_key=ref):
        facts = card.facts_of(Post)
        mentioned = facts.mentioned | {ref: as_it_stands(write, facts.mentioned[ref], page)}
        write.set(card, facts=replace(facts, mentioned=mentioned))
