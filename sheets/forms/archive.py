from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.text import fold
from sheets import limits
from sheets.actions import pictures
from sheets.forms.entrance import PassphraseForm
from sheets.forms.fields import Form, ShortText
from sheets.models import Campaign

_JSON = ".json,application/json"


class Upload(forms.FileField):
    """Whatever reads the file enforces `most`. The page knows it too, to refuse before sending."""

    default_error_messages = {
        "required": gettext_lazy("Choisis d’abord un fichier."),
        "empty": gettext_lazy("Ce fichier est vide."),
    }

    def __init__(self, accept: str, most: int, **kwargs: Any) -> None:
        super().__init__(widget=forms.FileInput(attrs={"accept": accept, "data-most": most}), **kwargs)


class ImportCampaignForm(PassphraseForm):
    file = Upload(_JSON, limits.CAMPAIGN_FILE, label=gettext_lazy("Fichier de la campagne"))


class ImportPartForm(Form):
    file = Upload(_JSON, limits.PART_FILE, label=gettext_lazy("Fichier à importer"))


class PortraitForm(Form):
    # With HEIC left out, an iPhone converts its photo to JPEG.
    image = Upload(
        "image/jpeg,image/png,image/webp,image/gif,image/avif,image/bmp",
        pictures.MAX_BYTES,
        label=gettext_lazy("Image"),
        help_text=gettext_lazy(
            "30 Mo au plus. Elle sera recadrée, réduite et débarrassée de ses métadonnées."
        ),
    )


class DeleteForm(Form):
    name = ShortText(label=gettext_lazy("Pour confirmer, écris le nom de la campagne"))

    def __init__(self, *args: Any, campaign: Campaign) -> None:
        super().__init__(*args)
        self.campaign = campaign

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.campaign.name):
            raise forms.ValidationError(_("Ce n’est pas son nom : rien n’a été supprimé."))
