from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.text import is_blank
from sheets import limits
from sheets.forms.fields import Form, Number, Prose
from sheets.models.mentions import without_mentions
from sheets.models.tokens import version_of


class WordsForm(Form):
    text = Prose(required=False)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if is_blank(without_mentions(text)):
            raise forms.ValidationError(_("Écris d’abord quelques mots."))
        return text


class ReplyForm(WordsForm):
    pj = Number(required=False)


class PostForm(ReplyForm):
    # « table », « mc », or the ref of one player's seat.
    to = forms.RegexField(r"^(mc|table|[0-9]{1,9})\Z")

    def arguments(self) -> dict[str, Any]:
        values = super().arguments()
        to = values.pop("to")
        return values | {"secret": to == "mc", "recipient": int(to) if to.isdigit() else None}


class EditingForm(Form):
    # The text that the form started from.
    shown = Prose(required=False)

    def arguments(self) -> dict[str, Any]:
        return {"text": self.cleaned_data["text"], "seen": version_of(self.cleaned_data["shown"])}


class RewritingForm(EditingForm, WordsForm):
    pass


class NarrationForm(EditingForm):
    text = Prose(limits.ANSWER, required=False)
