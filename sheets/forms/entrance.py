from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.forms.fields import Flag, Form, Line
from sheets.hosting import passphrase


class PassphraseForm(Form):
    """Asks for the host's passphrase, on a server that has one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if passphrase.required():
            self.fields["passphrase"] = forms.CharField(
                label=_("Mot de passe du serveur"),
                help_text=_("La personne qui héberge Tablée te le donne. Les joueurs n’en ont pas besoin."),
                required=False,
                widget=forms.PasswordInput(render_value=True),
            )

    def clean_passphrase(self) -> None:
        if not passphrase.accepts(self.cleaned_data["passphrase"]):
            raise forms.ValidationError(_("Ce n’est pas le mot de passe de ce serveur."))


class CampaignForm(PassphraseForm):
    name = Line(label=gettext_lazy("Nom de la campagne"))


class JoinForm(Form):
    name = Line(
        label=gettext_lazy("Ton nom"), help_text=gettext_lazy("Le tien, pas celui de ton personnage.")
    )
    # Sent by the page's button. Without it, a name that is taken gets a number, and no question.
    ask = Flag()
