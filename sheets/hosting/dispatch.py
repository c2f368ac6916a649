"""Runs each request in the threads of its kind, or answers 503 at once when too many wait for them."""

from io import BytesIO
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext as _

from sheets.hosting import intake
from sheets.hosting.intake import Message, Receive, Send
from sheets.hosting.lanes import RETRY_AFTER_SECONDS, Busy, ClientLeft, Lane, Limits

# Each wait ends before the page's script gives up, so that it hears when to come back.
LIMITS = {
    "health": Limits(at_once=1, waiting=50, wait_seconds=5),
    "taps": Limits(at_once=4, waiting=200, wait_seconds=6),
    "polls": Limits(at_once=2, waiting=30, wait_seconds=0.5),
    "pages": Limits(at_once=4, waiting=100, wait_seconds=6),
    # Nothing asks again for a script that was refused, or sends a file a second time.
    "static": Limits(at_once=4, waiting=2000, wait_seconds=30),
    "transfers": Limits(at_once=3, waiting=50, wait_seconds=120),
}


def kind_of(method: str, path: str) -> str:
    name = path.rpartition("/")[2]
    if path == "/healthz":
        return "health"
    if path.startswith("/static/"):
        return "static"
    if "export" in name or (method == "POST" and intake.largest_body(path) > intake.FORM):
        return "transfers"
    # With a HEAD, a screen asks whether it can be reloaded yet.
    if method == "HEAD" or name in ("updates", "presence"):
        return "polls"
    return "pages" if method == "GET" else "taps"


class Dispatcher:
    def __init__(self, django: Any) -> None:
        self._lanes = {kind: Lane(limits) for kind, limits in LIMITS.items()}
        self._threads: dict[str, Any] = {
            kind: WSGIMiddleware(django, workers=limits.at_once) for kind, limits in LIMITS.items()
        }

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        kind = kind_of(scope["method"], scope["path"])
        # A write is carried out even if its sender has left: closing a page must not lose its last words.
        only_reads = scope["method"] in ("GET", "HEAD") and not intake.has_body(scope)
        lane, holding = self._lanes[kind], True

        async def departure() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        async def release_then_send(message: Message) -> None:
            # The view has finished by now, and a slow reader must not keep the next request waiting.
            nonlocal holding
            if holding:
                holding = False
                lane.release()
            await send(message)

        try:
            await lane.acquire(departure if only_reads else None)
        except ClientLeft:
            return
        except Busy:
            await _answer_busy(scope, send)
            return
        try:
            await self._threads[kind](scope, _no_body if only_reads else receive, release_then_send)
        finally:
            if holding:
                lane.release()


async def _no_body() -> Message:
    return {"type": "http.request"}


async def _answer_busy(scope: Message, send: Send) -> None:
    """Plain text from the event loop, since a thread is just what is lacking."""
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        body = _("Le serveur est débordé. Rien n’a changé : réessaie dans quelques secondes.").encode()
    headers = [
        (b"content-type", b"text/plain; charset=utf-8"),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"retry-after", b"%d" % RETRY_AFTER_SECONDS),
    ]
    if scope["method"] == "GET":
        # A browser then loads the page again by itself.
        headers.append((b"refresh", b"%d" % (2 * RETRY_AFTER_SECONDS)))
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body})
