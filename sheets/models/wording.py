"""Cards and changes in a few plain words, in the reader's language."""

from collections import Counter as Tally
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.moves import BLANK
from rules.text import signed
from sheets.models.campaign import Campaign
from sheets.models.counters import Applied, Counter
from sheets.models.etats import Etat
from sheets.models.lien import Lien
from sheets.models.pj import Boon

if TYPE_CHECKING:
    from sheets.models.card import Card


@dataclass(frozen=True)
class ShownQuestion:
    index: int
    text: str
    blanks: tuple[str, ...]
    answer: str
    # A question asked before an échec stays on the card, though no answer is owed.
    owed: bool
    removable: bool
    # Asked in one tap, so its blanks are offered beneath it until the MC answers.
    fresh: bool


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


def questions_of(card: "Card") -> list[ShownQuestion]:
    """A card's questions, with their blanks filled in."""
    if not card.asked:
        return []
    move, owed = card.move, len(card.facts.questions(card))
    # Those that came with the dice, or with the garde that paid for them.
    fixed = move.question_first if card.is_roll else 1
    shown = []
    for index, asked in enumerate(card.asked[: max(owed, move.question_first)]):
        question = move.question(asked.question)
        first, *rest = (question.text.get(get_language()) if question else _("Garde dépensée")).split(BLANK)
        blanks = (*asked.blanks, *[""] * len(rest))[: len(rest)]
        text = first + "".join((blank or "…") + after for blank, after in zip(blanks, rest, strict=True))
        removable = index >= fixed and not asked.answer
        fresh = bool(blanks) and (removable or not card.is_roll) and not (asked.answer or card.answered)
        shown.append(ShownQuestion(index, text, blanks, asked.answer, index < owed, removable, fresh))
    return shown


def change_lines(card: "Card") -> list[str]:
    """One phrase per counter that the card moved, such as « PV 7 → 4 »."""
    changes = sorted(card.moved.items(), key=lambda change: change[1].wanted > 0)
    return [change_line(counter, applied, named=not counter.is_of(card.pj)) for counter, applied in changes]


def change_line(counter: Counter, applied: Applied, *, named: bool) -> str:
    name, up = {"name": applied.name}, applied.wanted > 0
    if counter.model is Boon:
        return (_("en attente : %(name)s") if up else _("écarté : %(name)s")) % {
            "name": applied.name or _("bonus")
        }
    if counter.model is Lien:
        return (_("nouveau lien : %(name)s") if up else _("lien retiré : %(name)s")) % name
    if counter.model is Etat:
        return (_("état : %(name)s") if up else _("fin de l’état %(name)s")) % name
    if counter.field == "present":
        return (_("ajout : %(name)s") if up else _("retrait : %(name)s")) % name
    if counter.field == "dead":
        return _("meurt") if up else _("revient à la vie")
    if counter.field == "out":
        return (_("%(name)s est hors de combat") if up else _("%(name)s se relève")) % name
    show = signed if counter.field.upper() in ATTRIBUTES or counter.field == "bonus" else str
    line = f"{counter.range.label} {show(applied.before)} → {show(applied.after)}"
    if counter.model is Campaign and counter.field == "money":
        return f"{_('Pot commun')} · {line}"
    return f"{applied.name} · {line}" if named else line
