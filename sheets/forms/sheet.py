from collections.abc import Container
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.character import ATTRIBUTES
from rules.moves import WEAPON_KINDS, GearKind
from sheets import limits
from sheets.actions.gear import NewItem
from sheets.forms.fields import Dice, Flag, Form, Number, Prose, ShortText
from sheets.models import PJ, Item
from sheets.models.colours import COLOURS
from sheets.models.counters import Counter
from sheets.models.stored import Stored

_MOST = 999_999_999
BUYABLE = (*(code.lower() for code in ATTRIBUTES), "pv_max", "destin_max", "armour")


def counter_field(model: type[Stored], field: str, **kwargs: Any) -> Number:
    bounds = model.counters[field]
    return Number(bounds.least, bounds.most, **{"label": bounds.label, **kwargs})


class NewPJForm(Form):
    name = ShortText(label=gettext_lazy("Nom du PJ"))
    role = ShortText(label=gettext_lazy("Rôle"), required=False)
    peuple = ShortText(label=gettext_lazy("Peuple"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({code: counter_field(PJ, code.lower(), required=False) for code in ATTRIBUTES})
        for code in ATTRIBUTES:
            self.fields[code].widget.attrs["placeholder"] = "0"
        for name in ("role", "peuple"):
            self.fields[name].widget.attrs["list"] = f"{name}s"

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        attributes = {code: values.pop(code) or 0 for code in ATTRIBUTES}
        return values | {"attributes": attributes}


class ChangeForm(Form):
    """Either a `delta`, or the `value` typed over the one that was `shown`."""

    counter = ShortText()
    delta = Number(-_MOST, required=False)
    value = Number(-_MOST, required=False)
    shown = Number(-_MOST, required=False)

    def clean_counter(self) -> Counter:
        try:
            return Counter.parse(self.cleaned_data["counter"])
        except ValueError:
            raise forms.ValidationError(_("Ce compteur n’existe pas.")) from None

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["delta"] is None and None in (data["value"], data["shown"]):
            self.add_error("value", _("Il faut un nombre."))

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        delta = data["value"] - data["shown"] if data["delta"] is None else data["delta"]
        return {"counter": data["counter"], "delta": delta}


class XpForm(Form):
    amount = Number(1, PJ.counters["xp"].most)
    label = ShortText(limits.LINE)
    field = forms.ChoiceField(choices=[(each, each) for each in BUYABLE], required=False)
    delta = Number(-99, 99, required=False)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["field"] and not self.cleaned_data["delta"]:
            self.add_error("delta", _("De combien ? Par exemple +1."))

    def arguments(self) -> dict[str, Any]:
        return self.cleaned_data | {"delta": self.cleaned_data["delta"] or 0}


class ItemKindForm(Form):
    kind = forms.TypedChoiceField(choices=[(kind.value, kind.value) for kind in GearKind], coerce=GearKind)
    ether = Flag()
    uses_munitions = Flag()
    nae = Flag()


class UsageForm(Form):
    charged = Flag()
    refills = Flag()
    move = forms.SlugField(max_length=64, required=False)


class ColourForm(Form):
    colour = forms.ChoiceField(choices=COLOURS)


class NewLienForm(Form):
    other = Number(required=False)
    name = ShortText(required=False)
    text = ShortText(limits.LINE, required=False)
    secret = Flag()


class NewItemForm(Form):
    name = ShortText()
    kind = ItemKindForm.base_fields["kind"]
    marqueurs = ShortText(limits.LINE, required=False)
    ether = Flag()
    formula = Dice(required=False)
    quantity = counter_field(Item, "quantity", required=False)
    bonus = counter_field(Item, "bonus", required=False)
    munitions = counter_field(Item, "munitions", required=False)
    fiabilite = counter_field(Item, "fiabilite", required=False)
    description = Prose(limits.ANSWER, required=False)
    charges = counter_field(Item, "charges", required=False)
    refills = Flag()
    move = UsageForm.base_fields["move"]

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and data["kind"] is GearKind.NAE and data["fiabilite"] is None:
            self.add_error("fiabilite", _("Un Objet Nae a une Fiabilité, de 0 à 6."))
        if len(str(data.get("formula"))) > limits.NAME:
            self.add_error(
                "formula", _("Une formule fait %(limit)d caractères au plus.") % {"limit": limits.NAME}
            )

    def arguments(self) -> dict[str, Any]:
        weapon = self.cleaned_data["kind"] in WEAPON_KINDS
        return {"item": self.item(without=() if weapon else ("bonus", "formula", "munitions"))}

    def item(self, without: Container[str] = ()) -> NewItem:
        data = self.cleaned_data
        given = {name: data[name] for name in data if data[name] is not None and name not in without}
        given["formula"] = str(given.get("formula", ""))
        charges = given.get("charges") or None
        given.update(charges=charges, charges_max=charges, refills=bool(charges and given.get("refills")))
        return NewItem(**given)
