"""Making a PJ or picking one that the MC prepared, then its colour and the order of its Moves."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.utils.translation import gettext as _

from sheets.actions.gear import NewItem
from sheets.actions.journal import action
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import PJ, Item
from sheets.models.colours import free_colour
from sheets.models.facts import Event
from sheets.models.serial import load


@action
def create_pj(
    write: Write, *, name: str, attributes: Mapping[str, int], role: str = "", peuple: str = ""
) -> None:
    """A player's PJ is theirs. The MC's is ready-made: it waits in reserve for a player to pick it."""
    house = write.campaign.house
    pj = PJ(
        name=name, role=role, peuple=peuple, **{code.lower(): value for code, value in attributes.items()}
    )
    pj.seat = None if write.seat.is_mc else write.seat
    pj.pv = pj.pv_max = house.pv_at_creation
    pj.destin_max = house.destin_at_creation
    pj.destin = house.destin_maximum(on_sheet=pj.destin_max, des=pj.des)
    pj.acted_at = write.now
    give_colour(write, pj)
    outfits = [each for each in write.table.archetypes_of(pj) if each.gear]
    pj.outfitted = [each.ref for each in outfits]
    write.add(pj)
    for archetype in outfits:
        for item in load(list[NewItem], archetype.gear):
            write.add(Item(pj=pj, **asdict(item)))
    announce(write, pj)


@action
def pick_pj(write: Write, *, pj: int) -> None:
    picked = write.get(PJ, pj)
    if not picked.in_reserve or not picked.present or picked.dead:
        raise Refusal(_("Quelqu’un vient de choisir ce PJ."))
    write.set(picked, seat=write.seat, acted_at=write.now)
    announce(write, picked)


@action
def set_colour(write: Write, *, pj: int, colour: str) -> None:
    write.set(write.pj(pj), colour=colour)


@action
def arrange_moves(write: Write, *, pj: int, moves: Sequence[str]) -> None:
    """With no `moves`, they go back to the library's order. One that has since gone is left out."""
    who = write.pj(pj)
    offered = {move.id for move in write.table.moves(who)}
    write.set(who, move_order=[move for move in dict.fromkeys(moves) if move in offered])


def give_colour(write: Write, pj: PJ) -> None:
    """To a PJ that is about to be added. It keeps its own, if nobody else wears it."""
    pj.colour = free_colour((each.colour for each in write.table.all(PJ) if each.present), pj.colour)


def announce(write: Write, pj: PJ) -> None:
    start = {**pj.attributes, "PV": pj.pv, "Destin": pj.destin}
    write.new_card(Event("pj", pj.name, start), pj=pj, **write.audience(secret=pj.in_reserve))
