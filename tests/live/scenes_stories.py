"""Scenes, groups and the bestiary."""

from sheets.models import Adversary, Clock, Scene, SceneLoot, ScenePage
from sheets.models.tokens import version_of
from tests.live.stories import card_of, count, story, submit, tap


def write(game, row, field, value):
    row.refresh_from_db()
    text = f"{row._meta.model_name}-{row.ref}-{field}"
    return tap(game.mc(), "text", text=text, value=value, seen=version_of(getattr(row, field)))


@story
def a_scene(game):
    yield submit(game.mc(), "scenes", name=game.words())
    scene = game.rows(Scene).last()
    lines = (
        f"Sbire ×3, 4 PV\nLieu : {game.words()}\nPNJ : {game.words()}\nHorloge : Le guet, 4\nButin : 3 écus"
    )
    yield tap(game.mc(), "adversaries", lines=lines, scene=scene.ref)
    clock, loot = game.rows(Clock).last(), game.rows(SceneLoot).last()
    yield write(game, clock, "portents", "Des pas\nDes lanternes")
    yield tap(game.mc(), f"clock-{clock.ref}-reveal", on=1)
    brought = card_of((yield tap(game.mc(), f"scene-{scene.ref}-play")))
    yield write(game, scene, "name", game.words())
    link = game.rows(ScenePage).last()
    yield tap(game.mc(), f"page-{link.page.ref}-show")
    yield write(game, link.page, "name", game.words())
    yield count(game.mc(), clock, "filled", 1)
    given = card_of((yield tap(game.mc(), f"loot-{loot.ref}-give", to="pool")))
    yield tap(game.mc(), f"card-{given}-undo")
    yield tap(game.mc(), f"card-{brought}-undo")
    yield tap(game.mc(), f"scene-{scene.ref}-play")
    yield tap(game.mc(), f"scene-{scene.ref}-no-place")
    yield tap(game.mc(), f"clock-{clock.ref}-move", scene=0)
    yield count(game.mc(), link, "present", -1)
    yield game.pick([tap(game.mc(), "scenes-none"), count(game.mc(), scene, "present", -1)])


@story
def groups_and_namesakes(game):
    name = game.words()
    yield tap(game.mc(), "adversaries", lines=f"{name}, 5 PV\n{name}, 6 PV\n{name} ×3, 4 PV")
    one, other, first, second, _third = list(game.rows(Adversary))[-5:]
    for foe in (one, other, second):
        yield tap(game.mc(), f"adversary-{foe.ref}-reveal", on=1)
    yield count(game.mc(), second, "pv", -1)
    removal = card_of((yield count(game.mc(), first, "present", -1)))
    yield write(game, second, "name", game.words())
    yield tap(game.mc(), f"card-{removal}-undo")
    yield game.pick([write(game, one, "name", game.words()), count(game.mc(), one, "present", -1)])
    yield tap(game.mc(), f"adversary-{second.ref}-keep")
    yield tap(game.mc(), f"adversary-{second.ref}-remove")
    yield submit(game.mc(), "scenes", name=game.words())
    yield tap(game.mc(), f"adversary-{other.ref}-move", scene=game.rows(Scene).last().ref)


@story
def the_bestiary(game):
    yield tap(game.mc(), "bestiary", lines=f"{game.words()}, 7 PV")
    yield tap(game.mc(), f"adversary-{game.rows(Adversary, bestiary=True).last().ref}-copy", count=2)
