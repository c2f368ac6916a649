from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from rules.bands import Band
from rules.moves import Move
from rules.text import fold
from sheets.forms.fields import Flag, Form, Number, ShortText
from sheets.models import PJ


def _select(label: str, listed: list[tuple[str, str]]) -> forms.ChoiceField:
    choices, errors = [("", _("Tous")), *listed], {"invalid_choice": _("Ce choix n’est pas dans la liste.")}
    return forms.ChoiceField(label=label, choices=choices, required=False, error_messages=errors)


class HistoryForm(Form):
    q = ShortText(
        200, label=gettext_lazy("Chercher"), required=False, widget=forms.TextInput(attrs={"type": "search"})
    )
    session = Number(1, label=gettext_lazy("Séance"), required=False, widget=forms.Select)
    facts = Flag(label=gettext_lazy("Faits établis"))
    before = Number(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: Any, *, sessions: Iterable[int], pjs: Iterable[PJ], moves: Iterable[Move]
    ) -> None:
        super().__init__(data)
        names = {move.id: move.name for move in moves}
        self.fields |= {
            "pj": _select("PJ", [(str(pj.ref), pj.name) for pj in pjs]),
            "move": _select("Move", sorted(names.items(), key=lambda move: fold(move[1]))),
            "band": _select(_("Résultat"), [(band.value, band.label.get(get_language())) for band in Band]),
        }
        widget = self.fields["session"].widget
        widget.attrs.clear()
        widget.choices = [("", _("Toutes")), *((n, _("Séance %(number)d") % {"number": n}) for n in sessions)]

    @property
    def condition(self) -> Q:
        asked = self.cleaned_data
        wanted = {
            "session": asked["session"],
            "pj__ref": asked["pj"],
            "move_id": asked["move"],
            # A réussite fracassante is a réussite franche too.
            "band__in": {"": [], Band.FULL.value: [Band.FULL.value, Band.SMASHING.value]}.get(
                asked["band"], [asked["band"]]
            ),
            "established": asked["facts"],
            "ref__lt": asked["before"],
        }
        return Q(**{name: value for name, value in wanted.items() if value})
