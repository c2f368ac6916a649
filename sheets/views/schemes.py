"""One server answers by HTTPS on its public address, and by plain HTTP on 127.0.0.1 and the Wi-Fi."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect

from sheets.hosting import addresses

Handler = Callable[[HttpRequest], HttpResponse]


def follow_scheme(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        secure, public = request.is_secure(), addresses.is_https(request.META.get("HTTP_HOST", ""))
        if public and not secure:
            return HttpResponsePermanentRedirect(addresses.public_address() + request.get_full_path())
        response = get_response(request)
        # WebKit drops a Secure cookie that comes by plain HTTP, even from 127.0.0.1.
        for cookie in response.cookies.values():
            cookie["secure"] = secure
        if public:
            response.setdefault("Strict-Transport-Security", f"max-age={settings.HSTS_SECONDS}")
            response.setdefault("Cross-Origin-Opener-Policy", "same-origin")
        return response

    return middleware
