"""The ten rulings that a table may change. The MC edits them, and the players read them."""

from dataclasses import dataclass

from django.forms import BoundField, ChoiceField
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from rules.character import HINTS
from rules.house import HouseRules
from sheets.actions.house import set_house_rules
from sheets.forms.house import HouseForm
from sheets.models import Seat
from sheets.views.access import seated
from sheets.views.gestures import key_of
from sheets.views.pages import seat_page


@dataclass(frozen=True)
class Setting:
    field: BoundField
    current: str
    usual: str


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    house = seat.campaign.house
    form = HouseForm(request.POST if request.method == "POST" else None, house=house)
    if form.is_bound and not seat.is_mc:
        raise Http404
    if form.is_valid():
        with form.refusals():
            set_house_rules(seat, key_of(request), house=form.house)
            return redirect(f"{reverse('house-rules', args=[seat.slug])}?saved")
    context = {
        "form": form,
        "groups": _groups(form, house),
        "hints": _hints(house),
        "theirs": _differences(form, house) if form.in_conflict else [],
        "saved": "saved" in request.GET and not form.is_bound,
    }
    return seat_page(request, seat, "house/rules.html", context, status=422 if form.errors else 200)


def _hints(house: HouseRules) -> dict[str, str]:
    return {code: house.hints.get(code) or hint.get(get_language()) for code, hint in HINTS.items()}


def _differences(form: HouseForm, saved: HouseRules) -> list[tuple[object, str]]:
    """The saved settings that the form would replace."""
    mine = form.house
    names = [name for name in form.declared_fields if getattr(mine, name) != getattr(saved, name)]
    hints = [(code, hint) for code, hint in _hints(saved).items() if hint != _hints(mine)[code]]
    return [*((form[name].label, _in_words(form, name, saved)) for name in names), *hints]


def _groups(form: HouseForm, house: HouseRules) -> list[tuple[str, str, list[Setting]]]:
    """Each subject, what the game itself says of it, and the settings for what it leaves unsaid."""

    def settings(*names: str) -> list[Setting]:
        return [
            Setting(form[name], _in_words(form, name, house), _in_words(form, name, HouseRules()))
            for name in names
        ]

    return [
        (
            "Destin",
            _("Le Destin se dépense après le jet, pour le monter. La Fin de session le recharge."),
            settings("destin_follows_des", "destin_at_creation", "xp_when_rescued", "destin_when_dying"),
        ),
        (
            _("Dommages"),
            _(
                "Les dommages dépendent de SOL, sauf ceux d’une arme à feu. Accepter la riposte "
                "les augmente ; un tir au jugé les divise par deux."
            ),
            settings("pv_at_creation", "riposte_damage", "half_rounds_up", "least_damage"),
        ),
        (
            _("Jets"),
            _(
                "2d6 plus un attribut : échec et 1 XP jusqu’à 6, réussite partielle de 7 à 9, "
                "réussite franche dès 10. Aider donne +1, interférer −2."
            ),
            settings("aids_add_up", "real_dice"),
        ),
    ]


def _in_words(form: HouseForm, name: str, house: HouseRules) -> str:
    field, value = form.fields[name], getattr(house, name)
    return str(dict(field.choices)[value] if isinstance(field, ChoiceField) else value)  # type: ignore[arg-type]
