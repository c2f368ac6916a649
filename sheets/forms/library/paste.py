"""A pasted text and what the MC has decided about it. It all travels in the form until it is saved."""

import json
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.errors import RulesError
from rules.move_data import dump_move, load_move
from rules.moves import Move
from rules.reader import MAX_BYTES, Draft, Reading, absorb, map_attributes, read, reword, suggest_attribute
from rules.text import fold
from sheets.forms.fields import refuse_piled_marks
from sheets.models import CampaignMove

ADD, REWORD, MERGE, SKIP = "add", "reword", "merge", "skip"
NO_ATTRIBUTE = "none"
MAX_MAPPED = 100
# Reading costs by the line. A book's 500 kB make about 10,000.
MAX_LINES = 30_000


@dataclass
class PastedMove:
    """One Move of the preview."""

    draft: Draft
    move: Move  # As it would be saved.
    choice: str
    boxes: dict[str, bool]  # The other choices, and whether each is ticked.
    already_there: bool
    corrected: bool

    @property
    def as_read(self) -> bool:
        """Whether its advice is what the reader could not place."""
        return bool(self.draft.kept_as_advice) and not self.corrected

    @property
    def id(self) -> str:
        return self.draft.move.id


class Paste:
    """Each box under a Move starts unticked, so that a long paste posts few fields."""

    def __init__(self, data: QueryDict, library: list[CampaignMove]) -> None:
        self.text = data.get("pasted", "").replace("\r\n", "\n")
        self.library = library
        self.error = ""
        self.reading = Reading((), ())
        self.ticked = set(data.getlist("ticked"))
        self.corrections = {move.id: move for move in map(_loaded, data.getlist("corrected")) if move}
        try:
            if self.text.strip():
                _refuse_costly(self.text)
                reading = read(self.text)
                self.error = _excess(reading)
                self.reading = self.reading if self.error else reading
        except RulesError as error:
            self.error = error.text.get(get_language() or "fr")
        self.mapping = {
            code: self._mapped(data.get(f"attribute-{code}"), code)
            for code in self.reading.unknown_attributes
        }

    @staticmethod
    def _mapped(posted: str | None, code: str) -> str:
        if posted is None:
            return suggest_attribute(code) or ""
        return posted if posted in (*ATTRIBUTES, NO_ATTRIBUTE) else ""

    @property
    def corrected(self) -> list[str]:
        return [json.dumps(dump_move(move), ensure_ascii=False) for move in self.corrections.values()]

    def carried(self) -> list[tuple[str, str]]:
        """Everything as hidden fields, for while one Move is in the editor."""
        return [
            ("pasted", self.text),
            *(("ticked", box) for box in sorted(self.ticked)),
            *(("corrected", source) for source in self.corrected),
            *((f"attribute-{code}", to) for code, to in self.mapping.items()),
        ]

    def editable(self, move_id: str) -> Move | None:
        for draft in self.reading.drafts:
            if draft.move.id == move_id:
                return self.corrections.get(move_id) or self._with_known_attributes(draft.move)
        return None

    def _with_known_attributes(self, move: Move, instead: str = "") -> Move:
        known = {code: self.mapping.get(code, "") for code in move.attributes}
        return map_attributes(
            move, {code: instead or to if to in ATTRIBUTES else instead for code, to in known.items()}
        )

    @cached_property
    def entries(self) -> list[PastedMove]:
        names = {fold(row.move.name) for row in self.library}
        entries: list[PastedMove] = []
        kept: PastedMove | None = None
        for draft in self.reading.drafts:
            correction = self.corrections.get(draft.move.id)
            draft = replace(draft, move=correction, titled=True) if correction else draft
            basic = draft.basic
            already_there = basic is None and fold(draft.move.name) in names
            usual = REWORD if basic else SKIP if already_there else ADD
            offered = [box for box in (SKIP, MERGE, ADD) if box != usual and (kept or box != MERGE)]
            boxes = {box: f"{box}:{draft.move.id}" in self.ticked for box in offered}
            choice = next((box for box, ticked in boxes.items() if ticked), usual)
            move = self._with_known_attributes(draft.move)
            if basic and choice == REWORD:
                only = basic.attributes[0] if len(basic.attributes) == 1 else ""
                move = reword(basic, self._with_known_attributes(draft.move, only))
            entry = PastedMove(draft, move, choice, boxes, already_there, bool(correction))
            if kept and choice == MERGE:
                kept.move = absorb(kept.move, move)
            kept = entry if choice in (ADD, REWORD) else kept
            entries.append(entry)
        return entries

    def moves(self, choice: str) -> list[Move]:
        return [entry.move for entry in self.entries if entry.choice == choice]

    @property
    def count(self) -> int:
        return sum(entry.choice in (ADD, REWORD) for entry in self.entries)

    @cached_property
    def to_map(self) -> dict[str, str]:
        """The unknown attributes of the Moves to be added, each with its replacement so far."""
        added = (entry.draft for entry in self.entries if entry.choice == ADD)
        return {code: self.mapping[code] for draft in added for code in draft.unknown_attributes}

    @property
    def unmapped(self) -> list[str]:
        return [code for code, to in self.to_map.items() if not to]


def _refuse_costly(text: str) -> None:
    # The reader refuses a longer one at once, with its own message.
    if len(text) > MAX_BYTES:
        return
    refuse_piled_marks(text)
    if sum(1 for line in text.splitlines() if line.strip()) > MAX_LINES:
        raise RulesError(
            f"Ce texte dépasse {MAX_LINES} lignes. Colle-le en plusieurs fois.",
            f"This text is over {MAX_LINES} lines. Paste it in parts.",
        )


def _excess(reading: Reading) -> str:
    most = CampaignMove.limit
    if len(reading.drafts) > most:
        message = _(
            "Ce texte contient plus de %(most)d Moves, le maximum d’une campagne. Colles-en une partie."
        )
        return message % {"most": most}
    if len(reading.unknown_attributes) > MAX_MAPPED:
        message = _("Ce texte nomme plus de %(most)d attributs inconnus. Colles-en une partie.")
        return message % {"most": MAX_MAPPED}
    return ""


def _loaded(source: str) -> Move | None:
    try:
        return load_move(json.loads(source))
    except (ValueError, RecursionError):
        return None
