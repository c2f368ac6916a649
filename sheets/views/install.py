"""What a phone needs to put Tablée on its home screen."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from sheets.views.access import public

INK = "#14171c"
ICONS = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("maskable-512", 512, "maskable")]


@public
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{name}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": use}
        for name, side, use in ICONS
    ]
    app = {
        "id": "/",
        "name": "Tablée",
        "description": _("Ta fiche, tes dés et ta table."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": INK,
        "theme_color": INK,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@public
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker serves only the addresses below its own, so it cannot be a static file."""
    source = Path(settings.STATICFILES_DIRS[0], "js/worker.js").read_text("utf-8")
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")
