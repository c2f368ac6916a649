"""Django in pools of threads for HTTP, and beside it the live socket."""

import os
import time
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sheets.hosting import addresses
from sheets.hosting.dispatch import Dispatcher
from sheets.hosting.intake import Intake

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.settings")
_django = get_wsgi_application()

from sheets.discord.relay import relaying  # noqa: E402
from sheets.live import socket  # noqa: E402 (these need Django's models loaded)

_pages = Intake(Dispatcher(_django))


async def _route(scope: Any, receive: Any, send: Any) -> None:
    with relaying() if scope["type"] == "lifespan" else nullcontext():
        await (_pages if scope["type"] == "http" else socket.application)(scope, receive, send)


_behind_proxy = ProxyHeadersMiddleware(_route, trusted_hosts=settings.PROXIES)
# Both tunnels connect from this machine, and end X-Forwarded-For with the address of their visitor.
_TUNNEL_PEERS = ["127.0.0.1", "::ffff:127.0.0.1"]
_behind_tunnel = ProxyHeadersMiddleware(_route, trusted_hosts=_TUNNEL_PEERS)


async def application(scope: Any, receive: Any, send: Any) -> None:
    tunnelled = addresses.shared.remote and (scope.get("client") or [""])[0] in _TUNNEL_PEERS
    if scope["type"] == "http" and addresses.public_address():
        headers = dict(scope["headers"])
        # TLS ends in front of us. Only a declared proxy or the tunnel can say that this request had none.
        if addresses.is_https(headers.get(b"host", b"").decode("latin-1")):
            scope["scheme"] = "https"
            if tunnelled:
                addresses.shared.visited_at = time.monotonic()
        elif settings.HTTPS and headers.get(b"x-forwarded-proto") == b"https":
            # From a proxy that does not pass the Host header on.
            scope["scheme"] = "https"
    await (_behind_tunnel if tunnelled else _behind_proxy)(scope, receive, send)
