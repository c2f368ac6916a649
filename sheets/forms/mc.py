from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from rules.adversaries import AdversaryLine, read_adversaries
from sheets import limits
from sheets.forms.fields import Flag, Form, Number, Prose, Refs, ShortText, as_validation
from sheets.forms.rolls import OfTwoChoice
from sheets.models import Audience, Clock
from sheets.models.facts import Request
from sheets.models.mentions import without_mentions
from sheets.models.tokens import version_of

MOST_XP = 99


class RequestForm(Form):
    pjs = Refs(error_messages={"required": gettext_lazy("Choisis au moins un PJ.")})
    move = ShortText(required=False)
    attribute = ShortText(3, required=False)
    penalty = Flag()
    secret = Flag()
    danger = ShortText(limits.LINE, required=False)
    of_two = OfTwoChoice()

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        asks = Request(**{name: values.pop(name) for name in ("attribute", "penalty", "secret", "of_two")})
        return values | {"asks": asks, "danger": without_mentions(values["danger"])}


class AnswerForm(Form):
    card = Number()
    mc_move = ShortText(required=False)
    line = Prose(limits.ANSWER, required=False)
    clear_move = Flag()

    def arguments(self) -> dict[str, Any]:
        """`shown` is the text that the form started from. A program may leave it out."""
        seen = version_of(self.data["shown"]) if "shown" in self.data else ""
        return {**self.cleaned_data, "line": without_mentions(self.cleaned_data["line"]), "seen": seen}


class CardsForm(Form):
    cards = Refs()


class NoteForm(Form):
    text = Prose()
    # « mc », « table », or the ref of one player's seat.
    to = forms.RegexField(r"^(mc|table|[0-9]{1,9})\Z")

    def arguments(self) -> dict[str, Any]:
        text, to = self.cleaned_data["text"], self.cleaned_data["to"]
        if to.isdigit():
            return {"text": text, "audience": Audience.SEAT, "recipient": int(to)}
        return {"text": text, "audience": Audience(to)}


class AdversariesForm(Form):
    lines = Prose(50_000, required=False)

    def clean_lines(self) -> list[AdversaryLine]:
        with as_validation():
            return read_adversaries(self.cleaned_data["lines"])


class PvForm(Form):
    pv = Number(1, 999)


class ClockForm(Form):
    name = ShortText()
    size = Number(2, Clock.counters["filled"].most)


class HitForm(Form):
    adversaries = Refs(error_messages={"required": gettext_lazy("Choisis au moins un adversaire.")})
    ignores_armour = Flag()


class SwitchForm(Form):
    on = Flag()


class LastGiven(forms.TextInput):
    """Of several inputs with one name, the last that is filled in."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return next((value for value in reversed(data.getlist(name)) if value.strip()), "")


class SessionEndForm(Form):
    """One field per PJ, named `xp-` and its ref."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        names = [name for name in self.data if name[:3] == "xp-" and name[3:].isdecimal() and len(name) < 12]
        self.fields.update({name: Number(0, MOST_XP, required=False, widget=LastGiven) for name in names})

    def arguments(self) -> dict[str, Any]:
        return {"xp": {int(name[3:]): amount or 0 for name, amount in self.cleaned_data.items()}}
