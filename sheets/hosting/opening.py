"""Giving the host their link: in the terminal, and in a browser."""

import os
import sys
import webbrowser

from django.conf import settings

from sheets.hosting import host_key


def lines(address: str) -> list[str]:
    found = [f"Host: {_link(address)}"]
    if settings.PUBLIC_URL:
        found.append(f"From another machine: {_link(settings.PUBLIC_URL)}")
    return [*found, "Keep that link to yourself: it opens every campaign on this server."]


def browse(address: str) -> None:
    # With no desktop, Python would start a text browser over the server's own terminal.
    desktop = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if not (desktop and webbrowser.open(_link(address))):
        print("No browser could be opened. Copy the Host link into one.", flush=True)


def _link(address: str) -> str:
    return f"{address}/host/enter/{host_key.secret()}"
