"""Rôles, peuples and the Marqueur glossary."""

from collections.abc import Sequence
from typing import TypeVar

from django.utils.translation import gettext as _

from rules.text import fold
from sheets.actions.gear import NewItem
from sheets.actions.journal import mc_action
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import PJ, Archetype, CampaignMove, Marqueur
from sheets.models.library import MAX_GEAR, campaign_moves, owner_columns
from sheets.models.serial import dump

Named = TypeVar("Named", Archetype, Marqueur)


@mc_action
def add_archetype(write: Write, *, kind: str, name: str) -> None:
    _refuse_twin(write.find(Archetype, kind=kind), name)
    write.add(Archetype(kind=kind, name=name))


@mc_action
def edit_archetype(
    write: Write,
    *,
    archetype: int,
    name: str,
    description: str,
    drawbacks: str,
    gear: Sequence[NewItem],
    seen: str,
) -> None:
    """A new name goes to the PJs who had the old one, so that they keep its Moves."""
    row = _existing(write, Archetype, archetype)
    _refuse_twin([other for other in write.find(Archetype, kind=row.kind) if other != row], name)
    if len(gear) > MAX_GEAR:
        raise Refusal(_("%(most)d objets de départ au plus.") % {"most": MAX_GEAR})
    for pj in write.find(PJ) if fold(name) != fold(row.name) else ():
        if row.applies_to(pj):
            write.set(pj, **{row.kind: name})
    items = [dump(each) for each in gear]
    _save(write, row, seen, name=name, description=description, drawbacks=drawbacks, gear=items)


@mc_action
def delete_archetype(write: Write, *, archetype: int) -> None:
    """The Moves that it alone had stay in the library, hidden. PJs keep its name, and its gear."""
    for move in campaign_moves(write.campaign):
        owners = move.owners(write.table.all(PJ))
        if len(left := [each for each in owners if each.ref != archetype]) < len(owners):
            # At once, or deleting the rôle would take the Move with it.
            stored = write.query(CampaignMove).filter(pk=move.pk)
            stored.update(**owner_columns(left), hidden=move.hidden or not left)
    for row in write.find(Archetype, ref=archetype):
        write.delete(row)


@mc_action
def add_marqueur(write: Write, /, *, name: str, text: str, **acts: int) -> None:
    """`acts` are the fields of `rules.marqueurs.Acting`."""
    _refuse_twin(write.find(Marqueur), name)
    write.add(Marqueur(name=name, text=text, **acts))


@mc_action
def edit_marqueur(write: Write, /, *, marqueur: int, name: str, text: str, seen: str, **acts: int) -> None:
    row = _existing(write, Marqueur, marqueur)
    _refuse_twin([other for other in write.find(Marqueur) if other != row], name)
    _save(write, row, seen, name=name, text=text, **acts)


@mc_action
def set_usual_marqueurs(write: Write, *, on: bool) -> None:
    write.set(write.campaign, usual_marqueurs=on)


@mc_action
def delete_marqueur(write: Write, *, marqueur: int) -> None:
    for row in write.find(Marqueur, ref=marqueur):
        write.delete(row)


def _existing(write: Write, model: type[Named], ref: int) -> Named:
    for row in write.find(model, ref=ref):
        return row
    raise Refusal(_("Cette entrée n’est plus dans la bibliothèque."))


def _refuse_twin(others: Sequence[Archetype | Marqueur], name: str) -> None:
    for other in others:
        if fold(other.name) == fold(name):
            raise Refusal(
                _("« %(name)s » est déjà dans la bibliothèque.") % {"name": other.name}, field="name"
            )


def _save(write: Write, row: Archetype | Marqueur, seen: str, **values: object) -> None:
    """Refuses to bury what someone saved since the editor opened."""
    started_from = row.fingerprint
    write.set(row, **values)
    if started_from not in (seen, row.fingerprint):
        raise Refusal(
            _("Ce texte a été modifié ailleurs entre-temps. Enregistre encore pour imposer ta version."),
            field="seen",
        )
