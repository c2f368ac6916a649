"""What the MC decided stays with its line or its Move while the pasted text is edited around it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from rules.reader import Draft
from sheets.models.tokens import digest


def short_digest(*said: object) -> str:
    return digest(repr(said))[:8]


class LineAnchors:
    """Names a line by its number, its words and those of the next one. Any one of the three may change."""

    def __init__(self, text: str) -> None:
        self._digests: dict[int, tuple[str, str]] = {}
        self._rows: dict[tuple[str, str], list[int]] = defaultdict(list)
        following = ""
        for row, line in reversed(list(enumerate(text.split("\n")))):
            if line.strip():
                own = short_digest(line.strip())
                self._digests[row] = own, following
                self._rows[own, following].append(row)
                following = own

    def name(self, row: int) -> str:
        return "-".join([str(row), *self._digests.get(row, ())])

    def row(self, name: str) -> int | None:
        number, _, words = name.partition("-")
        own, _, following = words.partition("-")
        if not number.isdecimal() or len(number) > 6:
            return None
        was = int(number)
        if rows := self._rows.get((own, following)):
            return min(rows, key=lambda row: abs(row - was))
        now = self._digests.get(was)
        return was if now and (now[0] == own or now[1] == following) else None


@dataclass(frozen=True)
class Origin:
    """How a Move was read when something was decided about it. Its id comes from its title."""

    id: str
    title: str
    body: str

    @classmethod
    def of(cls, draft: Draft) -> "Origin":
        move = draft.move
        results = [outcome.text for outcome in move.outcomes.values()]
        return cls(move.id, short_digest(move.name), short_digest(move.trigger, results, move.advice))

    def __str__(self) -> str:
        return ":".join(astuple(self))


def posted_origins(values: Iterable[str]) -> list[Origin]:
    return [Origin(*parts) for value in values if len(parts := value.split(":")) == 3]


def follow(origins: Sequence[Origin], drafts: Sequence[Draft]) -> dict[Origin, Draft]:
    """The Move that each origin has become: the one that is unchanged, has its body, or has its title."""
    free = {Origin.of(draft): draft for draft in drafts}
    found: dict[Origin, Draft] = {}
    for shared in (("id", "body"), ("title", "body"), ("body",), ("id",)):
        alike = {tuple(getattr(now, name) for name in shared): now for now in free}
        for origin in origins:
            if origin not in found and (now := alike.pop(tuple(getattr(origin, n) for n in shared), None)):
                found[origin] = free.pop(now)
    return found
