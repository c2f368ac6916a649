"""The journal's cards. A card's body is drawn once, and framed for what each seat may do with it."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from django.utils.translation import get_language
from markupsafe import Markup

from rules.book import mc_moves
from rules.moves import Kind
from rules.subjects import takes_promise
from sheets.models import Card, Seat, queries
from sheets.models.facts import Change, Request
from sheets.models.learned import filings_seen
from sheets.models.replies import reply_kind
from sheets.models.table import Table, derived
from sheets.models.topics import Topic
from sheets.models.wording import questions_of
from sheets.screens.drawing import draw_template
from sheets.screens.parts import Viewer
from sheets.screens.posts import known_mentions, post_html, words_mark
from sheets.screens.roll_card import RollCard


def version_of_card(table: Table, seat: Seat, card: Card) -> int:
    """The last entry that changed the card, or anything else that this seat's copy of it shows."""
    topics, own = [], [Topic.PJ_NAME]
    if card.pending or (seat.is_mc and (card.awaits_mc or card.answered)) or card.kind == Request.kind:
        topics.append(Topic.SESSION)
    if card.owed:
        topics.append(Topic.LIBRARY)
    if card.open:
        own.append(Topic.DESTIN)
    if card.is_roll and table.is_in_play(card) and card.move.can(Kind.MUNITION, Kind.FIABILITE):
        own.append(Topic.GEAR)
    return max(card.version, table.version(topics, own, card.pj))


def draw_cards(
    table: Table, seat: Seat, cards: Iterable[Card], *, controls: bool = True, brief: bool = False
) -> list[str]:
    """One `<article>` per card that the seat may see.

    Without `controls`, they are only to be read. A `brief` one leaves out what is folded away.
    """
    viewer = Viewer(table, seat, get_language() or "")
    seen = table.read(card for card in cards if card.visible_to(seat))
    hits = cache(partial(_hits, table, seen))

    def frame(card: Card, version: int, rights: dict[str, bool]) -> str:
        context = _context(table, card, viewer.language)
        body = partial(draw_template, f"cards/bodies/{card.kind}.html", context)
        # Beside the card, a body shows its PJ's name and whether its game session is over.
        written = max(card.version, table.version([Topic.SESSION], [Topic.PJ_NAME], card.pj))
        own = {
            "v": version,
            "filings": filings_seen(card, seat),
            "words_mark": words_mark(card, seat),
            "post_html": partial(post_html, card, seat),
            "body": Markup(viewer.cached(f"c{card.ref}-body", written, None, body)),
            "hits": hits()[card.pk] if seat.is_mc and card.damage is not None else (),
        }
        return draw_template(f"cards/{card.kind}.html", context | rights | own)

    drawn: list[str] = []
    for card in seen:
        acts = controls and not card.undone
        rights = {
            "controls": controls,
            "brief": brief and acts and card.playable_by(seat),
            "is_mc": seat.is_mc,
            "plays": acts and card.playable_by(seat),
            "runs": acts and seat.is_mc,
            "undoable": acts and card.undoable_by(seat),
            "owns": acts and card.rewritable_by(seat),
            "replies": acts and bool(reply_kind(card, seat)),
        }
        version = version_of_card(table, seat, card)
        pages = (*(each for each in card.filings if each.visible_to(seat)), *known_mentions(card, seat))
        view = *rights.values(), words_mark(card, seat), *(each.ref for each in pages)
        html = viewer.cached(f"c{card.ref}", version, view, partial(frame, card, version, rights))
        drawn.append(Markup(html))
    return drawn


@derived
def _context(table: Table, card: Card, language: str) -> dict[str, Any]:
    roll = RollCard(table, card) if card.is_roll else None
    return {
        "card": card,
        "about": f"{card.title} · {roll.headline}" if roll and roll.headline else card.title,
        "c": f"c{card.ref}",
        "facts": card.facts,
        "title": card.title,
        "questions": questions_of(card),
        "mc_move": next((move for move in mc_moves() if move.id == card.mc_move), None),
        "house": table.house,
        "session": table.campaign.session,
        "current": card.session == table.campaign.session,
        "roll": roll,
        "takes_promise": card.is_roll and takes_promise(card.result),
    }


def _hits(table: Table, cards: list[Card]) -> dict[int | None, list[Card]]:
    """By roll, the cards that put its damage on an adversary."""
    found = defaultdict(list)
    for hit in table.read(queries.children_of([card for card in cards if card.damage is not None])):
        if hit.kind == Change.kind and not hit.undone:
            found[hit.parent_id].append(hit)
    return found
