"""Who may reach each view. Every routed view has one of these policies, and outsiders get 404.

A view takes only GET and HEAD, unless it is marked `only_acts` or `shows_then_acts`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods

from sheets.actions.refusals import NotYours
from sheets.models import PJ, Seat
from sheets.models.queries import signed_in_seat
from sheets.models.table import Table
from sheets.views.devices import device_of
from sheets.views.links import is_navigation, own_address

View = Callable[..., HttpResponseBase]
V = TypeVar("V", bound=View)


class OutOfReach(Http404):
    """The device does hold this seat, but what it asks for is gone, or is not the seat's."""

    def __init__(self, seat: Seat, *, mc_only: bool = False) -> None:
        super().__init__()
        self.seat, self.mc_only = seat, mc_only


def only_acts(view: V) -> V:
    vars(view)["methods"] = ["POST"]
    return view


def shows_then_acts(view: V) -> V:
    vars(view)["methods"] = ["GET", "HEAD", "POST"]
    return view


def under(policy: str, view: View) -> View:
    checked = require_http_methods(getattr(view, "methods", ["GET", "HEAD"]))(view)
    vars(checked)["policy"] = policy
    return checked


def public(view: View) -> View:
    """Anyone. What such a view shows depends on the device, or on a token in its URL."""
    return under("public", view)


def seated(view: View) -> View:
    """A device signed in to the seat that the URL names. The view gets that `Seat` in place of its slug.

    What the seat may do to a given PJ or card is for the action to say, under the campaign's lock.
    """
    return _guard(view, "seated", lambda seat: True)


def mc_only(view: View) -> View:
    return _guard(view, "mc", lambda seat: seat.is_mc)


def seats_of(request: HttpRequest) -> QuerySet[Seat]:
    seats = Seat.objects.filter(removed=False, sign_ins__device=device_of(request).digest)
    return seats.select_related("campaign")


def controlled_pj(table: Table, seat: Seat, ref: int) -> PJ:
    pj = table.pj(ref)
    if pj is None or not seat.controls(pj):
        raise Http404
    return pj


def _guard(view: View, policy: str, allows: Callable[[Seat], bool]) -> View:
    view = under(policy, view)

    @wraps(view)
    def guarded(request: HttpRequest, seat: str, **kwargs: Any) -> HttpResponseBase:
        found = signed_in_seat(seat, device_of(request).digest)
        if found is None:
            if address := own_address(request, seat):
                return redirect(address)
            raise Http404
        if not allows(found):
            raise OutOfReach(found, mc_only=True)
        try:
            response = view(request, found, **kwargs)
        except (NotYours, Http404):
            raise OutOfReach(found) from None
        if response.status_code == 405 and is_navigation(request):
            # A change of language comes back to the address of the form that the page answered.
            response = redirect("table", found.slug)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_store=True)
        return response

    return guarded
