"""Folding a player's page into the MC's page of the same name."""

from dataclasses import replace

from django.db.models import Q
from django.utils.translation import gettext as _

from sheets import limits
from sheets.actions.carnet.cards import copy_to_cards
from sheets.actions.carnet.filings import filing_for, store_filings
from sheets.actions.carnet.mentioned import as_it_stands
from sheets.actions.carnet.pages import put_away
from sheets.actions.carnet.showing import make_known
from sheets.actions.carnet.theories import new_theory
from sheets.actions.journal import mc_action
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import Card, Page, Picture, Seat, Theory
from sheets.models.chapter import Chapter
from sheets.models.facts import Event, Filing, Post
from sheets.models.mentions import Mentions
from sheets.models.scenes import Scene, ScenePage


@mc_action
def merge_page(write: Write, *, page: int, into: int) -> None:
    """Whoever knew the player's page now knows the MC's. The player's goes to the bin, with its own texts."""
    twin, kept = write.get(Page, page), write.get(Page, into)
    if not (twin.present and kept.present and twin.author_id and not kept.author_id and twin.key == kept.key):
        raise Refusal(_("Ces deux pages ne sont plus en double. Rien n’a changé."))
    author = write.table.seats[twin.author_id]
    _tell_readers(write, twin, kept, author)
    _move_filings(write, twin, kept)
    put_away(write, twin)
    _move_posts(write, twin, kept)
    _move_mentions(write, twin, kept)
    _keep_text(write, twin, kept, author)
    _keep_secret(write, twin, kept)
    _move_rows(write, twin, kept)
    copy_to_cards(write, kept)


def _tell_readers(write: Write, twin: Page, kept: Page, author: Seat) -> None:
    if twin.revealed:
        make_known(write, kept)
    elif not kept.revealed:
        write.set(kept, readers=twin.readers | kept.readers)
        make_known(write, kept, author)


def _joined(own: Filing, moved: Filing) -> Filing:
    keys = tuple(dict.fromkeys([*own.keys, *moved.keys]))
    return replace(own, typed=own.typed or moved.typed, keys=keys, whole=own.whole or moved.whole)


def _move_filings(write: Write, twin: Page, kept: Page) -> None:
    for card in write.table.read(Card.objects.filter(campaign=write.campaign).filed_on(twin.ref)):
        joined = _joined(filing_for(write, card, kept), filing_for(write, card, twin))
        store_filings(write, card, [*(each for each in card.filings if each.ref != twin.ref), joined])


def _move_posts(write: Write, twin: Page, kept: Page) -> None:
    for card in write.find(Card, kind=Post.kind, stored_facts__mentioned__has_key=str(twin.ref)):
        facts = card.facts_of(Post)
        mentioned = dict(facts.mentioned)
        own = as_it_stands(write, mentioned.get(str(kept.ref), Filing(kept.ref, kept.name)), kept)
        mentioned[str(kept.ref)] = _joined(own, mentioned.pop(str(twin.ref)))
        write.set(card, facts=replace(facts, mentioned=mentioned))


def _together(*all_mentions: Mentions) -> Mentions:
    joined: Mentions = {}
    for mentions in all_mentions:
        for ref, names in mentions.items():
            joined[ref] = list(dict.fromkeys([*joined.get(ref, ()), *names]))
    return joined


def _move_mentions(write: Write, twin: Page, kept: Page) -> None:
    old = str(twin.ref)

    def moved(mentions: Mentions) -> Mentions:
        others = {ref: names for ref, names in mentions.items() if ref != old}
        return _together(others, {str(kept.ref): mentions[old]}) if old in mentions else mentions

    citing = write.query(Page).filter(Q(mentions__has_key=old) | Q(secret_mentions__has_key=old))
    for page in write.table.read(citing):
        write.set(page, mentions=moved(page.mentions), secret_mentions=moved(page.secret_mentions))
    rows: list[Theory | Chapter] = [
        *write.find(Theory, mentions__has_key=old),
        *write.find(Chapter, mentions__has_key=old),
    ]
    for row in rows:
        write.set(row, mentions=moved(row.mentions))


def _keep_text(write: Write, twin: Page, kept: Page, author: Seat) -> None:
    """As its author's theory, or as several if it is too long for one."""
    rest = twin.source_for(author).strip()
    while rest:
        end = len(rest)
        if end > limits.ANSWER:
            breaks = (rest.rfind(mark, limits.ANSWER // 2, limits.ANSWER) for mark in "\n ")
            end = next((place for place in breaks if place > 0), limits.ANSWER)
        new_theory(write, kept, author, text=rest[:end].rstrip(), mentions=twin.mentions)
        rest = rest[end:].lstrip()


def _keep_secret(write: Write, twin: Page, kept: Page) -> None:
    secret = "\n\n".join(filter(None, [kept.secret, twin.secret]))
    if len(secret) > limits.PROSE:
        raise Refusal(_("Les deux secrets ne tiennent pas sur une page. Raccourcis-en un d’abord."))
    write.rewrite(kept, secret=secret, secret_mentions=_together(kept.secret_mentions, twin.secret_mentions))


def _move_rows(write: Write, twin: Page, kept: Page) -> None:
    """Its theories, its part in scenes, and its picture if the other has none."""
    for theory in write.find(Theory, page=twin):
        write.set(theory, page=kept)
    for news in write.find(Card, kind=Event.kind, page=twin.ref):
        write.set(news, page=kept.ref)
    for scene in write.find(Scene, place=twin):
        write.set(scene, place=kept)
    already = {link.scene_id for link in write.find(ScenePage, page=kept, present=1)}
    for link in write.find(ScenePage, page=twin, present=1):
        if link.scene_id not in already:
            write.add(ScenePage(scene_id=link.scene_id, page=kept))
    if not kept.pictures.exists():
        for picture in write.find(Picture, page=twin):
            copied = {name: getattr(picture, name) for name in ("width", "height", "thumbnail", "image")}
            write.delete(picture)
            write.add(Picture(page=kept, **copied))
