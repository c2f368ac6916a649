import unicodedata

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from sheets.forms.fields import Form


class LanguageForm(Form):
    language = forms.ChoiceField(choices=settings.LANGUAGES)


class CodeForm(Form):
    code = forms.CharField(
        label=_("Code de l’écran"),
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false", "autofocus": True}
        ),
    )

    def clean_code(self) -> str:
        """Whatever its case, and whatever was typed between its groups."""
        return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", self.cleaned_data["code"]))).upper()
