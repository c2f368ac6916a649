"""A browser is known by a random cookie, of which the server keeps only the hash.

A request without cookies may come from a newcomer, or from a seated browser that left them out this once.
Its answer must suit both, so it replaces nothing that a seat or an open page depends on.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.http.response import HttpResponseBase
from django.middleware.csrf import CSRF_SECRET_LENGTH, CsrfViewMiddleware

from sheets.actions.seats import Device
from sheets.models import SignIn
from sheets.models.seat import DEVICE_COOKIE
from sheets.models.tokens import digest, new_token

# Stands for the device until it has a seat, so that a form sent twice comes from the same device.
NEWCOMER_COOKIE = "tablee_newcomer"
# Keys of `request.META`.
_TOKEN, _CSRF_SECRET = "tablee.device", "tablee.csrf"
_MACHINES = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")
_BROWSERS = {"Firefox": "Firefox", "FxiOS": "Firefox", "Edg": "Edge", "Chrome": "Chrome", "Safari": "Safari"}

Handler = Callable[[HttpRequest], HttpResponse]


def device_cookie(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        wanted = response.status_code < 400 and (response.status_code in (302, 303) or _is_page(response))
        if wanted and not request.htmx:  # type: ignore[attr-defined]
            name = DEVICE_COOKIE if _is_known(request) else NEWCOMER_COOKIE
            # Each page seen renews it.
            response.set_cookie(name, _token(request), settings.COOKIE_AGE, httponly=True, samesite="Lax")
            if name == DEVICE_COOKIE and request.COOKIES.get(NEWCOMER_COOKIE):
                response.delete_cookie(NEWCOMER_COOKIE, samesite="Lax")
        return response

    return middleware


def _token(request: HttpRequest) -> str:
    sent = request.COOKIES.get(DEVICE_COOKIE) or request.COOKIES.get(NEWCOMER_COOKIE)
    return str(request.META.setdefault(_TOKEN, sent or new_token()))


def _is_known(request: HttpRequest) -> bool:
    if request.COOKIES.get(DEVICE_COOKIE):
        return True
    # Other pages must stay readable while the database is down.
    may_be_seated = request.method == "POST" or request.path_info.startswith("/t/")
    return may_be_seated and SignIn.objects.filter(device=device_of(request).digest).exists()


def _is_page(response: HttpResponse) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


def device_of(request: HttpRequest) -> Device:
    agent = request.headers.get("User-Agent", "")
    machine = next((name for name in _MACHINES if name in agent), "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "")
    return Device(digest(_token(request)), " · ".join(filter(None, (machine, browser))))


class DeviceCsrf(CsrfViewMiddleware):
    """A known device's pages carry a CSRF token derived from its cookie, since Django's may be replaced.

    Django's own middleware comes next, and accepts a token that matches its cookie if this one has not.
    """

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> None:
        device, name = request.COOKIES.get(DEVICE_COOKIE), settings.CSRF_COOKIE_NAME
        if not device:
            return
        derived, sent = digest(f"csrf {device}")[:CSRF_SECRET_LENGTH], request.COOKIES.get(name)
        if sent:
            request.META[_CSRF_SECRET] = request.META["CSRF_COOKIE"]
            request.COOKIES[name] = derived
            super().process_view(request, *view_and_arguments)
            request.COOKIES[name] = sent
        request.META["CSRF_COOKIE"] = derived

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # The cookie is renewed with the value that it had: a newcomer's page or a program may rely on it.
        if settings.CSRF_COOKIE_NAME in response.cookies and _CSRF_SECRET in request.META:
            response.cookies[settings.CSRF_COOKIE_NAME] = request.META[_CSRF_SECRET]
        return response

    def _reject(self, request: HttpRequest, reason: str) -> HttpResponse:
        # This answer is never sent, so it is not worth a page.
        return HttpResponseForbidden()
