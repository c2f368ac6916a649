"""Error pages. They read nothing from the database, which may be what has failed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from sheets.forms.entrance import LinkForm
from sheets.forms.pasted_link import links_in
from sheets.models.seat import DEVICE_COOKIE
from sheets.views.access import OutOfReach


def error_page(request: HttpRequest, status: int, message: str, **context: object) -> HttpResponse:
    if request.htmx:  # type: ignore[attr-defined]
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    title = _("Tu n’as pas de place à cette table") if status == 404 else _("Ça n’a pas marché")
    context = {"status": status, "title": title, "message": message, **context}
    return render(request, "error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 400, _("Tablée n’a pas compris cette demande. Rien n’a changé."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("Cette page a expiré, ou les cookies sont bloqués. Recharge-la, puis recommence.")
    return error_page(request, 403, message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, OutOfReach):
        if exception.mc_only:
            message = _("Tu as toujours ta place, mais ce n’est pas, ou plus, une place de MC.")
        else:
            message = _("Tu as toujours ta place, mais ceci n’existe plus, ou n’est pas à toi.")
        response = error_page(request, 404, message, title=_("Hors de portée"), held=exception.seat)
    else:
        message = _(
            "Ce lien ne mène nulle part, ou cet appareil n’y a plus accès. Demande un nouveau lien au MC."
        )
        # A browser that left its cookie out may well send it the next time.
        again = request.method == "GET" and DEVICE_COOKIE not in request.COOKIES
        again = again and request.path_info.startswith("/t/")
        # A chat may have taken the punctuation after a link for a part of it.
        mangled = not request.resolver_match and links_in(request.path_info)
        form = LinkForm(initial={"link": request.path_info} if mangled else None)
        response = error_page(request, 404, message, again=again, link_form=form)
    # A device forgets a seat on this answer, so it must be able to tell it from a proxy's.
    response["Tablee-Missing"] = "1"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Le serveur a trébuché. Tout ce qui figure au journal est sauf : réessaie dans un instant.")
    return error_page(request, 500, message)
