from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.dice import MAX_DICE, MAX_SIDES
from rules.roll import Asked
from sheets import limits
from sheets.actions.rolls import Setup
from sheets.forms.fields import Dice, Flag, Form, Number, Refs, ShortText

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

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        faces = [values.pop(f"face-{n}") for n in self.given]
        return values | {"faces": faces or None}


class SetupForm(Form):
    attribute = ShortText(3, required=False)
    penalty = Flag()
    modifier = Number(-limits.FREE_MODIFIER, limits.FREE_MODIFIER, required=False)
    ether = Flag()
    weapon = Number(required=False)
    gear = Number(required=False)
    target = Number(required=False)
    boons = Refs(required=False)

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        values["modifier"] = values["modifier"] or 0
        setup = Setup(**{name: values.pop(name) for name in SetupForm.base_fields})
        return values | {"setup": setup}


class RollForm(SetupForm, FacesForm):
    move = ShortText()
    subject = ShortText(required=False)
    question = ShortText(required=False)
    secret = Flag()
    declined = Flag()
    request = Number(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.blanks = [name for n in range(1, MOST_BLANKS + 1) if (name := f"blank-{n}") in self.data]
        self.fields.update({name: ShortText(required=False) for name in self.blanks})

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        asked = Asked(values.pop("question"), tuple(values.pop(name) for name in self.blanks))
        return values | {"asked": asked if asked.question else None}


class CorrectionForm(SetupForm):
    step = Number()
    refresh = Flag()


class NaeObjectForm(Form):
    item = Number(required=False)


class NaeTestForm(NaeObjectForm, FacesForm):
    pass


class DestinForm(Form):
    step = Number()
    destin = Number(0, 99)


class OptionForm(Form):
    option = ShortText()
    drop = Flag()

    def arguments(self) -> dict[str, Any]:
        return {"option": self.cleaned_data["option"], "chosen": not self.cleaned_data["drop"]}


class QuestionForm(Form):
    question = ShortText(required=False)


class HarmForm(Form):
    pjs = Refs(error_messages={"required": gettext_lazy("Choisis au moins un PJ.")})
    formula = Dice()
    heals = Flag()
    ignores_armour = Flag()
    wait = Flag()
    secret = Flag()
    text = ShortText(limits.LINE, required=False)
