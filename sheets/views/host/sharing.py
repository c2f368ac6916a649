"""The address to share, on the host's page."""

from django.http import HttpRequest
from django.urls import URLPattern

from sheets.hosting import addresses

urlpatterns: list[URLPattern] = []


def context(request: HttpRequest) -> dict[str, object]:
    """What `host/sharing.html` shows."""
    return {"address": addresses.public_base(request)}
