from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from sheets import limits
from sheets.forms.fields import Form, Number, ShortText

_LONGEST_OFFSET = 16 * 60
_FURTHEST = timedelta(days=5 * 365)


class ScribeForm(Form):
    scribe = Number(required=False)


class NextGameForm(Form):
    """`when` is in ISO 8601. Unless it names its own, it is `offset` minutes ahead of UTC."""

    when = ShortText(limits.NAME)
    offset = Number(-_LONGEST_OFFSET, _LONGEST_OFFSET, required=False)

    def clean_when(self) -> datetime:
        try:
            when = datetime.fromisoformat(self.cleaned_data["when"])
        except ValueError:
            raise forms.ValidationError(_("Choisis un jour et une heure.")) from None
        if abs(when.replace(tzinfo=UTC) - datetime.now(UTC)) > _FURTHEST:
            raise forms.ValidationError(_("Cette date est à plus de cinq ans d’ici. Vérifie l’année."))
        return when

    def arguments(self) -> dict[str, Any]:
        when, offset = self.cleaned_data["when"], timedelta(minutes=self.cleaned_data["offset"] or 0)
        return {"when": when.replace(tzinfo=when.tzinfo or timezone(offset)).astimezone(UTC)}
