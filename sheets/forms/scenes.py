from typing import Any, get_args

from django import forms
from django.utils.translation import gettext_lazy

from rules.groups import MAX_GROUP, split_count
from rules.scenes import Kind, SceneLines, read_scene
from sheets.forms.fields import Form, Number, Prose, ShortText, as_validation
from sheets.forms.gifts import Receiver


class SceneForm(Form):
    name = ShortText(label=gettext_lazy("Nom de la nouvelle scène"))


class WhereForm(Form):
    """Left out, the scene is the current one. 0 is no scene."""

    scene = Number(required=False)


class CopiesForm(WhereForm):
    count = Number(1, MAX_GROUP, required=False)


class LinesForm(WhereForm):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in get_args(Kind)], required=False)
    lines = Prose(50_000, required=False)

    def clean_lines(self) -> SceneLines:
        with as_validation():
            lines = read_scene(self.cleaned_data["lines"], self.cleaned_data.get("kind") or "foe")
            for foe in lines.foes:
                split_count(foe)
        return lines

    def arguments(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("lines", "scene")}


class ReceiverForm(Form):
    to = Receiver(1)
