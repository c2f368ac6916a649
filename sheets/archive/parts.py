"""What the imports of a PJ and of a pack have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeVar

from rules.move_data import load_move
from rules.moves import Move
from rules.text import fold
from sheets.actions.write import Write
from sheets.archive import schema
from sheets.archive.document import Document
from sheets.archive.rows import check_move_id
from sheets.models import PJ, Archetype, CampaignMove
from sheets.models.library import basic_move

T = TypeVar("T")
# A rôle's or a peuple's kind, and its folded name.
Key = tuple[str, str]


@dataclass
class Report:
    """What an import did, by name. A gesture that is sent twice does nothing more, and reports nothing."""

    pj: PJ | None = None
    added: list[str] = field(default_factory=list)
    already_there: list[str] = field(default_factory=list)

    def count(self, name: str, *, new: bool) -> bool:
        (self.added if new else self.already_there).append(name)
        return new


def each_record(
    document: Document, section: str, shape: type[schema.Shape], read: Callable[[Any], T]
) -> list[T]:
    rows = []
    for record in document.records(section):
        with record.blamed():
            rows.append(read(shape.model_validate(record.data)))
    return rows


def archetype_key(archetype: Archetype | schema.ArchetypeName) -> Key:
    return archetype.kind, fold(archetype.name)


def read_move(data: dict[str, Any]) -> Move:
    move = load_move(data)
    check_move_id("move.id", move.id)
    return move


def add_move(write: Write, move: Move, taken: set[str], **columns: object) -> str:
    """Gives its id, which is a new one if its own is taken."""
    if move.id in taken:
        stem = move.id[:56]
        move = replace(move, id=next(new for n in count(2) if (new := f"{stem}-{n}") not in taken))
    taken.add(move.id)
    write.add(CampaignMove(move_id=move.id, revision=write.revision(move), **columns))
    return move.id


def move_here(move_id: str, ids: Mapping[str, str]) -> str:
    """The Move that an item carries. An id that the file does not explain could be another Move's here."""
    return ids.get(move_id, move_id if basic_move(move_id) else "")
