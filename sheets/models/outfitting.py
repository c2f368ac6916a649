"""The starting gear that still waits for a PJ."""

from typing import Any

from rules.text import fold
from sheets.models.library import Archetype
from sheets.models.pj import PJ
from sheets.models.table import Table


def gear_on_offer(table: Table, pj: PJ) -> list[tuple[Archetype, list[dict[str, Any]]]]:
    """For its rôle and its peuple, what it has neither taken nor turned down, and does not already carry."""
    waiting = [each for each in table.archetypes_of(pj) if each.gear and each.ref not in pj.outfitted]
    carried = {fold(item.name) for item in table.items(pj)} if waiting else set()
    offers = [(each, [item for item in each.gear if fold(item["name"]) not in carried]) for each in waiting]
    return [(each, gear) for each, gear in offers if gear]
