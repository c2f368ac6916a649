import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.forms.fields import Flag, Form, ShortText


def _normalized(passphrase: str) -> bytes:
    """A phone adds capitals, final spaces and curly apostrophes of its own."""
    plain = unicodedata.normalize("NFKC", passphrase).casefold().replace("’", "'")
    return " ".join(plain.split()).encode(errors="replace")


class PassphraseForm(Form):
    """Asks for the host's passphrase, on a server that has one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.PASSPHRASE:
            self.fields["passphrase"] = forms.CharField(
                label=_("Mot de passe du serveur"),
                help_text=_("La personne qui héberge Tablée te le donne. Les joueurs n’en ont pas besoin."),
                required=False,
                widget=forms.PasswordInput(render_value=True),
            )

    def clean_passphrase(self) -> None:
        typed = self.cleaned_data["passphrase"]
        if not constant_time_compare(_normalized(typed), _normalized(settings.PASSPHRASE)):
            raise forms.ValidationError(_("Ce n’est pas le mot de passe de ce serveur."))


class CampaignForm(PassphraseForm):
    name = ShortText(label=gettext_lazy("Nom de la campagne"))


class JoinForm(Form):
    name = ShortText(
        label=gettext_lazy("Ton nom"), help_text=gettext_lazy("Le tien, pas celui de ton personnage.")
    )
    # Sent by the page's button. Without it, a name that is taken gets a number, and no question.
    ask = Flag()
