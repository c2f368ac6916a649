"""What the server does for submit.js, which sends plain forms by fetch."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse


def sent_by_script(request: HttpRequest) -> bool:
    return "Tablee-Form" in request.headers


def restores_draft(request: HttpRequest) -> bool:
    """Whether the fields are only to be shown again, with their rows and preview, and not saved."""
    return "draft" in request.POST


def visible_redirects(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """fetch would follow a redirect itself, and lose its fragment. The script is given the address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if sent_by_script(request) and response.status_code in (302, 303):
            response.status_code = 204
            response["Tablee-Location"] = response["Location"]
            del response["Location"]
        return response

    return middleware
