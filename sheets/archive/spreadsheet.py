"""The journal as CSV: a row per card that the seat may see, in the reader's language."""

import codecs
import csv
import re
from typing import IO

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.book import mc_moves
from rules.damage import Harm
from rules.moves import FAILS, Dice
from rules.roll import Asked
from sheets.archive.snapshot import snapshot
from sheets.models import PJ, Audience, Boon, Card, CardKind, MoveRevision, Seat
from sheets.models.facts import Event, load
from sheets.models.wording import change_line, fill_question

Cells = dict[str, str | int | None]

# A cell's start, or a place that would start one if the file were opened with the wrong separator.
_FORMULA = re.compile(r"^(?=\s*[=+\-@＝＋－＠])|(?<=[,;\t\n])(?=[=@])")


def export_journal(seat: Seat, out: IO[bytes]) -> None:
    language = get_language() or "fr"
    headings = _headings()
    # Excel needs the mark to read UTF-8, and splits at semicolons wherever the comma is the decimal sign.
    out.write(codecs.BOM_UTF8)
    writer = csv.writer(codecs.getwriter("utf-8")(out), delimiter="," if language.startswith("en") else ";")
    writer.writerow(headings.values())
    with snapshot():
        names = dict(Seat.objects.filter(campaign=seat.campaign_id).values_list("pk", "name"))
        pjs = {pj.pk: pj for pj in PJ.objects.filter(campaign=seat.campaign_id).only("ref", "name")}
        revisions: dict[int, MoveRevision | None] = {}
        for card in Card.objects.visible_to(seat).defer("search").iterator(500):
            card.pj = pjs.get(card.pj_id or 0)
            if card.revision_id:
                card.revision = revisions[card.revision_id] = revisions.get(card.revision_id) or card.revision
            cells = _cells(card, language) | {"by": names.get(card.seat_id or 0)}
            writer.writerow(_inert(cells.get(column)) for column in headings)


def _inert(cell: str | int | None) -> str | int | None:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _headings() -> dict[str, str]:
    return {
        "session": _("Séance"),
        "time": _("Date (UTC)"),
        "pj": "PJ",
        "by": _("Par"),
        "what": _("Quoi"),
        "attribute": _("Attribut"),
        "die-1": _("Dé 1"),
        "die-2": _("Dé 2"),
        "bonus": _("Bonus"),
        "destin": "Destin",
        "total": _("Total"),
        "result": _("Résultat"),
        "damage": _("Dommages"),
        "changes": _("Effets"),
        "text": _("Détails"),
        "answer": _("Réponse du MC"),
        "notes": _("Remarques"),
    }


def _cells(card: Card, language: str) -> Cells:
    facts = card.facts
    details = [card.shown_text, facts.get("subject", "")]
    cells: Cells = {"what": _title(card)}
    if card.kind == CardKind.ROLL:
        result = card.result
        roll = result.roll
        cells |= {f"die-{place}": face for place, face in enumerate(roll.dice, 1)}
        cells |= {"attribute": roll.attribute, "damage": result.damage.total if result.damage else None}
        if result.band:
            # The band's word, since a spreadsheet reads « 7-9 » as a date.
            cells |= {"result": result.band.label.get(language), "total": roll.total, "destin": roll.destin}
            cells["bonus"] = roll.total - roll.destin - sum(roll.dice)
        elif card.move.dice is Dice.NAE:
            cells["result"] = _("Test raté") if result.key == FAILS else _("Test réussi")
        details += [named.name for named in (roll.weapon, roll.gear, roll.target) if named]
        details += [*(option.text.get(language) for option in result.chosen), roll.fate]
        details += [_question(card, asked) for asked in result.asked]
    elif card.kind == CardKind.QUESTION:
        details.append(_question(card, card.asked[0]))
    elif card.kind == CardKind.HARM:
        harm = load(Harm, facts)
        cells["damage"] = harm.amount if harm.damage and not harm.heals else None
        details.append(harm.formula)
    elif card.kind == CardKind.EVENT:
        event = load(Event, facts)
        details += [event.name, ", ".join(f"{name} {number}" for name, number in event.start.items())]
    elif card.kind == CardKind.CHANGE:
        cells["damage"] = facts.get("damage")
    answer = [*(move.name.get(language) for move in mc_moves() if move.id == card.mc_move), card.answer]
    notes = {
        _("annulée"): card.undone,
        _("corrigée"): card.corrected,
        _("vrais dés"): facts.get("real"),
        _("secrète"): card.audience != Audience.TABLE,
    }
    return cells | {
        "session": card.session,
        "time": card.created_at.strftime("%Y-%m-%d %H:%M:%S"),
        "pj": card.pj.name if card.pj else None,
        "changes": " | ".join(_changes(card)),
        "text": " | ".join(filter(None, details)),
        "answer": " | ".join(filter(None, answer)),
        "notes": ", ".join(word for word, applies in notes.items() if applies),
    }


def _changes(card: Card) -> list[str]:
    """Garde and aids that a roll grants or uses up are already in its text and its bonus."""
    moved = [(counter, applied) for counter, applied in card.moved.items() if applied.wanted]
    return [
        change_line(counter, applied, card.pj)
        for counter, applied in moved
        if counter.model is not Boon or card.kind == CardKind.CHANGE
    ]


def _question(card: Card, asked: Asked) -> str:
    text, _blanks = fill_question(card, asked)
    return f"{text} → {asked.answer}" if asked.answer else text


def _title(card: Card) -> str:
    match card.kind:
        case CardKind.ROLL:
            return card.move.name
        case CardKind.QUESTION:
            return _("Garde : %(move)s") % {"move": card.move.name}
        case CardKind.REQUEST if card.revision:
            return _("Demande : %(move)s") % {"move": card.move.name}
        case CardKind.REQUEST:
            return _("Que fais-tu ?")
        case CardKind.HARM:
            return _("Soins") if card.facts.get("heals") else _("Dommages subis")
        case CardKind.SESSION_END:
            return "Fin de session"
        case CardKind.NOTE:
            return _("Note")
    titles = {
        "xp": _("Dépense d’XP"),
        "hit": _("Dommages infligés"),
        "created": _("Campagne créée"),
        "joined": _("Arrivée à la table"),
        "pj": _("Nouveau PJ"),
        "revealed": _("Révélation"),
        "paused": _("Pause"),
        "resumed": _("Reprise"),
        "house-rules": _("Règles maison"),
        "seat": _("Changement de main"),
    }
    return titles.get(card.facts.get("what") or card.facts.get("reason"), _("Changement"))
