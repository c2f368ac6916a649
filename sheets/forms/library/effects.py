"""One effect of a Move: its row in the editor, and its few words in a preview."""

from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rules.character import ATTRIBUTES
from rules.effects import EFFECTS
from rules.move_data import MAX_AMOUNT, MAX_NAME
from rules.moves import Effect, Kind
from rules.text import signed
from sheets.forms.fields import Dice, Form, Number, ShortText


def in_words(effect: Effect) -> str:
    described = EFFECTS[effect.kind]
    label = effect.attribute or described.label.get(get_language())
    if effect.kind is Kind.EXTRA_DAMAGE and effect.formula:
        dice = (
            effect.formula[1:].replace("-", "−") if effect.formula.startswith("0-") else f"+{effect.formula}"
        )
        return _("Dommages %(dice)s") % {"dice": dice}
    if effect.marqueur:
        return f"{label} ({effect.marqueur.get(get_language() or 'fr')})"
    if "amount" not in described.fields:
        return label
    return f"{label} {effect.amount if described.counts else signed(effect.amount)}"


class EffectForm(Form):
    kind = forms.TypedChoiceField(
        label=gettext_lazy("Effet"),
        choices=lambda: [
            ("", _("Choisis un effet…")),
            *((kind.value, described.label.get(get_language())) for kind, described in EFFECTS.items()),
        ],
        coerce=Kind,
        required=False,
    )
    attribute = forms.ChoiceField(
        label=gettext_lazy("Lequel"), choices=[(code, code) for code in ATTRIBUTES], required=False
    )
    amount = Number(-MAX_AMOUNT, MAX_AMOUNT, label=gettext_lazy("Combien"), required=False)
    formula = Dice(label=gettext_lazy("Formule"), required=False)
    marqueur = ShortText(MAX_NAME, label=gettext_lazy("Marqueur"), required=False)

    formula.widget.attrs["placeholder"] = gettext_lazy("comme la riposte")

    def details(self) -> list[tuple[forms.BoundField, str]]:
        """Each field beside the kinds that use it."""
        return [
            (self[name], ",".join(kind for kind in Kind if name in EFFECTS[kind].fields))
            for name in ("attribute", "amount", "formula", "marqueur")
        ]

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        used = EFFECTS[kind].fields if kind else ()
        # A field that this kind hides must not hold the form back.
        for name in set(self.errors) - {"kind", *used}:
            del self.errors[name]
        amount = self.cleaned_data.get("amount")
        if "amount" in used and not self.errors:
            if kind and EFFECTS[kind].counts and (amount or 0) < 1:
                self.add_error("amount", _("Il faut un nombre de 1 à %(most)d.") % {"most": MAX_AMOUNT})
            elif not amount:
                self.add_error("amount", _("De combien ? Par exemple +1 ou −1."))
