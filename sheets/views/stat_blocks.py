"""Several lines for a scene or the bestiary are shown as they were read, before anything is stored."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.groups import split_count
from sheets.actions import prep, scenes
from sheets.forms.scenes import LinesForm, PreviewedForm
from sheets.models import Entry, Seat
from sheets.views.access import mc_only, only_acts
from sheets.views.gestures import Gesture, acts


@mc_only
@only_acts
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It stores nothing, and takes a POST only because a chapter does not fit in an address."""
    form = LinesForm(request.POST)
    context: dict[str, object] = {"form": form, "to_bestiary": "bestiary" in request.POST}
    if form.is_valid():
        lines = form.cleaned_data["lines"]
        readings = [(reading, *split_count(reading.foe)) for reading in lines.read.readings]
        context |= {"lines": lines, "readings": readings}
    return render(request, "scenes/preview.html", context)


@mc_only
@acts
def confirm(gesture: Gesture) -> Entry | None:
    form = gesture.read(PreviewedForm)
    if form.cleaned_data["bestiary"]:
        return prep.add_adversaries(
            gesture.seat, gesture.key, lines=form.arguments()["lines"].foes, bestiary=True
        )
    return scenes.add_to_scene(gesture.seat, gesture.key, **form.arguments())
