"""A tap that changes something: read it, act once, and answer with all that its screen has missed."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.errors import RulesError
from sheets.actions import dropping
from sheets.actions.refusals import NotYours, Refusal
from sheets.forms.fields import Form
from sheets.models import Campaign, Entry, Seat
from sheets.models.campaign import Position
from sheets.models.table import Table
from sheets.screens.screen import PAGE, Screen
from sheets.views.access import View, only_acts

F = TypeVar("F", bound=Form)
Action = Callable[..., Entry | None]

# The browser has long reported such a tap as not sent, so it must not fire now.
LATE_SECONDS = 20


class Invalid(Exception):
    def __init__(self, form: Form) -> None:
        self.errors = {name: str(errors[0]) for name, errors in form.errors.items()}


@dataclass(frozen=True)
class Gesture:
    request: HttpRequest
    seat: Seat
    key: str | None
    # Added to the response, if the action goes through.
    headers: dict[str, str] = field(default_factory=dict)

    def read(self, form_class: type[F]) -> F:
        form = form_class(self.request.POST)
        if not form.is_valid():
            raise Invalid(form)
        return form

    def run(
        self, action: Action, form: type[Form], named: dict[str, Any], names: dict[str, str]
    ) -> Entry | None:
        """Give an action what the URL has `named` and what the form holds. `names` has its own for some."""
        given = named | self.read(form).arguments()
        return action(self.seat, self.key, **{names.get(name, name): each for name, each in given.items()})


def key_of(request: HttpRequest) -> str | None:
    """The gesture's one-time key: a header from a script, or the `key` field of a plain form."""
    key = request.headers.get("Tablee-Key") or request.POST.get("key", "")
    return key if re.fullmatch(r"[\w-]{1,64}", key, re.ASCII) else None


def acts(act: Action) -> View:
    """Turn `act(gesture, …)` into a seat's view. A refusal is a 422 whose messages name their fields."""

    @only_acts
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
        gesture = Gesture(request, seat, key_of(request))
        try:
            _refuse_if_of_another_history(gesture)
            _refuse_if_late(gesture)
            entry = act(gesture, **kwargs)
            if dropping.is_drop(entry):
                raise Refusal(_("Ce geste a été abandonné : rien n’a été joué."))
        except Invalid as invalid:
            return _refuse(gesture, invalid.errors)
        except Refusal as refusal:
            return _refuse(gesture, {refusal.field: str(refusal)}, refusal)
        except RulesError as error:
            return _refuse(gesture, {"": error.text.get(get_language())})
        update = _update(gesture, entry)
        return HttpResponse(update, headers={**receipt(entry), **gesture.headers})

    return view


def runs(action: Action, form: type[Form] = Form, **names: str) -> View:
    """The view of an action that needs only its URL and a form. It still wants a policy."""
    return acts(lambda gesture, **named: gesture.run(action, form, named, names))


@only_acts
def drop(request: HttpRequest, seat: Seat) -> HttpResponse:
    """See that the gesture with this key never counts. The answer has a receipt if it already has."""
    gesture = Gesture(request, seat, key_of(request))
    try:
        entry = dropping.drop(seat, gesture.key) if gesture.key else None
    except Refusal as refusal:
        return _refuse(gesture, {"": str(refusal)})
    return HttpResponse(_update(gesture), headers=receipt(entry) if entry else {})


def receipt(entry: Entry | None) -> dict[str, str]:
    """Tells the browser that its gesture is done, and which card it made or changed."""
    if dropping.is_drop(entry):
        return {}
    return {"Tablee-Done": str(entry.card.ref if entry and entry.card else 0)}


def recorded(seat: Seat, key: str | None) -> Entry | None:
    return Entry.objects.filter(campaign=seat.campaign_id, key=key, seat=seat).first() if key else None


def catch_up(request: HttpRequest, seat: Seat, table: Table) -> str:
    # As the table has it: an action may have changed this very seat's rights.
    current = table.seats[seat.pk]
    if current.removed:
        raise NotYours
    name, opened = request.headers.get("Tablee-Screen", PAGE), request.headers.get("Tablee-Open", "").split()
    return Screen(table, current, name, opened).catch_up(*position_of(request, seat.campaign))


def position_of(request: HttpRequest, campaign: Campaign) -> Position:
    since = request.headers.get("Tablee-Since", "")
    entry = int(since) if re.fullmatch(r"[0-9]{1,9}", since) else campaign.last_entry
    return Position(entry, request.headers.get("Tablee-History", ""))


def _refuse_if_of_another_history(gesture: Gesture) -> None:
    """The cards and PJs that such a tap names by their refs may now be other ones."""
    seat = gesture.seat
    if not seat.campaign.continues(position_of(gesture.request, seat.campaign)) and not recorded(
        seat, gesture.key
    ):
        raise Refusal(_("La table est revenue à une sauvegarde : ce geste n’a pas été joué."))


def _update(gesture: Gesture, entry: Entry | None = None) -> str:
    table = (entry and entry.table) or Table(get_object_or_404(Campaign, pk=gesture.seat.campaign_id))
    return catch_up(gesture.request, gesture.seat, table)


def _refuse(gesture: Gesture, errors: Mapping[str, str], refusal: Refusal | None = None) -> HttpResponse:
    messages = render_to_string("refusal.html", {"errors": errors, "refusal": refusal})
    return HttpResponse(_update(gesture) + messages, status=422)


def _refuse_if_late(gesture: Gesture) -> None:
    sent = gesture.request.headers.get("Tablee-Sent", "")
    late = re.fullmatch(r"[0-9]{1,12}", sent) and time.time() - int(sent) > LATE_SECONDS
    if late and not recorded(gesture.seat, gesture.key):
        raise Refusal(_("Ce geste est arrivé trop tard : rien n’a été joué. Tu peux le refaire."))
