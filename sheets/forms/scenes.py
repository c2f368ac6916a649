from dataclasses import replace
from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy

from rules.adversaries import MAX_TEXT
from rules.groups import MAX_GROUP, split_count
from rules.scenes import LineKind, SceneLines, read_scene
from sheets.forms.fields import Flag, Form, Number, Prose, Refs, ShortText, as_validation
from sheets.forms.gifts import Receiver


class SceneForm(Form):
    name = ShortText(label=gettext_lazy("Nom de la nouvelle scène"))


class WhereForm(Form):
    """Left out, the scene is the current one. 0 is no scene."""

    scene = Number(required=False)


class CopiesForm(WhereForm):
    count = Number(1, MAX_GROUP, required=False)


class LinesForm(WhereForm):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in get_args(LineKind)], required=False)
    lines = Prose(MAX_TEXT, required=False)

    def clean_lines(self) -> SceneLines:
        with as_validation():
            lines = read_scene(self.cleaned_data["lines"], self.cleaned_data.get("kind") or "foe")
            for foe in lines.foes:
                split_count(foe)
        return lines

    def arguments(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("lines", "scene")}


class PreviewedForm(LinesForm):
    """The same lines again, with the places of the foes that stayed ticked."""

    kept = Refs(required=False)
    bestiary = Flag()

    def clean(self) -> None:
        if not self.errors and self._kept == SceneLines():
            self.add_error(None, gettext_lazy("Coche au moins un adversaire."))

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"lines": self._kept}

    @property
    def _kept(self) -> SceneLines:
        lines: SceneLines = self.cleaned_data["lines"]
        ticked = set(self.cleaned_data["kept"])
        return replace(lines, foes=tuple(foe for place, foe in enumerate(lines.foes) if place in ticked))


class ReceiverForm(Form):
    to = Receiver(1)
