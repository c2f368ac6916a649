import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets import limits
from sheets.forms.fields import Flag, Form, Number, ShortText
from sheets.forms.pasted_link import PastedLink, read_link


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


class LinkForm(Form):
    link = ShortText(
        limits.PROSE,
        label=gettext_lazy("Invitation ou lien personnel"),
        help_text=gettext_lazy("Colle le lien, ou tout le message. Une ancienne adresse marche aussi."),
        widget=forms.TextInput(
            attrs={"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", "inputmode": "url"}
        ),
    )

    def clean_link(self) -> PastedLink:
        return read_link(self.cleaned_data["link"])


class ClaimForm(Form):
    claim = Number()
