"""One effect of a Move: its row in the editor, and its few words in a preview."""

from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.move_data import MAX_AMOUNT, MAX_NAME
from rules.moves import Effect, Kind
from rules.text import signed
from sheets.forms.fields import Dice, Form, Line, Number

LABELS = {
    Kind.DAMAGE: gettext_lazy("Inflige ses dommages"),
    Kind.EXTRA_DAMAGE: gettext_lazy("Dommages en plus"),
    Kind.HALF_DAMAGE: gettext_lazy("Dommages divisés par deux"),
    Kind.GARDE: gettext_lazy("Garde"),
    Kind.QUESTIONS: gettext_lazy("Questions à poser"),
    Kind.NEXT: gettext_lazy("Modificateur du prochain jet"),
    Kind.BONUS: gettext_lazy("Bonus à cocher sur un jet"),
    Kind.AID: gettext_lazy("Modificateur pour un autre PJ"),
    Kind.PV: gettext_lazy("PV"),
    Kind.XP: gettext_lazy("XP"),
    Kind.DESTIN: gettext_lazy("Destin"),
    Kind.ATTRIBUTE: gettext_lazy("Attribut"),
    Kind.MUNITION: gettext_lazy("Munitions"),
    Kind.FIABILITE: gettext_lazy("Fiabilité"),
    Kind.ITEM: gettext_lazy("Ajoute un objet à la fiche"),
    Kind.DEATH: gettext_lazy("Mort du PJ"),
    Kind.END_SESSION: gettext_lazy("Termine la séance"),
}
COUNTS = (Kind.GARDE, Kind.QUESTIONS)
_NO_AMOUNT = (Kind.DAMAGE, Kind.EXTRA_DAMAGE, Kind.HALF_DAMAGE, Kind.ITEM, Kind.DEATH, Kind.END_SESSION)


def fields_of(kind: Kind) -> tuple[str, ...]:
    special = {
        Kind.EXTRA_DAMAGE: ("formula",),
        Kind.ITEM: ("marqueur",),
        Kind.ATTRIBUTE: ("attribute", "amount"),
    }
    return special.get(kind, () if kind in _NO_AMOUNT else ("amount",))


def in_words(effect: Effect) -> str:
    label = effect.attribute or str(LABELS[effect.kind])
    if effect.kind is Kind.EXTRA_DAMAGE and effect.formula:
        dice = (
            effect.formula[1:].replace("-", "−") if effect.formula.startswith("0-") else f"+{effect.formula}"
        )
        return _("Dommages %(dice)s") % {"dice": dice}
    if effect.marqueur:
        return f"{label} ({effect.marqueur.get(get_language() or 'fr')})"
    if effect.kind in _NO_AMOUNT:
        return label
    return f"{label} {effect.amount if effect.kind in COUNTS else signed(effect.amount)}"


class EffectForm(Form):
    kind = forms.TypedChoiceField(
        label=gettext_lazy("Effet"),
        choices=[
            ("", gettext_lazy("Choisis un effet…")),
            *((kind.value, label) for kind, label in LABELS.items()),
        ],
        coerce=Kind,
        required=False,
    )
    attribute = forms.ChoiceField(
        label=gettext_lazy("Lequel"), choices=[(code, code) for code in ATTRIBUTES], required=False
    )
    amount = Number(-MAX_AMOUNT, MAX_AMOUNT, label=gettext_lazy("Combien"), required=False)
    formula = Dice(label=gettext_lazy("Formule"), required=False)
    marqueur = Line(MAX_NAME, label=gettext_lazy("Marqueur"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["formula"].widget.attrs["placeholder"] = _("comme la riposte")

    def details(self) -> list[tuple[forms.BoundField, str]]:
        """Each field beside the kinds that use it."""
        return [
            (self[name], ",".join(kind for kind in Kind if name in fields_of(kind)))
            for name in ("attribute", "amount", "formula", "marqueur")
        ]

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        used = fields_of(kind) if kind else ()
        # A field that this kind hides must not hold the form back.
        for name in set(self.errors) - {"kind", *used}:
            del self.errors[name]
        amount = self.cleaned_data.get("amount")
        if "amount" in used and not self.errors:
            if kind in COUNTS and (amount or 0) < 1:
                self.add_error("amount", _("Il faut un nombre de 1 à %(most)d.") % {"most": MAX_AMOUNT})
            elif not amount:
                self.add_error("amount", _("De combien ? Par exemple +1 ou −1."))
