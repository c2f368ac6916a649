from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.actions.library import Scope
from sheets.forms.fields import Form
from sheets.models import PJ, Archetype, Campaign


def scope_of(owner: Archetype | PJ | None) -> str:
    return f"{owner._meta.model_name}-{owner.ref}" if owner else ""


class ScopeForm(Form):
    scope = forms.ChoiceField(
        label=gettext_lazy("Pour qui ?"),
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Ce choix n’existe plus : fais-en un autre.")},
    )

    def __init__(self, campaign: Campaign, data: Any) -> None:
        super().__init__({"scope": data.get("scope", "")})
        archetypes = Archetype.objects.filter(campaign=campaign).only("ref", "kind", "name").order_by("name")
        # A PJ who has left stays on offer for a Move that is already theirs.
        pjs = PJ.objects.filter(campaign=campaign).only("ref", "name", "present").order_by("name")
        groups: dict[str, Sequence[Archetype | PJ]] = {
            _("Un rôle"): [each for each in archetypes if each.kind == "role"],
            _("Un peuple"): [each for each in archetypes if each.kind != "role"],
            _("Un seul PJ"): [pj for pj in pjs if pj.present or scope_of(pj) == self.data["scope"]],
        }
        choices = {label: {scope_of(row): row.name for row in rows} for label, rows in groups.items() if rows}
        field = self.fields["scope"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = {"": _("Tous les PJ"), **choices}

    @property
    def chosen(self) -> Scope:
        kind, _dash, ref = self.cleaned_data["scope"].partition("-")
        return Scope(**{kind: int(ref)}) if ref else Scope()
