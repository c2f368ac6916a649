"""Cards and changes in a few plain words, in the reader's language."""

from collections import Counter as Tally
from collections.abc import Hashable, Iterable

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.damage import after_armour
from rules.moves import BLANK
from rules.roll import Asked
from rules.text import signed
from sheets.models.card import Card, CardKind
from sheets.models.counters import Counter
from sheets.models.facts import Applied, Change, load
from sheets.models.pj import PJ, Boon


def ranks(labels: Iterable[Hashable]) -> list[int]:
    """Each label's rank among its equals, from 1, or 0 for one that has none."""
    labels = list(labels)
    total, seen = Tally(labels), Tally[Hashable]()
    found = []
    for label in labels:
        seen[label] += 1
        found.append(seen[label] if total[label] > 1 else 0)
    return found


def numbered(label: str, rank: int) -> str:
    return f"{label} ({rank})" if rank else label


def told_apart(labels: Iterable[str]) -> list[str]:
    labels = list(labels)
    return list(map(numbered, labels, ranks(labels)))


def card_title(card: Card) -> str:
    if card.revision:
        what = card.move.name if card.kind != CardKind.QUESTION else _("question de garde")
    elif card.kind == CardKind.SESSION_END:
        what = "Fin de session"
    else:
        what = ", ".join(change_lines(card)) or card.shown_text[:40] or _("Que fais-tu ?")
    return f"{card.pj.name} · {what}" if card.pj else what


def fill_question(card: Card, asked: Asked) -> tuple[str, tuple[str, ...]]:
    """The question with its blanks filled in, and what stands in each blank."""
    question = card.move.question(asked.question)
    first, *rest = (question.text.get(get_language()) if question else _("Garde dépensée")).split(BLANK)
    blanks = (*asked.blanks, *[""] * len(rest))[: len(rest)]
    return first + "".join((blank or "…") + after for blank, after in zip(blanks, rest, strict=True)), blanks


def change_lines(card: Card) -> list[str]:
    """One phrase per counter that the card moved, such as « PV 7 → 4 »."""
    if card.kind == CardKind.CHANGE and not card.moved and (blow := load(Change, card.facts)).reason == "hit":
        taken = after_armour(blow.damage, blow.armour)
        return [_("%(name)s encaisse %(damage)d") % {"name": card.text, "damage": taken}]
    changes = sorted(card.moved.items(), key=lambda change: change[1].wanted > 0)
    return [change_line(counter, applied, card.pj) for counter, applied in changes]


def change_line(counter: Counter, applied: Applied, about: PJ | None = None) -> str:
    name, up = {"name": applied.name}, applied.wanted > 0
    if counter.model is Boon:
        return (_("en attente : %(name)s") if up else _("écarté : %(name)s")) % {
            "name": applied.name or _("bonus")
        }
    if counter.field == "present":
        return (_("ajout : %(name)s") if up else _("retrait : %(name)s")) % name
    if counter.field == "dead":
        return _("meurt") if up else _("revient à la vie")
    if counter.field == "out":
        return (_("%(name)s est hors de combat") if up else _("%(name)s se relève")) % name
    show = signed if counter.field.upper() in ATTRIBUTES or counter.field == "bonus" else str
    line = f"{counter.range.label} {show(applied.before)} → {show(applied.after)}"
    own = about is not None and counter.model is PJ and counter.ref == about.ref
    return line if own else f"{applied.name} · {line}"
