from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rules.dice import Formula, parse_dice
from rules.errors import RulesError
from rules.numbers import parse_number
from rules.text import MAX_MARKS, cannot_fit, clean, is_blank, piles_up_marks, signed
from sheets import limits
from sheets.actions.refusals import Refusal, too_long


@contextmanager
def as_validation() -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise forms.ValidationError(error.text.get(get_language())) from None


def refuse_piled_marks(text: str) -> None:
    if piles_up_marks(text):
        raise RulesError(
            f"Ce texte empile plus de {MAX_MARKS} accents sur une même lettre. Retire-les, puis réessaie.",
            f"This text piles more than {MAX_MARKS} accents on one letter. Remove them, then try again.",
        )


def typed_text(text: str, limit: int) -> str:
    """Clean what someone typed. A text far over `limit` is left as it is, for the caller to refuse."""
    if cannot_fit(text, limit):
        return text
    refuse_piled_marks(text)
    return clean(text)


def _refuse_long(text: str) -> None:
    if len(text) > limits.ANSWER:
        raise forms.ValidationError(too_long(text, limits.ANSWER))


class Form(forms.Form):
    use_required_attribute = False

    def full_clean(self) -> None:
        # Django's own text fields, such as a passphrase, have no limit unless they are given one.
        for field in self.fields.values():
            if isinstance(field, forms.CharField) and field.max_length is None:
                field.validators.append(_refuse_long)
        super().full_clean()

    def arguments(self) -> dict[str, Any]:
        """What a valid form gives to its action."""
        return dict(self.cleaned_data)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show an action's refusal as this form's error. The code after the block then runs."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, str(refusal))
        except RulesError as error:
            self.add_error(None, error.text.get(get_language()))


class Prose(forms.Field):
    """Text of several lines. The limit is not put on the widget, which would cut a paste in silence."""

    widget: Any = forms.Textarea(attrs={"rows": 3})
    default_error_messages = {"required": gettext_lazy("Il faut remplir ce champ.")}

    def __init__(self, limit: int = limits.PROSE, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.limit = limit

    def tidy(self, text: str) -> str:
        return text.strip()

    def to_python(self, value: object) -> str:
        with as_validation():
            text = self.tidy(typed_text(str(value or ""), self.limit))
        if len(text) > self.limit:
            raise forms.ValidationError(too_long(text, self.limit))
        return text


class ShortText(Prose):
    widget: Any = forms.TextInput(attrs={"autocomplete": "off"})

    def __init__(self, limit: int = limits.NAME, **kwargs: Any) -> None:
        super().__init__(limit, **kwargs)

    def tidy(self, text: str) -> str:
        return " ".join(text.split())


class Number(forms.Field):
    """A whole number as people type it. Left empty, it is None."""

    widget: Any = forms.TextInput(attrs={"autocomplete": "off"})
    default_error_messages = {"required": gettext_lazy("Il faut un nombre.")}

    def __init__(self, least: int = 0, most: int = 999_999_999, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.least, self.most = least, most
        if least >= 0:
            self.widget.attrs["inputmode"] = "numeric"

    def to_python(self, value: object) -> int | None:
        if value is None or is_blank(str(value)):
            return None
        with as_validation():
            number = parse_number(str(value))
        if not self.least <= number <= self.most:
            show = signed if self.least < 0 else str
            words = {"least": show(self.least), "most": show(self.most)}
            raise forms.ValidationError(_("Il faut un nombre de %(least)s à %(most)s.") % words)
        return number


class Refs(forms.Field):
    """The rows ticked in a list, by ref."""

    widget: Any = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        return [ref for ref in map(Number().to_python, value or ()) if ref is not None]


class Dice(forms.Field):
    widget: Any = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "off"})
    default_error_messages = {"required": gettext_lazy("Écris un nombre ou une formule, comme 3 ou 1d6+1.")}

    def to_python(self, value: object) -> Formula | None:
        if not str(value or "").strip():
            return None
        with as_validation():
            return parse_dice(str(value))


class Flag(forms.BooleanField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
