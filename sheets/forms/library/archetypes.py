"""Rôles, peuples and Marqueurs."""

from dataclasses import asdict

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.marqueurs import MAX_DAMAGE, MAX_PIERCING
from rules.moves import GearKind
from sheets import limits
from sheets.actions.gear import NewItem
from sheets.forms.fields import Flag, Form, Number, Prose, ShortText
from sheets.forms.library.rows import keys, put
from sheets.forms.sheet import NewItemForm
from sheets.models import Archetype
from sheets.models.pj import GEAR_LABELS
from sheets.models.serial import load


class NewArchetypeForm(Form):
    kind = forms.ChoiceField(choices=[("role", "role"), ("peuple", "peuple")])
    name = ShortText()


class GearForm(NewItemForm):
    kind = forms.TypedChoiceField(
        label=gettext_lazy("Type"),
        choices=[(kind.value, label) for kind, label in GEAR_LABELS.items()],
        coerce=GearKind,
    )

    def __init__(self, data: QueryDict, key: str) -> None:
        super().__init__(data, prefix=f"gear_{key}")
        self.place = {"name": "gear", "key": key}
        labels = {
            "name": _("Objet"),
            "marqueurs": "Marqueurs",
            "formula": _("Formule propre"),
            "ether": _("Ether ou gailletin"),
            "description": _("Description de l’objet"),
            "refills": _("Se recharge à Fin de session"),
        }
        for name, label in labels.items():
            self.fields[name].label = label


class ArchetypeForm(Form):
    name = ShortText(label=gettext_lazy("Nom"))
    description = Prose(label=gettext_lazy("Description"), required=False)
    drawbacks = Prose(limits.ANSWER, label=gettext_lazy("Défauts"), required=False)
    seen = ShortText(required=False)

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.gear = [GearForm(data, key) for key in keys(data, "gear")]

    @classmethod
    def of(cls, row: Archetype) -> "ArchetypeForm":
        data = QueryDict(mutable=True)
        put(data, {"name": row.name, "description": row.description, "drawbacks": row.drawbacks})
        data["seen"] = row.fingerprint
        for number, item in enumerate(load(list[NewItem], row.gear), 1):
            data.appendlist("gear", f"g{number}")
            put(data, asdict(item) | {"bonus": item.bonus or None}, prefix=f"gear_g{number}")
        return cls(data)

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self.gear)])


class MarqueurForm(Form):
    name = ShortText(label=gettext_lazy("Marqueur"))
    text = Prose(limits.ANSWER, label=gettext_lazy("Définition"), required=False)
    ignores_armour = Flag(label=gettext_lazy("Ignore l’armure"))
    ether = Flag(label="Ether")
    pierces = Number(0, MAX_PIERCING, label=gettext_lazy("Armure percée"), required=False)
    damage = Number(
        -MAX_DAMAGE, MAX_DAMAGE, label=gettext_lazy("Dommages en plus ou en moins"), required=False
    )
    seen = ShortText(required=False)

    ACTS = ("ignores_armour", "ether", "pierces", "damage")

    @property
    def acts(self) -> bool:
        return any(self[name].value() for name in self.ACTS)

    def clean(self) -> None:
        data = self.cleaned_data
        data.update({name: data.get(name) or 0 for name in ("pierces", "damage")})
        if not self.errors and not any(data[name] for name in ("text", *self.ACTS)):
            self.add_error("text", _("Il faut remplir ce champ."))
