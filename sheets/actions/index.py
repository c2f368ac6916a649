"""The columns of a card that exist only to be queried. All of them follow from its facts."""

import json
from typing import Any

from rules.book import mc_moves
from rules.text import Text, fold
from sheets.models import Card, CardKind

CARD_WEIGHT = 400


def index_card(card: Card) -> dict[str, Any]:
    standing = not card.undone
    columns: dict[str, Any] = {
        "band": "",
        "damage": None,
        "open": False,
        "pending": False,
        "awaits_mc": False,
    }
    asked = card.asked
    words: list[Text | str] = [card.shown_text, card.answer, card.pj.name if card.pj else ""]
    words += [card.facts.get(name, "") for name in ("subject", "fate", "name")]
    words += [move.name for move in mc_moves() if move.id == card.mc_move]

    if card.kind == CardKind.ROLL:
        result = card.result
        asked = result.asked
        columns["band"] = result.band.value if result.band else ""
        columns["damage"] = result.damage.total if result.damage and standing else None
        columns["open"] = standing and result.open
        columns["pending"] = standing and result.pending
        columns["awaits_mc"] = standing and result.calls_mc and not card.answered
        words += [option.text for option in result.chosen]
        words += [named.name for named in (result.roll.weapon, result.roll.gear, result.roll.target) if named]
    elif card.kind == CardKind.QUESTION:
        columns["awaits_mc"] = standing and not card.answered and not asked[0].answer
    elif card.kind == CardKind.HARM:
        columns["pending"] = standing and card.facts.get("faces") is None
    elif card.kind == CardKind.REQUEST:
        columns["pending"] = standing and card.facts.get("state", "waiting") == "waiting"
    elif card.kind == CardKind.SESSION_END:
        columns["pending"] = standing and not card.facts.get("confirmed")
    elif card.kind == CardKind.CHANGE:
        words += [applied.name for applied in card.moved.values()]

    if card.revision:
        columns["move_id"] = card.move.id
        words += [card.move.name, card.move.gloss]
        for each in card.asked:
            question = card.move.question(each.question)
            words += [question.text if question else "", *each.blanks, each.answer]
    columns["fact"] = standing and (card.pinned or bool(card.answer) or any(each.answer for each in asked))
    columns["search"] = fold(" ".join(f"{w.fr} {w.en}" if isinstance(w, Text) else w for w in words))
    stored = json.dumps([card.facts, card.applied, card.text, card.answer], ensure_ascii=False)
    columns["weight"] = CARD_WEIGHT + len(stored.encode())
    return columns
