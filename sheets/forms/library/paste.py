"""A pasted text and what the MC has decided about it. It all travels in the form until it is saved."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.errors import RulesError
from rules.move_data import dump_move, load_move
from rules.moves import Move
from rules.reader import (
    MAX_BYTES,
    Draft,
    Reading,
    absorb,
    accept,
    map_attributes,
    read,
    reword,
    suggest_attribute,
)
from rules.text import fold
from sheets.actions.library import plays_like
from sheets.forms.fields import refuse_piled_marks
from sheets.forms.library.paste_anchors import LineAnchors, Origin, follow, posted_origins
from sheets.forms.library.paste_review import Review, offer_box
from sheets.models import CampaignMove
from sheets.models.library import basic_move

# A ticked box posts one of these, a colon, then a Move's id or, for the last two, a line's anchor.
ADD, REWORD, MERGE, SKIP, ORIGINAL = "add", "reword", "merge", "skip", "original"
CUT, JOIN = "cut", "join"
NO_ATTRIBUTE = "none"
MAX_MAPPED = 100


@dataclass(frozen=True)
class Boundary:
    """A line where the MC may say that a Move starts, or that none does."""

    kind: str
    box: str
    ticked: bool
    words: str


@dataclass
class PastedMove:
    """One Move of the preview."""

    draft: Draft
    move: Move  # As it would be saved.
    choice: str
    boxes: dict[str, bool]  # The other choices, and whether each is ticked.
    known: str  # How the library has it already: "hidden", "reworded", by "name" or by "text".
    corrected: bool
    review: Review
    boundaries: list[Boundary] = field(default_factory=list)
    cuts: list[Boundary] = field(default_factory=list)

    @property
    def missing_bands(self) -> tuple[str, ...]:
        return self.draft.missing_bands if self.choice == ADD and not self.corrected else ()

    @property
    def marks(self) -> int:
        return self.review.marks + len(self.missing_bands)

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
        self.text = data.get("pasted", "").replace("\r\n", "\n").replace("\r", "\n")
        self.library = library
        self.error = ""
        self.reading = Reading((), ())
        self.ticked = set(data.getlist("ticked"))
        self.corrections = {move.id: move for move in map(_loaded, data.getlist("corrected")) if move}
        self.rows: dict[str, set[int]] = {CUT: set(), JOIN: set()}
        try:
            if self.text.strip():
                # The reader refuses a longer text at once, with its own message.
                if len(self.text) <= MAX_BYTES:
                    refuse_piled_marks(self.text)
                    self._follow_lines()
                reading = read(self.text, cuts=self.rows[CUT], joins=self.rows[JOIN])
                self.error = _excess(reading)
                self.reading = self.reading if self.error else reading
        except RulesError as error:
            self.error = error.text.get(get_language() or "fr")
        self.mapping = {
            code: self._mapped(data.get(f"attribute-{code}"), code)
            for code in self.reading.unknown_attributes
        }
        self._lost = self._follow_moves(posted_origins(data.getlist("origin")))

    @cached_property
    def anchors(self) -> LineAnchors:
        return LineAnchors(self.text)

    def _follow_lines(self) -> None:
        for kind, rows in self.rows.items():
            posted = {box for box in self.ticked if box.startswith(f"{kind}:")}
            found = {
                box: row for box in posted if (row := self.anchors.row(box.partition(":")[2])) is not None
            }
            rows.update(found.values())
            self.ticked = self.ticked - found.keys() | {self._boundary(kind, row).box for row in rows}

    def _follow_moves(self, origins: list[Origin]) -> list[Origin]:
        """Moves the ticks and corrections to each Move's new id. Gives the origins that match no Move now."""
        found = follow(origins, self.reading.drafts if origins else ())
        ids = {origin.id: draft.move.id for origin, draft in found.items()}
        taken, moved = set(ids.values()), {}
        for origin, draft in found.items():
            if correction := self.corrections.pop(origin.id, None):
                name = correction.name if origin.title == Origin.of(draft).title else draft.move.name
                moved[draft.move.id] = replace(correction, id=draft.move.id, name=name)
        self.corrections = {key: move for key, move in self.corrections.items() if key not in taken} | moved
        boxes = (box.split(":") for box in self.ticked if ":" in box)
        self.ticked = {":".join([kind, ids.get(about, about), *rest]) for kind, about, *rest in boxes}
        return [origin for origin in origins if origin not in found and origin.id not in taken]

    @staticmethod
    def _mapped(posted: str | None, code: str) -> str:
        if posted is None:
            return suggest_attribute(code) or ""
        return posted if posted in (*ATTRIBUTES, NO_ATTRIBUTE) else ""

    @property
    def corrected(self) -> list[str]:
        return [json.dumps(dump_move(move), ensure_ascii=False) for move in self.corrections.values()]

    @property
    def origins(self) -> list[str]:
        decided = {*self.corrections, *(box.split(":")[1] for box in self.ticked)}
        present = [Origin.of(draft) for draft in self.reading.drafts if draft.move.id in decided]
        return [str(origin) for origin in (*present, *self._lost)]

    def _decisions(self, boxes: set[str]) -> list[tuple[str, str]]:
        return [
            *(("ticked", box) for box in sorted(boxes)),
            *(("corrected", source) for source in self.corrected),
            *(("origin", origin) for origin in self.origins),
        ]

    def carried(self) -> list[tuple[str, str]]:
        """Everything as hidden fields, for while one Move is in the editor."""
        return [
            ("pasted", self.text),
            *self._decisions(self.ticked),
            *((f"attribute-{code}", to) for code, to in self.mapping.items()),
        ]

    def unshown(self) -> list[tuple[str, str]]:
        """The decisions that have no box in the preview, such as those on a Move that is being retyped."""
        shown: set[str] = set()
        for entry in self.entries:
            shown.update(f"{box}:{entry.id}" for box in entry.boxes)
            shown.update(each.box for each in entry.boundaries)
            shown.update(offer.box for offer in entry.review.offers)
        return self._decisions(self.ticked - shown)

    def editable(self, move_id: str) -> PastedMove | None:
        """Without the advice that the next Moves give it, which would otherwise be added a second time."""
        draft = next((each for each in self.reading.drafts if each.move.id == move_id), None)
        return self._entry(draft, None) if draft else None

    def correct(self, move_id: str, move: Move) -> None:
        self.corrections[move_id] = replace(move, id=move_id)
        self.ticked.discard(f"{ORIGINAL}:{move_id}")

    def _with_known_attributes(self, move: Move, instead: str = "") -> Move:
        known = {code: self.mapping.get(code, "") for code in move.attributes}
        return map_attributes(
            move, {code: instead or to if to in ATTRIBUTES else instead for code, to in known.items()}
        )

    @cached_property
    def entries(self) -> list[PastedMove]:
        entries: list[PastedMove] = []
        kept: PastedMove | None = None
        for draft in self.reading.drafts:
            entry = self._entry(draft, kept)
            if kept and entry.choice == MERGE:
                kept.move = absorb(kept.move, entry.move)
            elif not entry.corrected:
                self._offer_boundaries(entry, entries[-1] if entries else None)
            if kept and entry.choice != MERGE and (entry.corrected or kept.corrected):
                # A correction no longer follows the text, so `JOIN` would lose words.
                entry.boxes[MERGE] = False
            kept = entry if entry.choice in (ADD, REWORD) else kept
            entries.append(entry)
        return entries

    def _entry(self, draft: Draft, kept: PastedMove | None) -> PastedMove:
        def is_ticked(box: str) -> bool:
            return f"{box}:{draft.move.id}" in self.ticked

        correction = None if is_ticked(ORIGINAL) else self.corrections.get(draft.move.id)
        if correction:
            draft = Draft(correction, lines=draft.lines)
        basic = draft.basic
        if basic and correction and not plays_like(replace(correction, id=basic.id), basic):
            basic = None
        known = self._known(draft, basic)
        usual = SKIP if known else REWORD if basic else ADD
        offered = [SKIP, *[MERGE] * bool(kept and is_ticked(MERGE)), ADD, *[REWORD] * bool(basic)]
        boxes = {box: is_ticked(box) for box in offered if box != usual}
        choice = next((box for box, ticked in boxes.items() if ticked), usual)
        if draft.move.id in self.corrections:
            boxes[ORIGINAL] = not correction
        if basic and choice == REWORD:
            move = replace(draft.move, id=basic.id) if correction else self._reworded(basic, draft.move)
        else:
            taken = (offer for offer in draft.offers if offer_box(draft, offer) in self.ticked)
            move = self._with_known_attributes(reduce(accept, taken, draft.move))
        review = Review(_to_check(draft, choice), move, self.ticked)
        return PastedMove(draft, move, choice, boxes, known, bool(correction), review)

    def _reworded(self, basic: Move, pasted: Move) -> Move:
        only = basic.attributes[0] if len(basic.attributes) == 1 else ""
        return reword(basic, self._with_known_attributes(pasted, only))

    def _known(self, draft: Draft, basic: Move | None) -> str:
        if basic:
            row = self._library_by_id.get(basic.id)
            return "" if not row else "hidden" if row.hidden else "reworded" if row.reworded else ""
        if fold(draft.move.name) in self._library_names:
            return "name"
        is_known = (
            draft.move.outcomes and _words(self._with_known_attributes(draft.move)) in self._library_words
        )
        return "text" if is_known else ""

    @cached_property
    def _library_by_id(self) -> dict[str, CampaignMove]:
        return {row.move_id: row for row in self.library}

    @cached_property
    def _library_names(self) -> set[str]:
        return {fold(row.move.name) for row in self.library if not basic_move(row.move_id)}

    @cached_property
    def _library_words(self) -> set[frozenset[str]]:
        return {_words(row.move) for row in self.library}

    def _boundary(self, kind: str, row: int, words: str = "") -> Boundary:
        return Boundary(kind, f"{kind}:{self.anchors.name(row)}", row in self.rows[kind], words)

    def _offer_boundaries(self, entry: PastedMove, previous: PastedMove | None) -> None:
        start = entry.draft.lines.start
        if previous and not previous.corrected:
            entry.boundaries.append(self._boundary(CUT if start in self.rows[CUT] else JOIN, start))
        for row, words in entry.draft.paragraphs:
            if row in self.rows[JOIN]:
                entry.boundaries.append(self._boundary(JOIN, row, words))
            elif entry.choice in (ADD, REWORD):
                entry.cuts.append(self._boundary(CUT, row, words))

    @property
    def marks(self) -> int:
        return sum(entry.marks for entry in self.entries) + len(self.unmapped)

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


def _to_check(draft: Draft, choice: str) -> Draft:
    """A rewording keeps the basic Move's mechanics, so only its boundaries are in doubt."""
    if choice == ADD:
        return draft
    doubts = tuple(each for each in draft.doubts if choice == REWORD and each.place.part == "name")
    return Draft(draft.move, doubts=doubts)


def _words(move: Move) -> frozenset[str]:
    return frozenset(str(text) for text in (move.trigger, *(each.text for each in move.outcomes.values())))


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
