from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.actions.library import Scope
from sheets.forms.fields import Form
from sheets.models import PJ, Archetype, Campaign, CampaignMove


def scope_of(row: CampaignMove) -> str:
    return f"pj-{row.pj.ref}" if row.pj else f"archetype-{row.archetype.ref}" if row.archetype else ""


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
        groups = {
            _("Un rôle"): [
                (f"archetype-{each.ref}", each.name) for each in archetypes if each.kind == "role"
            ],
            _("Un peuple"): [
                (f"archetype-{each.ref}", each.name) for each in archetypes if each.kind != "role"
            ],
            _("Un seul PJ"): [
                (value, pj.name)
                for pj in pjs
                if (value := f"pj-{pj.ref}") == self.data["scope"] or pj.present
            ],
        }
        field = self.fields["scope"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("Tous les PJ")), *((label, each) for label, each in groups.items() if each)]

    @property
    def chosen(self) -> Scope:
        kind, _dash, ref = self.cleaned_data["scope"].partition("-")
        return Scope(**{kind: int(ref)}) if ref else Scope()
