"""The columns of a card that exist only to be queried. All of them follow from its facts."""

import json
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from rules.text import fold
from sheets import limits
from sheets.models.campaign import Campaign
from sheets.models.card import Card
from sheets.models.carnet import Page
from sheets.models.wording import questions_of

# Raise it when a stored card would now be indexed otherwise. The next start indexes them all again.
VERSION = 1
CARD_BYTES = 400
_SETTLED = {"damage": None, "open": False, "pending": False, "owed": False, "awaits_mc": False}
_BATCH = 500
_SHORT_TEXT = 200
_fold_short = lru_cache(maxsize=2048)(fold)


def index_card(card: Card) -> dict[str, Any]:
    facts, band = card.facts, card.result.band if card.is_roll else None
    answered = bool(card.answer) or any(each.answer for each in facts.questions(card))
    stored = json.dumps([card.stored_facts, card.applied, card.text, card.answer], ensure_ascii=False)
    return {
        **_SETTLED,
        **({} if card.undone else facts.state_of(card)),
        "move_id": card.move.id if card.revision else "",
        "band": band.value if band else "",
        "established": not card.undone and (card.pinned or answered),
        "search_fr": _words(card, "fr"),
        "search_en": _words(card, "en"),
        "size": CARD_BYTES + len(stored.encode()),
    }


def index_outdated_campaigns() -> None:
    for pk in Campaign.objects.filter(indexed__lt=VERSION).values_list("pk", flat=True):
        with transaction.atomic():
            Campaign.objects.filter(pk=pk).update(indexed=VERSION)
            cards, last = Card.objects.filter(campaign=pk).prefetch_related("revision", "pj"), 0
            while batch := list(cards.filter(ref__gt=last)[:_BATCH]):
                for card in batch:
                    Card.objects.filter(pk=card.pk).update(**index_card(card))
                last = batch[-1].ref
            for ref in list(Page.objects.filter(campaign=pk).values_list("ref", flat=True)):
                page = Page.objects.filter(campaign=pk, ref=ref)
                page.update(**page.get().derived())


def _words(card: Card, language: str) -> str:
    with translation.override(language):
        words = [*card.facts.words(card), card.answer]
        words += [_("Annulé") * card.undone, _("corrigé") * card.corrected, _("épinglé") * card.pinned]
        words += [f"{question.text} {question.answer}" for question in questions_of(card)]
        words.append(card.mc_move_name)
    folded = (_fold_short(each) if len(each) < _SHORT_TEXT else fold(each) for each in words if each)
    # Options and questions are their Move's words, of any length, and do not count in the card's size.
    return " ".join(folded)[: limits.PROSE + limits.ANSWER]
