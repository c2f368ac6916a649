"""A roll, and each tap that may follow it."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from sheets.actions import harm as harms
from sheets.actions import rolls, steps
from sheets.forms.rolls import (
    CorrectionForm,
    DestinForm,
    FacesForm,
    HarmForm,
    NaeTestForm,
    OptionForm,
    QuestionForm,
    RollForm,
)
from sheets.models import Card, Entry, Seat
from sheets.models.facts import Rolled
from sheets.models.table import Table
from sheets.screens.correction import Correction
from sheets.screens.player import panel_for
from sheets.views.access import View, mc_only, seated
from sheets.views.gestures import Gesture, acts


@seated
@acts
def roll(gesture: Gesture, pj: int) -> Entry | None:
    form = gesture.read(RollForm)
    given = {name: form.cleaned_data[name] for name in ("move", "subject", "secret", "declined", "request")}
    return rolls.roll(
        gesture.seat, gesture.key, pj=pj, setup=form.setup, asked=form.asked, faces=form.faces, **given
    )


@seated
@require_safe
def panel(request: HttpRequest, seat: Seat, pj: int, move_id: str) -> HttpResponse:
    table = Table(seat.campaign)
    who = table.pj(pj)
    move = next((move for move in table.moves(who) if move.id == move_id), None)
    if not (who and move and seat.controls(who)):
        raise Http404
    context = {"panel": panel_for(table, seat, who, move, fetched=True), "move": move, "pj": who}
    return render(request, "panel/move.html", context)


def one_tap(action: Callable[..., Entry | None]) -> View:
    """The view of an action that needs nothing but what its URL names. It still wants a policy."""

    def act(gesture: Gesture, **named: int) -> Entry | None:
        return action(gesture.seat, gesture.key, **named)

    return acts(act)


def with_dice(action: Callable[..., Entry | None]) -> View:
    """The same, for an action that may be given real dice."""

    def act(gesture: Gesture, card: int) -> Entry | None:
        return action(gesture.seat, gesture.key, card=card, faces=gesture.read(FacesForm).faces)

    return acts(act)


@seated
@acts
def spend_destin(gesture: Gesture, card: int) -> Entry | None:
    return steps.spend_destin(gesture.seat, gesture.key, card=card, **gesture.read(DestinForm).cleaned_data)


@seated
@acts
def choose(gesture: Gesture, card: int) -> Entry | None:
    data = gesture.read(OptionForm).cleaned_data
    return steps.choose(gesture.seat, gesture.key, card=card, option=data["option"], chosen=not data["drop"])


@seated
@acts
def ask(gesture: Gesture, card: int) -> Entry | None:
    return steps.ask(gesture.seat, gesture.key, card=card, **gesture.read(QuestionForm).cleaned_data)


@seated
@acts
def spend_garde(gesture: Gesture, boon: int) -> Entry | None:
    return steps.spend_garde(gesture.seat, gesture.key, boon=boon, **gesture.read(QuestionForm).cleaned_data)


@seated
@require_safe
def correction(request: HttpRequest, seat: Seat, card: int) -> HttpResponse:
    table = Table(seat.campaign)
    found = table.adopt(get_object_or_404(Card.objects.visible_to(seat), ref=card, kind=Rolled.kind))
    if not found.pj or not seat.controls(found.pj):
        raise Http404
    return render(
        request, "panel/correction.html", {"fix": Correction(table, found, seat.is_mc), "card": found}
    )


@seated
@acts
def correct(gesture: Gesture, card: int) -> Entry | None:
    form = gesture.read(CorrectionForm)
    given = {name: form.cleaned_data[name] for name in ("step", "refresh")}
    return rolls.correct(gesture.seat, gesture.key, card=card, setup=form.setup, **given)


@seated
@acts
def nae_test(gesture: Gesture, card: int) -> Entry | None:
    form = gesture.read(NaeTestForm)
    item = form.cleaned_data["item"]
    return rolls.roll_owed_nae_test(gesture.seat, gesture.key, card=card, item=item, faces=form.faces)


@mc_only
@acts
def waive_nae_test(gesture: Gesture, card: int) -> Entry | None:
    item = gesture.read(NaeTestForm).cleaned_data["item"]
    return steps.waive_nae_test(gesture.seat, gesture.key, card=card, item=item)


@seated
@acts
def harm(gesture: Gesture) -> Entry | None:
    return harms.harm(gesture.seat, gesture.key, **gesture.read(HarmForm).cleaned_data)
