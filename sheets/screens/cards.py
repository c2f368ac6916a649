"""The journal's cards, each drawn for what one seat may see and do."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.book import mc_moves
from rules.damage import Harm
from rules.moves import Kind
from rules.roll import Source
from sheets.models import PJ, Card, CardKind, Seat, topics
from sheets.models.card import FACTS
from sheets.models.facts import load
from sheets.models.fetching import fetch
from sheets.models.wording import change_line, change_lines
from sheets.screens import roll_words
from sheets.screens.drawing import draw_template
from sheets.screens.memo import remembered
from sheets.screens.player import dying_move
from sheets.screens.questions import questions_of
from sheets.screens.table import Table

OFFERED_ADVERSARIES = 4
# Effects that have a place of their own on the card.
_UNSTATED = (Kind.EXTRA_DAMAGE, Kind.HALF_DAMAGE, Kind.DEATH)


def draw_cards(table: Table, seat: Seat, cards: Iterable[Card], *, controls: bool = True) -> list[SafeString]:
    """One `<article>` per card that the seat may see. Without `controls`, they are only to be read."""
    seen = table.furnish(card for card in cards if card.visible_to(seat))

    @cache
    def hits() -> dict[int | None, list[Card]]:
        found = defaultdict(list)
        for hit in fetch(Card, parent__in=[c for c in seen if c.damage is not None], undone=False):
            if hit.kind == CardKind.CHANGE:
                found[hit.parent_id].append(hit)
        return found

    def draw(card: Card, rights: dict[str, bool]) -> SafeString:
        context = {"card": card, "controls": controls, **rights, **_context(table, card)}
        if rights["is_mc"] and card.damage is not None:
            context |= _targets(table, hits()[card.pk])
        return draw_template(f"cards/{card.kind}.html", context)

    drawn = []
    for card in seen:
        rights = {
            "is_mc": seat.is_mc,
            "plays": controls and card.playable_by(seat) and not card.undone,
            "runs": controls and seat.is_mc and not card.undone,
            "undoable": controls and card.undoable_by(seat),
        }
        around = table.version(topics.ROSTER, topics.ADVERSARIES, topics.SESSION_END, topics.LIBRARY)
        # What the card offers depends on its PJ, who may have been read a moment before or after it.
        means = (card.pj.destin, card.pj.pv == 0) if card.pj else None
        key = table.campaign.slug, card.ref, card.version, around, means, controls, *rights.values()
        drawn.append(remembered(key, partial(draw, card, rights)))
    return drawn


def _context(table: Table, card: Card) -> dict[str, Any]:
    context: dict[str, Any] = {
        "facts": load(FACTS[card.kind], card.facts),
        "questions": questions_of(card),
        "mc_move": next((move for move in mc_moves() if move.id == card.mc_move), None),
        "house": table.house,
        "current": card.session == table.campaign.session,
    }
    if card.kind == CardKind.ROLL:
        return context | _roll(table, card)
    if card.kind == CardKind.SESSION_END:
        return context | {"gains": _gains(card)}
    if isinstance(context["facts"], Harm) and card.pj:
        context["dying"] = dying_move(table, card.pj)
    return context | {"lines": change_lines(card)}


def _roll(table: Table, card: Card) -> dict[str, Any]:
    assert card.pj
    result = card.result
    roll = result.roll
    chosen_effects = [effect for option in result.chosen for effect in option.effects]
    stated = [e for e in result.effects if e.kind not in _UNSTATED and e not in chosen_effects]
    # Options stay in view until the roll is played out. After that they can be changed from its menu.
    undecided = result.open or result.pending or (result.outcome.optional and not result.chosen)
    choosing = bool(result.options) and undecided and not (result.damage or roll.put_away)
    # Only a roll in play is drawn again when its objects change, so only it may quote their counts.
    quotes = result.in_play and result.options
    held = {item.ref: item for item in table.items[card.pj.pk]} if quotes else {}
    worn = held.get(roll.nae_object.ref) if roll.nae_object else None
    return {
        "move": result.move,
        "result": result,
        "headline": roll_words.headline(result),
        "terms": roll_words.terms(roll),
        "named": roll_words.named(result),
        "stated": roll_words.effect_hints(card, stated),
        "options": [
            (
                option,
                chosen := option in result.chosen,
                ", ".join(roll_words.effect_hints(card, option.effects, held=None if chosen else held)),
            )
            for option in (result.options_at(worn.fiabilite) if worn else result.options)
        ],
        "nae_tests": roll_words.nae_tests(result),
        "spare_destin": result.spare_destin if card.corrected and not result.open else 0,
        "needed_destin": roll.destin - result.spare_destin,
        "offers": result.offers(card.pj.destin),
        "may_spend": result.open and bool(card.pj.destin or roll.destin),
        "amounts": [(n, roll.total - roll.destin + n) for n in range(card.pj.destin + roll.destin + 1)],
        "playing": result.open or result.pending or choosing,
        "choosing": choosing,
        "nae_die": (6,),
        "subject_label": result.move.subject.get(get_language()) or _("À propos de (un nom, une promesse…)"),
        "penalised": any(modifier.source is Source.MC for modifier in roll.modifiers),
    }


def _targets(table: Table, hits: list[Card]) -> dict[str, Any]:
    struck = {hit.facts["adversary"] for hit in hits}
    standing = [each for each in table.adversaries if not each.down and each.ref not in struck]
    standing.sort(key=lambda each: not each.revealed)
    return {"hits": hits, "targets": standing, "first_targets": standing[:OFFERED_ADVERSARIES]}


def _gains(card: Card) -> list[tuple[str, list[str]]]:
    """What a Fin de session gave, PJ by PJ."""
    gains: dict[tuple[int, str], list[str]] = defaultdict(list)
    for counter, applied in card.moved.items():
        if counter.model is PJ and applied.delta:
            gains[counter.ref, applied.name].append(change_line(counter, applied, PJ(ref=counter.ref)))
    return [(name, lines) for (_ref, name), lines in sorted(gains.items())]
