"""One effect of a Move: its row in the editor, and its few words in a preview."""

from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rules.book import basic_moves
from rules.character import ATTRIBUTES
from rules.effects import EFFECTS
from rules.errors import RulesError
from rules.etats import MAX_LINE, read_etat
from rules.move_data import MAX_AMOUNT, MAX_NAME
from rules.moves import Effect, Kind
from rules.text import signed
from sheets.forms.fields import Dice, Flag, Form, Number, ShortText

DETAILS = ("attribute", "amount", "formula", "marqueur", "etat", "ignores_armour")


def in_words(effect: Effect) -> str:
    described = EFFECTS[effect.kind]
    label = effect.attribute or described.label.get(get_language())
    if effect.kind is Kind.EXTRA_DAMAGE and effect.formula:
        dice = (
            effect.formula[1:].replace("-", "−") if effect.formula.startswith("0-") else f"+{effect.formula}"
        )
        return _("Dommages %(dice)s") % {"dice": dice}
    formula = {"formula": effect.formula.replace("-", "−")}
    if effect.kind is Kind.SUFFER and effect.ignores_armour:
        return _("Subit %(formula)s, sans armure") % formula
    if effect.kind is Kind.SUFFER:
        return _("Subit %(formula)s") % formula
    if effect.kind is Kind.HEAL:
        return _("Récupère %(formula)s PV") % formula
    if effect.etat:
        return f"{label} ({effect.etat})"
    if effect.marqueur:
        return f"{label} ({effect.marqueur.get(get_language() or 'fr')})"
    if "amount" not in described.fields:
        return label
    return f"{label} {effect.amount if described.counts else signed(effect.amount)}"


def _fault_of_etat(line: str) -> str:
    try:
        named = read_etat(line, basic_moves()).moves
    except RulesError as error:
        return error.text.get(get_language())
    return _("Dans un effet, un état peut viser des attributs, mais pas un Move.") if named else ""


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
    etat = ShortText(MAX_LINE, label=gettext_lazy("État"), required=False)
    ignores_armour = Flag(label=gettext_lazy("Ignore l’armure"))

    etat.widget.attrs["placeholder"] = gettext_lazy("Sonné −1")

    def details(self) -> list[tuple[forms.BoundField, str]]:
        """Each field beside the kinds that use it."""
        return [
            (self[name], ",".join(kind for kind in Kind if name in EFFECTS[kind].fields)) for name in DETAILS
        ]

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind")
        used = EFFECTS[kind].fields if kind else ()
        # A field that this kind hides must not hold the form back.
        for name in set(self.errors) - {"kind", *used}:
            del self.errors[name]
        if kind in (Kind.SUFFER, Kind.HEAL) and not (self.errors or self.cleaned_data["formula"]):
            self.add_error("formula", self.fields["formula"].error_messages["required"])
        if "etat" in used and not self.errors and (fault := _fault_of_etat(self.cleaned_data["etat"])):
            self.add_error("etat", fault)
        amount = self.cleaned_data.get("amount")
        if "amount" in used and not self.errors:
            if kind and EFFECTS[kind].counts and (amount or 0) < 1:
                self.add_error("amount", _("Il faut un nombre de 1 à %(most)d.") % {"most": MAX_AMOUNT})
            elif not amount:
                self.add_error("amount", _("De combien ? Par exemple +1 ou −1."))
