"""The host's policy, and the link that signs the host in."""

from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache

from sheets.hosting import host_key
from sheets.views.access import View, public


def host_only(view: View) -> View:
    """A browser that has opened the host's link. Any other gets a 404 that says how to get the link."""
    view = public(view)

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        response = view(request, **kwargs) if host_key.is_host(request) else _closed(request)
        add_never_cache_headers(response)
        return response

    vars(guarded)["policy"] = "host"
    return guarded


@public
@never_cache
def link(request: HttpRequest, token: str) -> HttpResponse:
    """It stores nothing. The redirect keeps the secret out of the address bar of a shared screen."""
    if not host_key.is_secret(token):
        return _closed(request)
    response = redirect("host")
    response.set_cookie(
        host_key.COOKIE,
        host_key.cookie_value(),
        settings.COOKIE_AGE,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def _closed(request: HttpRequest) -> HttpResponse:
    return render(request, "host/closed.html", status=404)
