"""What stands in a scene, and which scene is on the table."""

from collections import defaultdict
from typing import TypeVar

from sheets.models.carnet import Page
from sheets.models.prep import Adversary, Clock
from sheets.models.scenes import InScene, Scene, ScenePage
from sheets.models.table import Table, derived
from sheets.models.wording import told_apart

S = TypeVar("S", bound=InScene)


@derived
def current_scene(table: Table) -> Scene | None:
    return next((scene for scene in table.present(Scene) if scene.current), None)


def is_on_stage(table: Table, row: InScene) -> bool:
    """A clock that belongs to no scene runs through them all."""
    if isinstance(row, Adversary) and row.bestiary:
        return False
    return is_in(row, current_scene(table)) or (isinstance(row, Clock) and row.scene_id is None)


def is_in(row: InScene, scene: Scene | None) -> bool:
    return row.scene_id == (scene.pk if scene else None)


def on_stage(table: Table, model: type[S]) -> list[S]:
    return [row for row in table.present(model) if is_on_stage(table, row)]


def in_scene(table: Table, model: type[S], scene: Scene | None) -> list[S]:
    return [row for row in table.present(model) if is_in(row, scene) and not getattr(row, "bestiary", False)]


def bestiary(table: Table) -> list[Adversary]:
    return [row for row in table.present(Adversary) if row.bestiary]


def pages_of(table: Table, scene: Scene | None) -> list[Page]:
    """Its place, then its other pages. Hidden ones are among them: ask `visible_to` for a player."""
    pks = [link.page_id for link in in_scene(table, ScenePage, scene)]
    if scene and scene.place_id:
        pks.insert(0, scene.place_id)
    found = {page.pk: page for page in table.read(table.query(Page).filter(pk__in=pks))}
    return [found[pk] for pk in dict.fromkeys(pks) if found[pk].present]


def group_of(table: Table, foe: Adversary) -> list[Adversary]:
    """Those that share its row, itself included, less the removed."""
    if not foe.group:
        return [foe]
    return [each for each in alike(table, foe) if each.group == foe.group and each.present]


def alike(table: Table, foe: Adversary) -> list[Adversary]:
    """Those of its name in its scene, even removed: all that its row and its label depend on."""
    return _by_name(table).get((foe.scene_id, foe.bestiary, foe.name), [foe])


@derived
def _by_name(table: Table) -> dict[tuple[int | None, bool, str], list[Adversary]]:
    found = defaultdict(list)
    for foe in table.all(Adversary):
        found[foe.scene_id, foe.bestiary, foe.name].append(foe)
    return found


def label_of(table: Table, foe: Adversary) -> str:
    """Its name, with whatever tells it from the others of that name."""
    namesakes = [each for each in alike(table, foe) if each.present or each is foe]
    return told_apart(map(str, namesakes))[namesakes.index(foe)]
