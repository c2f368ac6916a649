"""A campaign's own Moves, and its wording of the basic ones. Rolls already made keep the Move they had."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from django.utils.translation import gettext as _

from rules.book import basic_moves, plain_rolls
from rules.move_data import dump_move, load_move
from rules.moves import Move
from rules.reader import slug
from sheets.actions.journal import mc_action
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import PJ, Archetype, CampaignMove
from sheets.models.library import basic_move, move_version, owner_columns


@dataclass(frozen=True, kw_only=True)
class Scope:
    """Who has a Move: rôles, peuples and PJs, by their refs, or with none of them everyone."""

    archetype: int | None = None
    pj: int | None = None
    shared_with: tuple[int, ...] = ()
    on_request: bool = False


EVERYONE = Scope()


@mc_action
def add_moves(
    write: Write, *, moves: Sequence[Move] = (), scope: Scope = EVERYONE, rewordings: Sequence[Move] = ()
) -> None:
    """Each of `moves` gets an id of its own. `rewordings` are basic Moves in new words, for everyone."""
    owner = _owner(write, scope)
    taken = {move.id for move in (*basic_moves(), *plain_rolls())}
    taken.update(write.query(CampaignMove).values_list("move_id", flat=True))
    for move in moves:
        move = _checked(replace(move, id=_free_id(move.name, taken)))
        taken.add(move.id)
        write.add(CampaignMove(move_id=move.id, revision=write.revision(move), **owner))
    for move in rewordings:
        _reword(write, move, hidden=False)


@mc_action
def edit_move(write: Write, *, move: Move, seen: str, scope: Scope = EVERYONE) -> None:
    """`seen` is the `move_version` that the editor started from. A basic Move changes only its words."""
    row = _row(write, move.id)
    if move_version(row.move) not in (seen, move_version(move)):
        raise Refusal(
            _("Ce Move a été modifié ailleurs entre-temps. Enregistre encore pour imposer ta version."),
            field="seen",
        )
    if basic_move(move.id):
        _reword(write, move, on_request=scope.on_request)
    else:
        _save(write, row, revision=write.revision(_checked(move)), **_owner(write, scope))


@mc_action
def hide_move(write: Write, *, move: str, hidden: bool) -> None:
    _save(write, _row(write, move), hidden=hidden)


@mc_action
def restore_move(write: Write, *, move: str) -> None:
    """Give a basic Move its own words back, and show it again."""
    if not basic_move(move):
        raise Refusal(_("Seul un Move de base a un texte d’origine."))
    _save(write, _row(write, move), revision=None, hidden=False, on_request=False)


@mc_action
def delete_move(write: Write, *, move: str) -> None:
    if basic_move(move):
        raise Refusal(_("Un Move de base ne se supprime pas : masque-le."))
    for row in write.find(CampaignMove, move_id=move):
        write.delete(row)


def _row(write: Write, move_id: str) -> CampaignMove:
    """A basic Move that is as the game has it has no stored row."""
    for row in write.find(CampaignMove, move_id=move_id):
        return row
    if not basic_move(move_id):
        raise Refusal(_("Ce Move n’est plus dans la bibliothèque."))
    return CampaignMove(move_id=move_id)


def _save(write: Write, row: CampaignMove, **values: object) -> None:
    if all(getattr(row, name) == value for name, value in values.items()):
        return
    if not row.pk:
        write.add(CampaignMove(move_id=row.move_id, **values))
    elif not any(values.get(name, getattr(row, name)) for name in ("revision", "hidden", "on_request")):
        write.delete(row)
    else:
        write.set(row, **values)


def _reword(write: Write, move: Move, **values: object) -> None:
    basic, move = basic_move(move.id), _checked(move)
    if basic is None or not plays_like(move, basic):
        raise Refusal(_("Un Move de base garde ses mécaniques. Pour les changer, fais-en une copie."))
    _save(write, _row(write, move.id), revision=None if move == basic else write.revision(move), **values)


def plays_like(move: Move, basic: Move) -> bool:
    return _mechanics(dump_move(move)) == _mechanics(dump_move(basic))


def _mechanics(data: object) -> object:
    """A Move's data without its words. A 12+ that plays like the 10+ is only words too."""
    if isinstance(data, list):
        return [_mechanics(each) for each in data]
    if not isinstance(data, dict):
        return data
    kept = {name: _mechanics(each) for name, each in data.items() if name not in ("fr", "en")}
    if kept.get("12+") == kept.get("10+", {}):
        del kept["12+"]
    return {name: each for name, each in kept.items() if each != {}}


def _checked(move: Move) -> Move:
    return load_move(dump_move(move))


def _owner(write: Write, scope: Scope) -> dict[str, object]:
    if scope.pj:
        write.get(PJ, scope.pj)
    refs = dict.fromkeys(filter(None, [scope.archetype, scope.pj, *scope.shared_with]))
    owners: list[Archetype | PJ] = [*write.find(Archetype, ref__in=refs), *write.find(PJ, ref__in=refs)]
    if len(owners) < len(refs):
        raise Refusal(_("Ce rôle ou ce peuple n’est plus dans la bibliothèque."), field="scope")
    return {**owner_columns(owners), "on_request": scope.on_request}


def _free_id(name: str, taken: Collection[str]) -> str:
    stem = slug(name)
    return stem if stem not in taken else next(new for n in count(2) if (new := f"{stem}-{n}") not in taken)
