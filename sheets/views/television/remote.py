"""The MC's page for the table's screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sheets.actions.journal import Action
from sheets.forms.fields import Form
from sheets.models import Seat
from sheets.models.table import Table
from sheets.models.television import Television
from sheets.screens.television import shown_page
from sheets.views.access import View, mc_only, only_acts
from sheets.views.gestures import key_of
from sheets.views.links import public_link
from sheets.views.pages import seat_page


@mc_only
def page(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _render(request, seat)


def button(action: Action[...], form_class: type[Form] = Form) -> View:
    """The view of one of that page's forms."""

    @mc_only
    @only_acts
    def view(request: HttpRequest, seat: Seat) -> HttpResponse:
        form = form_class(request.POST)
        if form.is_valid():
            with form.refusals():
                action(seat, key_of(request), **form.arguments())
                return redirect("tv-remote", seat.slug)
        return _render(request, seat, form)

    return view


def _render(request: HttpRequest, seat: Seat, refused: Form | None = None) -> HttpResponse:
    television = Television.objects.select_related("campaign").filter(campaign=seat.campaign).first()
    errors = refused.errors.values() if refused else ()
    context: dict[str, object] = {"refusals": [message for each in errors for message in each]}
    if television:
        context |= {
            "television": television,
            "address": public_link(request, "tv-link", television.token),
            "door": public_link(request, "tv-code"),
            "shown": shown_page(Table(television.campaign), television),
        }
    return seat_page(request, seat, "television/remote.html", context, status=422 if refused else 200)
