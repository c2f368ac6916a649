"""The journal as CSV: a row per card that the seat may see, in the reader's language."""

import codecs
import csv
import re
from typing import IO

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.moves import Kind
from rules.text import signed
from sheets.archive.snapshot import snapshot
from sheets.models import PJ, Boon, Card, MoveRevision, Seat
from sheets.models.facts import Change, Event, GardeQuestion, Gift, Rolled, SceneChange, Wound
from sheets.models.roll_words import effect_hints, headline, terms
from sheets.models.wording import change_line, questions_of

Cells = dict[str, str | int | None]

_BOONS = (Kind.GARDE, Kind.BONUS, Kind.NEXT, Kind.AID)
_STARTING_NUMBERS = (*ATTRIBUTES, "PV", "Destin")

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
        for card in Card.objects.visible_to(seat).defer("search_fr", "search_en").iterator(500):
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
    details = [card.shown_text, card.narration, getattr(card.facts, "subject", "")]
    cells: Cells = {"what": card.facts.label(card)}
    match card.facts:
        case Rolled() as roll:
            result = card.result
            cells |= {f"die-{place}": face for place, face in enumerate(roll.dice, 1)}
            cells |= {"attribute": roll.attribute, "damage": result.damage.total if result.damage else None}
            # The band's word, since a spreadsheet reads « 7-9 » as a date.
            cells["result"] = result.band.label.get(language) if result.band else headline(result)
            if result.band:
                bonus = roll.total - roll.destin - sum(roll.dice)
                cells |= {"total": roll.total, "destin": roll.destin, "bonus": bonus}
            details += [each.name for each in (roll.weapon, roll.gear, roll.target) if each]
            named = (term for term in terms(roll) if not term.style and term.label != roll.attribute)
            details += [f"{term.label} {signed(term.value)}" for term in named]
            details += [*(option.text.get(language) for option in result.chosen), roll.fate]
        case Wound() as wound:
            cells["damage"] = wound.amount if wound.damage and not wound.heals else None
            details.append(wound.formula)
        case Event() as event:
            start = (f"{name} {event.start[name]}" for name in _STARTING_NUMBERS if name in event.start)
            details += [event.name, ", ".join(start)]
        case SceneChange(name=name):
            details.append(name)
        case Gift() as gift:
            details.append(gift.sentence(card))
        case Change(reason="hit", damage=damage):
            cells["damage"] = damage
    details += [" → ".join(filter(None, (q.text, q.answer))) for q in questions_of(card) if q.owed]
    notes = {
        _("annulée"): card.undone,
        _("corrigée"): card.corrected,
        _("vrais dés"): getattr(card.facts, "real", False),
        _("secrète"): not card.shown,
    }
    return cells | {
        "session": card.session,
        "time": card.created_at.strftime("%Y-%m-%d %H:%M:%S"),
        "pj": card.pj.name if card.pj else None,
        "changes": " | ".join(_changes(card)),
        "text": " | ".join(filter(None, details)),
        "answer": " | ".join(filter(None, [card.mc_move_name, card.answer])),
        "notes": ", ".join(word for word, applies in notes.items() if applies),
    }


def _changes(card: Card) -> list[str]:
    """The aids and bonuses that a roll uses up are in its details, by name."""
    counted = [
        change_line(counter, applied, named=not counter.is_of(card.pj))
        for counter, applied in card.moved.items()
        if applied.wanted and (counter.model is not Boon or isinstance(card.facts, Change))
    ]
    match card.facts:
        case Rolled() if not card.undone:
            return counted + effect_hints(card, (each for each in card.result.effects if each.kind in _BOONS))
        case GardeQuestion() if not card.undone:
            return [*counted, _("1 garde dépensée")]
        case Gift():
            # Its details say what changed hands. What is left in each purse is private.
            return []
    return counted
