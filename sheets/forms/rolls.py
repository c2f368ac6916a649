from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.dice import MAX_DICE, MAX_SIDES
from rules.roll import Asked
from sheets import limits
from sheets.actions.rolls import Setup
from sheets.forms.fields import Dice, Flag, Form, Line, Number, Refs

MOST_BLANKS = 6


class FacesForm(Form):
    """Real dice come as `face-1`, `face-2`… With none of them, the server rolls."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.given = [n for n in range(1, MAX_DICE + 1) if self.data.get(f"face-{n}", "").strip()]
        self.fields.update({f"face-{n}": Number(1, MAX_SIDES) for n in self.given})

    def clean(self) -> None:
        if self.given and self.given[-1] != len(self.given):
            self.add_error(None, _("Indique la face de chaque dé."))

    @property
    def faces(self) -> list[int] | None:
        return [self.cleaned_data[f"face-{n}"] for n in self.given] or None


class SetupForm(Form):
    attribute = Line(3, required=False)
    penalty = Flag()
    modifier = Number(-limits.FREE_MODIFIER, limits.FREE_MODIFIER, required=False)
    ether = Flag()
    weapon = Number(required=False)
    gear = Number(required=False)
    target = Number(required=False)
    boons = Refs(required=False)

    @property
    def setup(self) -> Setup:
        values = {name: self.cleaned_data[name] for name in SetupForm.base_fields}
        values["modifier"] = values["modifier"] or 0
        return Setup(**values)


class RollForm(SetupForm, FacesForm):
    move = Line()
    subject = Line(required=False)
    question = Line(required=False)
    secret = Flag()
    declined = Flag()
    request = Number(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.blanks = [name for n in range(1, MOST_BLANKS + 1) if (name := f"blank-{n}") in self.data]
        self.fields.update({name: Line(required=False) for name in self.blanks})

    @property
    def asked(self) -> Asked | None:
        question = self.cleaned_data["question"]
        return Asked(question, tuple(self.cleaned_data[name] for name in self.blanks)) if question else None


class CorrectionForm(SetupForm):
    step = Number()
    refresh = Flag()


class NaeTestForm(FacesForm):
    item = Number(required=False)


class DestinForm(Form):
    step = Number()
    destin = Number(0, 99)


class OptionForm(Form):
    option = Line()
    drop = Flag()


class QuestionForm(Form):
    question = Line(required=False)


class HarmForm(Form):
    pjs = Refs(error_messages={"required": gettext_lazy("Choisis au moins un PJ.")})
    formula = Dice()
    heals = Flag()
    ignores_armour = Flag()
    wait = Flag()
    secret = Flag()
    text = Line(limits.LINE, required=False)
