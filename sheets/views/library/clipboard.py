"""What `clipboard.js` asks for when a paste carries HTML."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from sheets.models import Seat
from sheets.views.access import mc_only, only_acts


@mc_only
@only_acts
def markdown(request: HttpRequest, seat: Seat) -> HttpResponse:
    # Its HTML parsers would add a tenth to the server's start.
    from sheets.forms.clipboard import TooLarge, to_markdown

    try:
        return JsonResponse({"markdown": to_markdown(request.POST.get("html", ""))})
    except TooLarge:
        notice = _("Texte collé sans ses titres ni ses listes : pour les garder, copie moins à la fois.")
        return JsonResponse({"markdown": "", "notice": notice})
