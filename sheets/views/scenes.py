"""The pages where the MC prepares scenes and the bestiary, and the panels that use them at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from sheets.actions import foes, prep, scenes
from sheets.forms import scenes as forms
from sheets.forms.mc import AdversariesForm
from sheets.models import Adversary, Clock, Scene, SceneLoot, Seat, stage
from sheets.models.table import Table
from sheets.screens.screen import SCENES, Screen
from sheets.views import stat_blocks
from sheets.views.access import mc_only, shows_then_acts
from sheets.views.gestures import key_of, runs
from sheets.views.pages import seat_page


@mc_only
@shows_then_acts
def index(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = forms.SceneForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with form.refusals():
            scenes.add_scene(seat, key_of(request), **form.arguments())
            made = Scene.objects.filter(campaign=seat.campaign_id, **form.arguments()).last()
            return redirect("scene", seat.slug, made.ref) if made else redirect("scenes", seat.slug)
    screen, status = Screen(Table(seat.campaign), seat, SCENES), 422 if form.errors else 200
    return seat_page(request, seat, "scenes/index.html", {"form": form}, screen=screen, status=status)


@mc_only
def preparing(request: HttpRequest, seat: Seat, scene: int) -> HttpResponse:
    screen = Screen(Table(seat.campaign), seat, f"scene-{scene}")
    if not screen.allowed:
        return redirect("scenes", seat.slug)
    return seat_page(request, seat, "scenes/preparing.html", {"scene": screen.viewer.prepared}, screen=screen)


@mc_only
def choosing(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = Table(seat.campaign)
    others = sorted((each for each in table.present(Scene) if not each.current), key=lambda each: each.played)
    waiting = [stage.title_of(table, foe) for foe in stage.foe_rows(table, None)]
    context = {"scenes": others, "current": stage.current_scene(table), "waiting": waiting}
    return render(request, "scenes/choosing.html", context)


@mc_only
def picking_foes(request: HttpRequest, seat: Seat, scene: int | None = None) -> HttpResponse:
    return render(
        request, "scenes/picking.html", {"foes": stage.bestiary(Table(seat.campaign)), "scene": scene}
    )


@mc_only
def giving_loot(request: HttpRequest, seat: Seat, loot: int) -> HttpResponse:
    row = get_object_or_404(SceneLoot, campaign=seat.campaign_id, ref=loot)
    return render(request, "scenes/giving.html", {"loot": row, "receivers": Table(seat.campaign).living})


bring_on = mc_only(runs(scenes.bring_on))
move = mc_only(runs(scenes.move_to_scene, forms.WhereForm))

urlpatterns = [
    path("scenes", index, name="scenes"),
    path("scenes-choosing", choosing, name="scenes-choosing"),
    path("scenes-none", bring_on, {"scene": 0}, name="scenes-none"),
    path("scene-<int:scene>", preparing, name="scene"),
    path("scene-<int:scene>-play", bring_on, name="scene-play"),
    path("scene-<int:scene>-no-place", mc_only(runs(scenes.clear_place)), name="scene-no-place"),
    path("scene-<int:scene>-bestiary", picking_foes, name="scene-bestiary"),
    path("adversaries", mc_only(runs(scenes.add_to_scene, forms.LinesForm)), name="adversaries"),
    path("adversaries-preview", stat_blocks.preview, name="scene-preview"),
    path("adversaries-previewed", stat_blocks.confirm, name="scene-previewed"),
    path("adversary-<int:ref>-move", move, {"model": Adversary}, name="scene-move-adversary"),
    path("clock-<int:ref>-move", move, {"model": Clock}, name="scene-move-clock"),
    path("adversary-<int:adversary>-remove", mc_only(runs(foes.remove_group)), name="scene-remove-group"),
    path("loot-<int:loot>-giving", giving_loot, name="scene-giving"),
    path(
        "loot-<int:loot>-give", mc_only(runs(scenes.give_scene_loot, forms.ReceiverForm)), name="scene-give"
    ),
    path(
        "bestiary", mc_only(runs(prep.add_adversaries, AdversariesForm)), {"bestiary": True}, name="bestiary"
    ),
    path("bestiary-picking", picking_foes, name="bestiary-picking"),
    path("adversary-<int:adversary>-keep", mc_only(runs(foes.keep_foe)), name="bestiary-keep"),
    path(
        "adversary-<int:adversary>-copy", mc_only(runs(foes.copy_foe, forms.CopiesForm)), name="bestiary-copy"
    ),
]
