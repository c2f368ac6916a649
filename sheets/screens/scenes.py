"""A scene as the MC runs or prepares it, the list of scenes, the bestiary, and what players see."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.scenes import portents_of
from sheets.models import Adversary, Clock, Page, Row, Scene, SceneLoot, ScenePage, stage
from sheets.models.mentions import outline
from sheets.models.scenes import InScene
from sheets.models.topics import Topic
from sheets.screens.parts import Context, Part, Piece, Rows, Viewer

S = TypeVar("S", bound=InScene)


def _scene(viewer: Viewer) -> Scene | None:
    return viewer.prepared or stage.current_scene(viewer.table)


def _rows_of(model: type[S]) -> Callable[[Viewer], list[S]]:
    def rows(viewer: Viewer) -> list[S]:
        table, scene = viewer.table, viewer.prepared
        return stage.in_scene(table, model, scene) if scene else stage.on_stage(table, model)

    return rows


def _foes(viewer: Viewer) -> list[Adversary]:
    def is_over(foe: Adversary) -> bool:
        return all(each.down for each in stage.group_of(viewer.table, foe))

    return sorted(stage.foe_rows(viewer.table, _scene(viewer)), key=is_over)


def _foe(viewer: Viewer, foe: Adversary) -> Context:
    table = viewer.table
    members = stage.group_of(table, foe)
    label = stage.label_of(table, foe)
    if foe.group:
        label = stage.title_of(table, foe)
        if any(each.present and each.group not in (0, foe.group) for each in stage.alike(table, foe)):
            label += f" ({members[0].rank}–{members[-1].rank})"
    return {
        "label": label,
        "members": [(each, stage.label_of(table, each)) for each in members],
        "on_stage": stage.is_on_stage(table, foe),
    }


def _editing_foe(viewer: Viewer, foe: Adversary) -> Context:
    kept = not foe.bestiary and stage.is_kept(viewer.table, foe)
    return {**_foe(viewer, foe), "kept": kept, "scenes": viewer.table.present(Scene)}


def _known_foe(viewer: Viewer, foe: Adversary) -> Context:
    """A number that only tells it from hidden foes would give them away."""
    known = [each for each in stage.alike(viewer.table, foe) if each.present and each.revealed]
    twins = sum(str(each) == str(foe) for each in known)
    return {"label": stage.label_of(viewer.table, foe) if twins > 1 else str(foe)}


def _clock(viewer: Viewer, clock: Clock) -> Context:
    if not viewer.running:
        return {}
    coming = enumerate(portents_of(clock.portents, clock.size)[clock.filled :], clock.filled + 1)
    segment, portent = next(((segment, text) for segment, text in coming if text), (0, ""))
    return {"segment": segment, "portent": portent, "on_stage": stage.is_on_stage(viewer.table, clock)}


def _editing_clock(viewer: Viewer, clock: Clock) -> Context:
    return {**_clock(viewer, clock), "scenes": viewer.table.present(Scene)}


def _links(viewer: Viewer) -> list[ScenePage]:
    return [link for link in _rows_of(ScenePage)(viewer) if stage.page_of(viewer.table, link).present]


def _link(viewer: Viewer, link: ScenePage) -> Context:
    page = stage.page_of(viewer.table, link)
    reminder = outline(page.secret) or outline(page.text)
    return {"page": page, "reminder": reminder, "on_stage": stage.is_on_stage(viewer.table, link)}


def _with_place(scene: Scene | None, place: Page | None) -> Context:
    return {"scene": scene, "place": place, "picture": place and place.picture_ref()}


def _heading(viewer: Viewer, scene: Scene | None) -> Context:
    return _with_place(scene, stage.place_of(viewer.table, scene))


def _stage(viewer: Viewer) -> Context:
    return {**_heading(viewer, _scene(viewer)), "scenes": viewer.table.present(Scene)}


def _next(viewer: Viewer) -> Context:
    return {"scene": next((scene for scene in viewer.table.present(Scene) if not scene.played), None)}


def _known_stage(viewer: Viewer) -> Context:
    table = viewer.table
    scene = stage.current_scene(table)
    place = stage.place_of(table, scene)
    pages = [page for page in stage.pages_of(table, scene) if page.revealed and page is not place]
    return {**_with_place(scene, place if place and place.revealed else None), "pages": pages}


def _foe_list(id_: str, rows: Callable[[Viewer], Sequence[Row]]) -> Rows:
    edit = Piece(
        "adversary-{}-edit",
        "mc/adversary_edit.html",
        [Topic.SCENES, Topic.BESTIARY],
        context=_editing_foe,
        lazy=True,
        follows=stage.alike,
    )
    row = Piece("adversary-{}", "mc/adversary.html", [Topic.STAGE], context=_foe, follows=stage.alike)
    return Rows(id_, rows, row, [Topic.ADVERSARIES, Topic.STAGE], pieces={"edit": edit})


def _clocks(**pieces: Piece) -> Rows:
    row = Piece("clock-{}", "table/clock.html", [Topic.STAGE], context=_clock)
    return Rows("clocks", _rows_of(Clock), row, [Topic.CLOCKS, Topic.STAGE], (), pieces, shared=True)


_CONTENTS = (
    _foe_list("adversaries", _foes),
    Rows(
        "scene-pages",
        _links,
        Piece(
            "scene-page-{}",
            "scenes/page.html",
            [Topic.STAGE],
            context=_link,
            follows=lambda table, link: [stage.page_of(table, link)],
        ),
        [Topic.SCENE_PAGES, Topic.STAGE, Topic.CARNET],
    ),
    _clocks(
        edit=Piece("clock-{}-edit", "mc/clock_edit.html", [Topic.SCENES], context=_editing_clock, lazy=True)
    ),
    Rows(
        "scene-loot",
        _rows_of(SceneLoot),
        Piece(
            "loot-{}",
            "scenes/loot.html",
            [Topic.STAGE],
            context=lambda viewer, loot: {"on_stage": stage.is_on_stage(viewer.table, loot)},
        ),
        [Topic.SCENE_LOOT, Topic.STAGE],
        pieces={"edit": Piece("loot-{}-edit", "scenes/loot_edit.html", lazy=True)},
    ),
)

MC_PARTS = (
    Part("stage", "scenes/stage.html", [Topic.SCENES, Topic.CARNET], context=_stage),
    Part("next-scene", "scenes/next.html", [Topic.SCENES], context=_next),
    *_CONTENTS,
)

PLAYER_PARTS = (
    Part(
        "stage",
        "scenes/known_stage.html",
        [Topic.SCENES, Topic.SCENE_PAGES, Topic.KNOWN_PAGES],
        context=_known_stage,
        shared=True,
    ),
    _clocks(),
    Rows(
        "revealed",
        _rows_of(Adversary),
        Piece("revealed-{}", "table/revealed.html", [Topic.STAGE], context=_known_foe, follows=stage.alike),
        [Topic.ADVERSARIES, Topic.STAGE],
        shared=True,
    ),
)

PREPARING_PARTS = (
    Rows(
        "prepared",
        lambda viewer: [viewer.prepared] if viewer.prepared else [],
        Piece("prepared-{}", "scenes/prepared.html", [Topic.CARNET], context=_heading),
        [Topic.SCENES],
    ),
    *_CONTENTS,
)

LIST_PARTS = (
    Rows(
        "scenes",
        lambda viewer: sorted(viewer.table.present(Scene), key=lambda each: (not each.current, each.played)),
        Piece("scene-{}", "scenes/line.html"),
        [Topic.SCENES],
    ),
    _foe_list("bestiary", lambda viewer: stage.bestiary(viewer.table)),
)
