"""A device's theme and switches. Safari ends a script's cookies after a week, so the server sets them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from sheets.views.access import only_acts, public

SWITCHES = ("sound", "vibration", "awake", "shortcuts")
CHOICES = {"theme": ("", "dark", "light"), **{f"tablee_{name}": ("on", "off") for name in SWITCHES}}


@public
@only_acts
def keep(request: HttpRequest) -> HttpResponse:
    name, value = request.POST.get("name", ""), request.POST.get("value", "")
    if value not in CHOICES.get(name, ()):
        return HttpResponseBadRequest()
    response = HttpResponse(status=204)
    response.set_cookie(name, value, settings.COOKIE_AGE, samesite="Lax")
    return response
