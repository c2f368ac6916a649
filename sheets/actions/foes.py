"""Groups of foes, and the bestiary."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules.adversaries import AdversaryLine
from rules.groups import kind_of, split_count
from sheets import limits
from sheets.actions.journal import mc_action
from sheets.actions.ledger import settle
from sheets.actions.refusals import Refusal
from sheets.actions.write import Write
from sheets.models import Adversary, Audience, Scene, stage
from sheets.models.counters import Counter
from sheets.models.facts import Change

MOST_AT_ONCE = 120


def scene_at(write: Write, ref: int | None) -> Scene | None:
    """None is the current scene, and 0 is no scene."""
    if not ref:
        return stage.current_scene(write.table) if ref is None else None
    scene = write.get(Scene, ref)
    if not scene.present:
        raise Refusal(_("Cette scène a été retirée."))
    return scene


def put_foes(write: Write, lines: Sequence[AdversaryLine], scene: Scene | None) -> None:
    """A line with no numbers that names a foe of the bestiary takes that one's."""
    counted = [split_count(line) for line in lines]
    if sum(count for _line, count in counted) > MOST_AT_ONCE:
        raise Refusal(_("%(most)d adversaires au plus à la fois.") % {"most": MOST_AT_ONCE}, field="lines")
    known = {kind_of(each.name): each for each in stage.bestiary(write.table)}
    for line, count in counted:
        foe = _foe_of(line)
        if not foe.fights and (kept := known.get(kind_of(line.name))):
            marqueurs = tuple(dict.fromkeys(filter(None, (kept.marqueurs, *line.marqueurs))))
            notes = "\n".join(filter(None, (kept.notes, line.notes)))
            foe = _foe_of(AdversaryLine(kept.name, kept.pv_max, kept.armour, kept.formula, marqueurs, notes))
        _put_copies(write, foe, count, scene)


def put_in_bestiary(write: Write, line: AdversaryLine) -> None:
    write.add(_fresh(_foe_of(split_count(line)[0]), bestiary=True))


@mc_action
def copy_foe(write: Write, *, adversary: int, count: int | None = None, scene: int | None = None) -> None:
    """Unhurt copies, of a foe of the bestiary or of any other."""
    _put_copies(write, write.get(Adversary, adversary), count or 1, scene_at(write, scene))


@mc_action
def keep_foe(write: Write, *, adversary: int) -> None:
    foe = write.get(Adversary, adversary)
    if not stage.is_kept(write.table, foe):
        write.add(_fresh(foe, bestiary=True))


@mc_action
def remove_group(write: Write, *, adversary: int) -> None:
    members = [each for each in stage.group_of(write.table, write.get(Adversary, adversary)) if each.present]
    if members:
        card = write.new_card(Change(), audience=Audience.MC)
        settle(write, card, {Counter.of(each, "present"): -1 for each in members})


def set_for_group(write: Write, foe: Adversary, **values: object) -> None:
    """Removed members change too, since an undo may bring them back."""
    namesakes = stage.alike(write.table, foe)
    for each in namesakes:
        if each is foe or (foe.group and each.group == foe.group):
            write.set(each, **values)
        elif each.present and not values.keys().isdisjoint({"name", "scene"}):
            # It may no longer need to be told apart.
            write.mark(each)


def _put_copies(write: Write, foe: Adversary, count: int, scene: Scene | None) -> None:
    # Those of a prepared scene come on in plain sight, unless the MC hides them.
    enters = scene is not None and not scene.current and foe.fights
    if count == 1:
        write.add(_fresh(foe, scene=scene, enters=enters))
        return
    others = stage.in_scene(write.table, Adversary, scene)
    last = max((each.rank for each in others if each.name == foe.name), default=0)
    group = write.campaign.last_ref + 1
    for rank in range(last + 1, last + 1 + count):
        write.add(_fresh(foe, scene=scene, enters=enters, group=group, rank=rank))


def _fresh(foe: Adversary, **columns: object) -> Adversary:
    return Adversary(**foe.profile, pv=foe.pv_max, **columns)


def _foe_of(line: AdversaryLine) -> Adversary:
    marqueurs = ", ".join(line.marqueurs)
    if len(marqueurs) > limits.LINE or len(line.notes) > limits.ANSWER:
        raise Refusal(_("%(name)s : ses Marqueurs ou ses notes sont trop longs.") % {"name": line.name})
    numbers = {"pv": line.pv, "pv_max": line.pv, "armour": line.armour, "formula": line.formula}
    return Adversary(name=line.name, marqueurs=marqueurs, notes=line.notes, **numbers)
