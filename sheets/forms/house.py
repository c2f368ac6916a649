import json
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from rules.character import HINTS
from rules.house import HouseRules
from sheets.forms.fields import Dice, Form, Number, ShortText
from sheets.models import PJ
from sheets.models.tokens import version_of

HINT_LENGTH = 40


def _either(
    label: Promise, usual: tuple[int, Promise | str], other: tuple[int, Promise | str]
) -> forms.Field:
    values = {str(value): value for value, _label in (usual, other)}
    return forms.TypedChoiceField(
        label=label,  # type: ignore[arg-type]
        choices=[usual, other],
        coerce=values.__getitem__,
        widget=forms.RadioSelect,
    )


class HouseForm(Form):
    """Where there are two choices, the first is the default."""

    destin_follows_des = _either(
        _("Destin maximum"), (False, _("Un nombre sur la fiche")), (True, _("Égal à DES, 0 au moins"))
    )
    destin_at_creation = Number(
        0, PJ.counters["destin_max"].most, label=_("Ce nombre, à la création d’un PJ")
    )
    xp_when_rescued = _either(_("XP quand le Destin rattrape un échec"), (False, _("Non")), (True, _("Oui")))
    destin_when_dying = _either(_("Destin sur un Dernier soupir"), (True, _("Oui")), (False, _("Non")))
    pv_at_creation = Number(1, PJ.counters["pv_max"].most, label=_("PV à la création"))
    riposte_damage = Dice(label=_("Dommages en plus quand on accepte la riposte"))
    half_rounds_up = _either(
        _("Moitié des dommages"), (True, _("Arrondie au-dessus")), (False, _("Arrondie au-dessous"))
    )
    least_damage = _either(_("Dommages minimum, avant l’armure"), (0, "0"), (1, "1"))
    aids_add_up = _either(
        _("Plusieurs aides sur un même jet"),
        (False, _("Un +1 et un −2 au plus, et toutes sont consommées")),
        (True, _("Toutes s’additionnent")),
    )
    real_dice = _either(_("Vrais dés"), (True, _("Permis, et signalés")), (False, _("Refusés")))

    def __init__(self, data: Any = None, *, house: HouseRules) -> None:
        hints = {f"hint_{code}": hint for code, hint in house.hints.items()}
        super().__init__(data, initial=asdict(house) | hints)
        self._current = house
        self.in_conflict = False
        self.version = version_of(json.dumps(asdict(house), sort_keys=True))
        for code, hint in HINTS.items():
            field = self.fields[f"hint_{code}"] = ShortText(HINT_LENGTH, label=code, required=False)
            field.widget.attrs["placeholder"] = hint.get(get_language())

    def clean(self) -> None:
        outdated = self.data.get("seen", self.version) != self.version
        if outdated and not self.errors and self.house != self._current:
            self.in_conflict = True
            raise forms.ValidationError(
                _("Ces règles viennent de changer. Enregistre de nouveau pour les remplacer par les tiennes.")
            )

    @property
    def seen(self) -> str:
        """The version that the page starts from, which moves on only once the MC is told of a conflict."""
        return self.version if self.in_conflict else str(self.data.get("seen", self.version))

    def in_words(self, name: str, house: HouseRules) -> str:
        value = getattr(house, name)
        return str(dict(getattr(self.fields[name], "choices", ())).get(value, value))

    @property
    def house(self) -> HouseRules:
        values = dict(self.cleaned_data)
        hints = {code: hint for code in HINTS if (hint := values.pop(f"hint_{code}"))}
        values.update(riposte_damage=str(values["riposte_damage"]), hints=hints)
        return HouseRules(**values)
