"""Django in pools of threads for HTTP, and beside it the live socket."""

import os
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sheets.hosting.dispatch import Dispatcher
from sheets.hosting.intake import Intake

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.settings")
_django = get_wsgi_application()

from sheets.live import socket  # noqa: E402 (it needs Django's models loaded)

_pages = Intake(Dispatcher(_django))


async def _route(scope: Any, receive: Any, send: Any) -> None:
    await (_pages if scope["type"] == "http" else socket.application)(scope, receive, send)


_behind_proxy = ProxyHeadersMiddleware(_route, trusted_hosts=settings.PROXIES)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # The public address says that TLS ends in front of us. Only a declared proxy can say otherwise.
    if settings.HTTPS and scope["type"] == "http":
        scope["scheme"] = "https"
    await _behind_proxy(scope, receive, send)
