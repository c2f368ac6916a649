"""The forms of the seats page. They are plain posts, since most of them change what a whole page may show."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from sheets.actions import seating, seats
from sheets.actions.refusals import Refusal
from sheets.forms.fields import Form
from sheets.forms.mc import SwitchForm
from sheets.forms.seating import HandOverForm, SeatNameForm
from sheets.models import Entry, Seat, SignIn
from sheets.views.access import View, mc_only, only_acts, seated, seats_of, shows_then_acts
from sheets.views.errors import error_page
from sheets.views.gestures import Action, Gesture, Invalid, key_of
from sheets.views.links import public_link
from sheets.views.pages import seat_page
from sheets.views.seating.page import Refused, seats_page


def _posts(act: Callable[..., HttpResponse | str]) -> View:
    """`act(gesture, …)` gives a page of its own, or what to add to the seats page's address."""

    @shows_then_acts
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            # A refusal or a new link is shown at this address, where a change of language comes back.
            return redirect("seats", seat.slug)
        try:
            outcome = act(Gesture(request, seat, key_of(request)), **kwargs)
        except Invalid as invalid:
            renaming = kwargs["ref"] if "name" in invalid.errors else None
            problem = Refused(" ".join(invalid.errors.values()), renaming, request.POST.get("name", ""))
            return seats_page(request, seat, problem)
        except Refusal as refusal:
            return seats_page(request, seat, Refused(str(refusal)))
        if isinstance(outcome, HttpResponse):
            return outcome
        if not seats_of(request).filter(pk=seat.pk).exists():
            return redirect("home")
        return redirect(reverse("seats", args=[seat.slug]) + outcome)

    return view


def _back(entry: Entry | None, to: str) -> str:
    """An action that changed nothing was tapped on a page that was behind."""
    return f"#{to}" if entry else "?already=1"


@seated
@_posts
def new_link(gesture: Gesture, ref: int) -> HttpResponse:
    request, seat = gesture.request, gesture.seat
    token = seats.new_link(seat, for_seat=ref)
    address = public_link(request, "link", token)
    context = {"address": address, "holder": seat.campaign.seat_set.get(ref=ref)}
    return seat_page(request, seat, "seating/link.html", context)


@seated
@only_acts
def own_link(request: HttpRequest, seat: Seat) -> HttpResponse:
    """In a panel, so that a newcomer stays on the form of their PJ."""
    try:
        token = seats.new_link(seat)
    except Refusal as refusal:
        return error_page(request, 409, str(refusal))
    address = public_link(request, "link", token)
    return render(request, "entrance/own_link.html", {"address": address})


def _runs(action: Action, anchor: str, form: type[Form] = Form, **names: str) -> View:
    """Like `gestures.runs`, then back to the page at `anchor`, which the URL's values fill in."""

    def act(gesture: Gesture, **named: int) -> str:
        return _back(gesture.run(action, form, named, names), anchor.format(**named))

    return _posts(act)


@seated
@_posts
def rename(gesture: Gesture, ref: int) -> str:
    name = gesture.read(SeatNameForm).cleaned_data["name"]
    entry = seating.rename_seat(gesture.seat, gesture.key, seat=ref, name=name)
    if gesture.seat.campaign.seat_set.filter(ref=ref).exclude(name=name).exists():
        return f"?numbered={ref}"
    return _back(entry, f"seat-{ref}")


@seated
@_posts
def sign_out(gesture: Gesture, ref: int) -> str:
    by_link = SignIn.objects.filter(pk=ref, link__isnull=False).values_list("seat__ref", flat=True).first()
    entry = seats.sign_out(gesture.seat, gesture.key, sign_in=ref)
    return f"?revoked={by_link}" if entry and by_link else _back(entry, "places")


@mc_only
@_posts
def replace_invitation(gesture: Gesture) -> str:
    shown = gesture.request.POST.get("shown")
    return _back(seating.replace_invitation(gesture.seat, gesture.key, shown=shown), "invitation")


revoke_links = seated(_runs(seating.revoke_links, "seat-{ref}", ref="seat"))
set_mc = mc_only(_runs(seating.set_mc, "seat-{ref}", SwitchForm, ref="seat", on="is_mc"))
remove = mc_only(_runs(seating.remove_seat, "places", ref="seat"))
lend = mc_only(_runs(seating.lend_pj, "cast-{pj}", HandOverForm))
assign = mc_only(_runs(seating.assign_pj, "cast-{pj}", HandOverForm))
mark_away = mc_only(_runs(seating.mark_away, "cast-{pj}", SwitchForm, on="away"))
close_invitation = mc_only(_runs(seating.close_invitation, "invitation"))
