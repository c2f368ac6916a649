"""A browser is known by a random cookie, of which the server keeps only the hash."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sheets.actions.seats import Device
from sheets.models.seat import DEVICE_COOKIE as COOKIE
from sheets.models.tokens import digest, new_token

# The longest that browsers allow. Each page seen renews it.
_AGE = 400 * 24 * 3600
_MACHINES = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")
_BROWSERS = {"Firefox": "Firefox", "FxiOS": "Firefox", "Edg": "Edge", "Chrome": "Chrome", "Safari": "Safari"}


def device_cookie(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """The cookie comes with the first page, so that a form sent twice comes from the same device."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.COOKIES.get(COOKIE):
            request.COOKIES[COOKIE] = new_token()
        response = get_response(request)
        # A form posted from another site arrives without the cookie, and must not replace it.
        wanted = response.status_code < 400 and (response.status_code in (302, 303) or _is_page(response))
        if wanted and not request.headers.get("HX-Request"):
            secure = settings.CSRF_COOKIE_SECURE
            response.set_cookie(
                COOKIE, request.COOKIES[COOKIE], _AGE, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return middleware


def _is_page(response: HttpResponse) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


def device_of(request: HttpRequest) -> Device:
    agent = request.headers.get("User-Agent", "")
    machine = next((name for name in _MACHINES if name in agent), "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "")
    return Device(digest(request.COOKIES[COOKIE]), " · ".join(filter(None, (machine, browser))))
