from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.causes import read_formula
from rules.dice import MAX_DICE, MAX_SIDES, Formula
from rules.roll import Asked
from sheets import limits
from sheets.actions.refusals import too_long
from sheets.actions.rolls import Setup
from sheets.forms.fields import Dice, Flag, Form, Number, Prose, Refs, ShortText, as_validation, typed_text

MOST_BLANKS = 6


class OfTwoChoice(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=[("best", "best"), ("worst", "worst")], required=False)


class DiceAndCause(Dice):
    """A formula, and the words that follow it."""

    def to_python(self, value: object) -> tuple[Formula, str] | None:  # type: ignore[override]
        if not str(value or "").strip():
            return None
        with as_validation():
            formula, cause = read_formula(typed_text(str(value), limits.ANSWER))
        if len(cause) > limits.LINE:
            raise forms.ValidationError(too_long(cause, limits.LINE))
        return formula, cause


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
    narration = Prose(limits.ANSWER, required=False)
    question = ShortText(required=False)
    secret = Flag()
    declined = Flag()
    request = Number(required=False)
    of_two = OfTwoChoice()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.blanks = [name for n in range(1, MOST_BLANKS + 1) if (name := f"blank-{n}") in self.data]
        self.fields.update({name: ShortText(required=False) for name in self.blanks})

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        # Each `new_page` names a field, whose words are to get a page.
        ticked = self.data.getlist("new_page") if isinstance(self.data, QueryDict) else []
        values["new_pages"] = [values[name] for name in ("subject", *self.blanks) if name in ticked]
        asked = Asked(values.pop("question"), tuple(values.pop(name) for name in self.blanks))
        return values | {"asked": asked if asked.question else None}


class CorrectionForm(SetupForm):
    step = Number()
    refresh = Flag()
    todays_etats = Flag()


class DamageForm(FacesForm):
    of_two = OfTwoChoice()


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
    formula = DiceAndCause()
    heals = Flag()
    ignores_armour = Flag()
    wait = Flag()
    secret = Flag()
    text = ShortText(limits.LINE, required=False)
    marqueurs = ShortText(limits.LINE, required=False)
    of_two = OfTwoChoice()

    def clean(self) -> None:
        if not self.errors and len(self._cause) > limits.LINE:
            self.add_error("text", too_long(self._cause, limits.LINE))

    def arguments(self) -> dict[str, Any]:
        """The words after the formula join the cause. Those that are Marqueurs act."""
        values = super().arguments()
        formula, words = values["formula"]
        marqueurs = ", ".join(filter(None, [values["marqueurs"], words]))
        return values | {"formula": formula, "text": self._cause, "marqueurs": marqueurs}

    @property
    def _cause(self) -> str:
        return " · ".join(filter(None, [self.cleaned_data["text"], self.cleaned_data["formula"][1]]))


class FreeRollForm(Form):
    formula = DiceAndCause(error_messages={"required": gettext_lazy("Écris une formule, comme 1d20.")})
    secret = Flag()

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        formula, words = values["formula"]
        return values | {"formula": formula, "text": words}


class EtatForm(Form):
    line = ShortText(limits.LINE, required=False)
    like = Number(required=False)
