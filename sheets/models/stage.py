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
    scene = current_scene(table)
    lasting = in_scene(table, model, None) if scene and model is Clock else []
    return [*in_scene(table, model, scene), *lasting]


def in_scene(table: Table, model: type[S], scene: Scene | None) -> list[S]:
    rows = table.where(model, scene_id=scene.pk if scene else None)
    return [row for row in rows if vars(row)["present"] and not getattr(row, "bestiary", False)]


def bestiary(table: Table) -> list[Adversary]:
    return [row for row in table.where(Adversary, scene_id=None) if row.present and row.bestiary]


def is_kept(table: Table, foe: Adversary) -> bool:
    return any(each.profile == foe.profile for each in bestiary(table))


def foe_rows(table: Table, scene: Scene | None) -> list[Adversary]:
    """Its adversaries, with one for each group."""
    firsts: dict[int, Adversary] = {}
    for foe in in_scene(table, Adversary, scene):
        firsts.setdefault(foe.group or foe.ref, foe)
    return list(firsts.values())


def place_of(table: Table, scene: Scene | None) -> Page | None:
    pages = table.where(Page, id=scene.place_id) if scene and scene.place_id else []
    return next((page for page in pages if page.present), None)


def page_of(table: Table, link: ScenePage) -> Page:
    return _pages_in(table, link.scene_id)[link.page_id]


@derived
def _pages_in(table: Table, scene_id: int | None) -> dict[int, Page]:
    pks = [link.page_id for link in table.where(ScenePage, scene_id=scene_id)]
    return {page.pk: page for page in table.read(table.query(Page).filter(pk__in=pks))}


def pages_of(table: Table, scene: Scene | None) -> list[Page]:
    """Its place, then its other pages. Hidden ones are among them: ask `visible_to` for a player."""
    pages = [place_of(table, scene), *(page_of(table, link) for link in in_scene(table, ScenePage, scene))]
    return [page for page in dict.fromkeys(pages) if page and page.present]


def group_of(table: Table, foe: Adversary) -> list[Adversary]:
    """Those that share its row, itself included, less the removed."""
    if not foe.group:
        return [foe]
    return [each for each in alike(table, foe) if each.group == foe.group and each.present]


def alike(table: Table, foe: Adversary) -> list[Adversary]:
    """Those of its name in its scene, even removed: all that its row and its label depend on."""
    return _by_name(table, foe.scene_id).get((foe.bestiary, foe.name), [foe])


@derived
def _by_name(table: Table, scene_id: int | None) -> dict[tuple[bool, str], list[Adversary]]:
    found = defaultdict(list)
    for foe in table.where(Adversary, scene_id=scene_id):
        found[foe.bestiary, foe.name].append(foe)
    return found


def title_of(table: Table, foe: Adversary) -> str:
    """What its whole row is called, such as « Spadassin ×6 »."""
    count = len(group_of(table, foe))
    return f"{foe.name} ×{count}" if count > 1 else str(foe)


def label_of(table: Table, foe: Adversary) -> str:
    """Its name, with whatever tells it from the others of that name."""
    namesakes = [each for each in alike(table, foe) if each.present or each is foe]
    return told_apart(map(str, namesakes))[namesakes.index(foe)]
