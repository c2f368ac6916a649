from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.text import fold
from sheets import limits
from sheets.actions import pictures
from sheets.forms.entrance import PassphraseForm
from sheets.forms.fields import Flag, Form, ShortText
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


class ImportPackForm(Form):
    file = Upload(_JSON, limits.CAMPAIGN_FILE, label=gettext_lazy("Fichier à importer"))


class Uploads(Upload):
    """Several files at once. An empty one is welcome, since a note may be just a name."""

    def __init__(self, accept: str, most: int, **kwargs: Any) -> None:
        super().__init__(accept, most, allow_empty_file=True, **kwargs)
        self.widget.allow_multiple_selected = True
        self.widget.attrs |= {
            "multiple": True,
            "data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
            "data-too-many": gettext_lazy("Au-delà de {most} fichiers, envoie-les dans un zip."),
        }

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file) for file in data or [None]]


class ImportNotesForm(Form):
    file = Uploads(
        ".zip,.md,.markdown,.jpg,.jpeg,.png,.webp,.gif,.avif,.bmp",
        limits.CAMPAIGN_FILE,
        label=gettext_lazy("Fichiers à importer"),
        help_text=gettext_lazy(
            "Le zip d’un coffre Obsidian ou d’un Carnet, ou des fichiers .md et leurs images."
        ),
    )


class AcceptNotesForm(Form):
    upload = ShortText(required=False)
    keep_both = Flag()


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
