"""Finding a webhook's address in whatever was pasted, and choosing what goes to it."""

import html
import re
import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.text import plain
from sheets.forms.fields import Form
from sheets.models.discord import Address, Category

# A host name stands alone or follows its scheme: one in another address's path or query is not Discord's.
_START = r"""(?:^|[\s<(\["'«“*|])(?:\w*[:=])?(?:https?://)?"""
_HOST = r"(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com(?::443)?"
_PATH = r"/api(?:/v[0-9]{1,2})?/webhooks/"
_WORD = "[A-Za-z0-9_-]"
_ADDRESS = re.compile(
    rf"{_START}{_HOST}{_PATH}(?P<hook>[0-9]{{1,20}})/(?P<token>{_WORD}{{1,200}})(?![\w%…-]|\.\.\.)"
    r"(?:/(?:github|slack))?(?!/\S*[\w.])/?(?:\?(?P<query>[\w=&-]*))?",
    re.IGNORECASE | re.ASCII,
)
_THREAD = re.compile(r"(?:^|&)thread_id=([^&]*)")


def read_address(text: str) -> Address:
    """No refusal repeats the text, which is a secret."""
    # Markdown escapes underscores, JSON escapes slashes, and a keyboard joins two hyphens.
    text = "".join(each for each in text if each != "\\" and unicodedata.category(each) != "Cf")
    text = plain(html.unescape(text).replace("—", "--"))
    found = {_address(match) for match in _ADDRESS.finditer(text)}
    if len(found) == 1:
        return found.pop()
    if found:
        raise forms.ValidationError(_("Ce texte contient plusieurs adresses. N’en colle qu’une."))
    if re.search(_START + _HOST + _PATH, text, re.IGNORECASE | re.ASCII):
        raise forms.ValidationError(_("Cette adresse est coupée ou abîmée. Recopie-la depuis Discord."))
    if re.search(rf"discord\.gg/|{_HOST}/(?:channels|invite)/", text, re.IGNORECASE):
        raise forms.ValidationError(
            _("C’est le lien d’un salon ou une invitation. Il faut celui de « Copier l’URL du webhook ».")
        )
    raise forms.ValidationError(
        _("Ce n’est pas l’adresse d’un webhook Discord. Elle commence par discord.com/api/webhooks.")
    )


def _address(match: re.Match[str]) -> Address:
    thread = _THREAD.search(match["query"] or "")
    if thread and not re.fullmatch("[0-9]{1,20}", thread[1]):
        raise forms.ValidationError(_("Après « thread_id= », il faut l’identifiant du fil, en chiffres."))
    return Address(match["hook"], match["token"], thread[1] if thread else "")


class _NeverFilled(forms.TextInput):
    def format_value(self, value: object) -> None:
        return None


class AddressForm(Form):
    url = forms.CharField(
        label=gettext_lazy("Adresse du webhook"),
        widget=_NeverFilled({"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}),
        error_messages={"required": gettext_lazy("Colle ici l’adresse du webhook.")},
    )

    def clean_url(self) -> Address:
        return read_address(self.cleaned_data["url"])

    def arguments(self) -> dict[str, Any]:
        return {"address": self.cleaned_data["url"]}


class ChoicesForm(Form):
    categories = forms.MultipleChoiceField(
        choices=Category.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Langue des messages"), choices=settings.LANGUAGES, widget=forms.RadioSelect
    )
