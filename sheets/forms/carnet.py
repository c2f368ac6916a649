from django import forms
from django.utils.translation import gettext as _

from sheets import limits
from sheets.forms.archive import PortraitForm
from sheets.forms.fields import Flag, Form, Number, Prose, Refs, ShortText
from sheets.models import PageKind


class KindForm(Form):
    kind = forms.ChoiceField(choices=PageKind.choices)


class NewPageForm(Form):
    name = ShortText()
    kind = forms.ChoiceField(choices=PageKind.choices, required=False)

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or PageKind.NOTE)


class ReadersForm(Form):
    seats = Refs(required=False)


class MergeForm(Form):
    into = Number()


class TheoryForm(Form):
    text = Prose(limits.ANSWER)


class TickForm(Form):
    field = forms.ChoiceField(choices=[("text", "text"), ("secret", "secret")])
    line = Number()
    seen = forms.CharField()
    on = Flag()


class PictureForm(Form):
    image = PortraitForm.base_fields["image"]


class NameForm(Form):
    name = ShortText()


class FilingForm(Form):
    page = Number(required=False)
    name = ShortText(required=False)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["page"] or self.cleaned_data["name"]):
            self.add_error("name", _("Choisis une page, ou écris un nom."))
