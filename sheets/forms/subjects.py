from django.utils.translation import gettext as _

from sheets.forms.fields import Form, Number, ShortText


class NameForm(Form):
    name = ShortText()


class FilingForm(Form):
    page = Number(required=False)
    name = ShortText(required=False)

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["page"] or self.cleaned_data["name"]):
            self.add_error("name", _("Choisis une page, ou écris un nom."))
