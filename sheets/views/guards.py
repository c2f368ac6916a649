"""The middleware that refuses a wrong host, too large a body or too many requests, and explains an outage."""

import errno
import math
import re
from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets.hosting import addresses, health, intake, rates
from sheets.hosting.rates import Allowance
from sheets.hosting.reach import may_create
from sheets.views.errors import error_page

_SEAT_PATH = re.compile(r"/tv?/([^/]{1,40})/(.*)")
_FILE_PATH = re.compile(r"(.*/)?(portrait|import|export)")
_TOKEN_PAGES = ("invitation", "link", "tv-link", "tv-code")
_CREATING_PAGES = ("create", "demo", "import", "copy-campaign")


class Guards:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response
        factor = settings.RATE_FACTOR
        creating, joining = Allowance(rates.CREATING, factor), Allowance(rates.JOINING, factor)
        self._posts = {
            "create": creating,
            "demo": creating,
            "copy-campaign": creating,
            "import": Allowance(rates.IMPORTING, factor),
            "invitation": joining,
            "link": joining,
            "open-link": joining,
        }
        self._wrong_tokens = Allowance(rates.WRONG_TOKENS, factor)
        self._acting = Allowance(rates.ACTING, factor)
        self._reading = Allowance(rates.READING, factor)
        self._files = Allowance(rates.FILES, factor)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := _wrong_host(request) or _too_large(request):
            return refusal
        response = self._get_response(request)
        if _page(request) in _TOKEN_PAGES and response.status_code not in (404, 410, 429):
            self._wrong_tokens.give_back(_visitor(request))
        return response

    def process_view(self, request: HttpRequest, *view_and_arguments: object) -> HttpResponse | None:
        visitor, page, posting = _visitor(request), _page(request), request.method == "POST"
        # The import's own page too, so that nobody sends a large file for nothing.
        if page in _CREATING_PAGES and (posting or page == "import") and not may_create(request):
            message = _(
                "Ici, seule la personne qui héberge Tablée crée ou importe des campagnes. "
                "Si c’est toi, lance « tablee open » sur son ordinateur, puis recommence."
            )
            return _refuse(request, 403, message)
        wait = 0
        if seat := _SEAT_PATH.match(request.path_info):
            # Showing a portrait is ordinary reading.
            heavy = (file := _FILE_PATH.match(seat[2])) and (posting or file[2] == "export")
            allowance = self._files if heavy else self._acting if posting else self._reading
            wait = allowance.take(f"{visitor} {seat[1]}")
        if posting and page in self._posts and not wait:
            wait = self._posts[page].take(visitor)
        if page in _TOKEN_PAGES and not wait:
            wait = self._wrong_tokens.take(visitor)
        return _too_many(request, wait) if wait else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        no_space = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        # A bare DatabaseError is how SQLite reports a damaged file.
        lost = isinstance(error, OperationalError | InterfaceError | InternalError)
        if not (no_space or lost or type(error) is DatabaseError):
            return None
        health.report(error)
        if no_space or health.disk_is_full():
            message = _("Le disque du serveur est plein. Préviens la personne qui l’héberge, puis réessaie.")
        else:
            message = _(
                "Le serveur n’arrive pas à lire ou à enregistrer ses données. Réessaie dans un instant ; "
                "si ça dure, préviens la personne qui l’héberge."
            )
        return _refuse(request, 503, message, retry_after=5)


def _wrong_host(request: HttpRequest) -> HttpResponse | None:
    host = request.META.get("HTTP_HOST") or request.META.get("SERVER_NAME", "")
    # A load balancer asks for /healthz by whatever address it knows.
    if request.path_info == "/healthz" or addresses.host_allowed(host):
        return None
    if settings.PUBLIC_URL:
        message = _("Tablée se trouve à cette adresse : %(address)s") % {"address": settings.PUBLIC_URL}
    else:
        message = _("Tablée ne connaît pas cette adresse. Si tu l’héberges, mets-la dans TABLEE_PUBLIC_URL.")
    # Plain text, since whatever renders a page may ask for the host again.
    return HttpResponse(message, "text/plain; charset=utf-8", 400)


def _too_large(request: HttpRequest) -> HttpResponse | None:
    most = intake.largest_body(request.path_info)
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > most:
        return _refuse(request, 413, _("Cet envoi est bien trop gros : rien n’a été enregistré."))
    if request.META.get("asgi.scope", {}).get(intake.NO_ROOM):
        message = _("Le serveur n’a pas la place de recevoir ce fichier pour l’instant. Réessaie plus tard.")
        return _refuse(request, 503, message, retry_after=60)
    return None


def _too_many(request: HttpRequest, seconds: int) -> HttpResponse:
    if seconds <= 10:
        message = _("Doucement ! Trop de demandes d’un coup. Réessaie dans quelques secondes.")
    else:
        minutes = math.ceil(seconds / 60)
        message = ngettext(
            "Trop de demandes depuis ta connexion. Réessaie dans %(minutes)d minute.",
            "Trop de demandes depuis ta connexion. Réessaie dans %(minutes)d minutes.",
            minutes,
        ) % {"minutes": minutes}
    return _refuse(request, 429, message, retry_after=seconds)


def _refuse(request: HttpRequest, status: int, message: str, *, retry_after: int = 0) -> HttpResponse:
    response = error_page(request, status, message)
    if retry_after:
        response["Retry-After"] = retry_after
    return response


def _visitor(request: HttpRequest) -> str:
    return rates.address_key(request.META.get("REMOTE_ADDR", ""))


def _page(request: HttpRequest) -> str:
    return (request.resolver_match and request.resolver_match.url_name) or ""
