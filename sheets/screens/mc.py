"""The screen from which the MC runs the evening."""

from collections import defaultdict
from functools import partial

from django.db.models import QuerySet

from rules.book import plain_rolls
from rules.character import ATTRIBUTES
from sheets.models import Card, Seat, topics
from sheets.screens import shared
from sheets.screens.parts import Part
from sheets.screens.table import Table


def awaiting(table: Table) -> QuerySet[Card]:
    """« À toi » starts empty at each game session, so that ignoring it costs nothing."""
    return table.cards.filter(awaits_mc=True, session=table.campaign.session)


def parts(table: Table, seat: Seat) -> list[Part]:
    return [
        Part(table, "title", "mc/title.html", (topics.CAMPAIGN,), dict),
        Part(table, "todo", "mc/todo.html", (topics.TODO,), lambda: {"count": awaiting(table).count()}),
        Part(table, "asking", "mc/asking.html", (topics.ROSTER, topics.LIBRARY), partial(_asking, table)),
        Part(
            table, "adversaries", "mc/adversaries.html", (topics.ADVERSARIES,), partial(_adversaries, table)
        ),
        Part(
            table,
            "composer",
            "mc/composer.html",
            (topics.ROSTER,),
            lambda: {"players": [each for each in table.seats.values() if not (each.is_mc or each.removed)]},
        ),
        Part(
            table,
            "ending",
            "mc/ending.html",
            (topics.SESSION_END, topics.ROSTER),
            lambda: {**shared.session_end_context(table), "pjs": table.living},
        ),
        *shared.party(table, seat, running=True),
        shared.clocks(table, running=True),
        shared.facts(table, seat),
        shared.notes(table, seat),
        shared.safety(table),
    ]


def adversary_labels(table: Table) -> dict[int, str]:
    """What the MC's buttons call each adversary, by ref. Namesakes are numbered, the first one too."""
    namesakes = defaultdict(list)
    for adversary in table.adversaries:
        namesakes[adversary.name].append(adversary.ref)
    return {
        ref: f"{name} ({number})" if len(refs) > 1 else name
        for name, refs in namesakes.items()
        for number, ref in enumerate(refs, 1)
    }


def _adversaries(table: Table) -> dict[str, object]:
    labels, standing_first = adversary_labels(table), sorted(table.adversaries, key=lambda each: each.down)
    return {"adversaries": [(each, labels[each.ref]) for each in standing_first]}


def _asking(table: Table) -> dict[str, object]:
    moves = [move for move in (*table.moves(None), *plain_rolls()) if not move.ends_session]
    return {"pjs": table.living, "moves": moves, "attributes": ATTRIBUTES}
