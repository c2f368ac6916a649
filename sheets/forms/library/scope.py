from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.text import fold
from sheets.actions.library import Scope
from sheets.forms.fields import Flag, Form
from sheets.models import PJ, Archetype, Campaign, CampaignMove
from sheets.models.library import campaign_moves


def scope_of(owner: Archetype | PJ) -> str:
    return f"{owner._meta.model_name}-{owner.ref}"


def _choices(owners: Iterable[Archetype | PJ]) -> dict[str, str]:
    return {scope_of(each): each.name for each in sorted(owners, key=lambda each: fold(each.name))}


class ScopeForm(Form):
    scope = forms.MultipleChoiceField(
        label=gettext_lazy("Pour qui ?"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": gettext_lazy("Ce choix n’existe plus : fais-en un autre.")},
    )
    on_request = Flag(label=gettext_lazy("Seulement quand le MC le demande"))

    def __init__(self, campaign: Campaign, data: Any) -> None:
        ticked = list(filter(None, data.getlist("scope")))
        super().__init__({"scope": ticked, "on_request": data.get("on_request")})
        archetypes = Archetype.objects.filter(campaign=campaign).only("ref", "kind", "name")
        pjs = PJ.objects.filter(campaign=campaign).only("ref", "name", "present")
        self.groups = {
            _("Rôles"): _choices(each for each in archetypes if each.kind == "role"),
            _("Peuples"): _choices(each for each in archetypes if each.kind != "role"),
            # A PJ who has left stays on offer for a Move that is already theirs.
            _("Personnages"): _choices(pj for pj in pjs if pj.present or scope_of(pj) in ticked),
        }
        field = self.fields["scope"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [choice for group in self.groups.values() for choice in group.items()]

    @classmethod
    def of(cls, campaign: Campaign, move: CampaignMove) -> "ScopeForm":
        data = QueryDict(mutable=True)
        for row in campaign_moves(campaign):
            if row == move:
                data.setlist("scope", list(map(scope_of, row.owners(PJ.objects.filter(campaign=campaign)))))
        if move.on_request:
            data["on_request"] = "on"
        return cls(campaign, data)

    def carried(self) -> Iterator[tuple[str, str]]:
        """As hidden fields."""
        yield from (("scope", each) for each in self.data["scope"])
        if self.data["on_request"]:
            yield "on_request", "on"

    @property
    def chosen(self) -> Scope:
        refs = tuple(int(each.partition("-")[2]) for each in self.cleaned_data["scope"])
        return Scope(shared_with=refs, on_request=self.cleaned_data["on_request"])
