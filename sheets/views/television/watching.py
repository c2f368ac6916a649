"""What a television opens. Its token goes into a cookie, so that no address on screen lets anyone in."""

from functools import wraps
from typing import Any

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from sheets.actions.portraits import CONTENT_TYPE
from sheets.actions.television import redeem_code
from sheets.forms.television import CodeForm
from sheets.models import Picture, Portrait
from sheets.models.table import Table
from sheets.models.television import TELEVISION_COOKIE, Television, television_at
from sheets.screens.television import TelevisionScreen
from sheets.views.access import View, public, shows_then_acts, under
from sheets.views.gestures import position_of
from sheets.views.links import public_link


def watching(view: View) -> View:
    """A device that holds the screen's token. The view gets that `Television`, and speaks its language."""
    view = under("watching", view)

    @wraps(view)
    def guarded(request: HttpRequest, table: str, **kwargs: Any) -> HttpResponseBase:
        television = television_at(table, request.COOKIES.get(TELEVISION_COOKIE, ""))
        if television is None:
            return _cut(request)
        with translation.override(television.language):
            response = view(request, television, **kwargs)
        response["Content-Language"] = television.language
        patch_cache_control(response, private=True, no_store=True)
        return response

    return guarded


def _cut(request: HttpRequest) -> HttpResponse:
    response = render(request, "television/code.html", {"form": CodeForm(), "cut": True}, status=404)
    response["Tablee-Missing"] = "1"
    patch_cache_control(response, no_store=True)
    return response


def _let_in(television: Television) -> HttpResponse:
    address = reverse("tv-screen", args=[television.campaign.slug])
    response = redirect(address)
    response.set_cookie(
        TELEVISION_COOKIE, television.token, settings.COOKIE_AGE, path=address, httponly=True, samesite="Lax"
    )
    return response


@public
@never_cache
def link(request: HttpRequest, token: str) -> HttpResponse:
    television = Television.objects.filter(token=token).first()
    return _let_in(television) if television else _cut(request)


@public
@shows_then_acts
def code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if television := redeem_code(form.cleaned_data["code"]):
            return _let_in(television)
        form.add_error("code", _("Ce code est faux, périmé ou déjà utilisé. Le MC peut en donner un autre."))
    # A 404, so that the guards count it as a wrong token.
    return render(request, "television/code.html", {"form": form}, status=404 if form.errors else 200)


def _screen(television: Television) -> TelevisionScreen:
    return TelevisionScreen(Table(television.campaign), television)


@watching
def page(request: HttpRequest, television: Television) -> HttpResponse:
    context = {"campaign": television.campaign, "part": _screen(television).part}
    return render(request, "television/screen.html", context)


@watching
def updates(request: HttpRequest, television: Television) -> HttpResponse:
    return HttpResponse(_screen(television).catch_up(*position_of(request, television.campaign)))


@watching
def picture(request: HttpRequest, television: Television, picture: int) -> HttpResponse:
    known = Picture.objects.filter(campaign=television.campaign, page__revealed=True, page__present=True)
    return HttpResponse(bytes(get_object_or_404(known, ref=picture).image), content_type=CONTENT_TYPE)


@watching
def portrait(request: HttpRequest, television: Television, pj: int) -> HttpResponse:
    found = get_object_or_404(Portrait, pj__in=Table(television.campaign).party, pj__ref=pj)
    return HttpResponse(bytes(found.image), content_type=CONTENT_TYPE)


@watching
def invitation(request: HttpRequest, television: Television) -> HttpResponse:
    """A picture of its own, since a part is drawn without a request, and so without the public address."""
    if not television.inviting:
        raise Http404
    address = public_link(request, "invitation", television.invitation)
    response = HttpResponse(content_type="image/svg+xml")
    drawing = segno.make(address, error="m")
    drawing.save(response, kind="svg", light="#fff", border=3, scale=6)  # type: ignore[arg-type]
    return response
