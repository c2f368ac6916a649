"""Tailscale Funnel and Cloudflare's quick tunnels: where each program is, how it starts, and what it says."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from django.conf import settings

from sheets.hosting.child import NO_WINDOW

# A program that was installed a minute ago, or as an app, is not on this process's PATH.
USUAL_FOLDERS = {
    "darwin": ["/opt/homebrew/bin", "/usr/local/bin", "/Applications/Tailscale.app/Contents/MacOS"],
    "win32": [
        r"%ProgramFiles%\Tailscale",
        r"%ProgramFiles%\cloudflared",
        r"%ProgramFiles(x86)%\cloudflared",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    ],
}
CLOUDFLARED_FOLDERS = ["~/.cloudflared", "/etc/cloudflared", "/usr/local/etc/cloudflared"]
# So that Tailscale's app for macOS opens no window, and cloudflared does not replace itself.
ENVIRONMENT = {"TAILSCALE_BE_CLI": "1", "NO_AUTOUPDATE": "true"}
STATUS_TIMEOUT_SECONDS = 10
STATUS_EVERY_SECONDS = 20
# `tailscale funnel` that has run this long without a complaint is taken to work.
SILENCE_SECONDS = 2


class Trouble(StrEnum):
    MISSING = "missing"
    SIGNED_OUT = "signed-out"
    NOT_ENABLED = "not-enabled"
    DENIED = "denied"
    DISCONNECTED = "disconnected"
    ENDED = "ended"


@dataclass(frozen=True)
class Status:
    """With neither an address nor a trouble, the tunnel is starting."""

    address: str = ""
    trouble: Trouble | None = None
    # Where the program sends its user, and the last thing that it said.
    link: str = ""
    output: str = ""


class Unusable(Exception):
    def __init__(self, status: Status) -> None:
        self.status = status


class Tailscale:
    name = "tailscale"

    def __init__(self, path: str, port: int) -> None:
        self._path = path
        self.command = [path, "funnel", str(port)]
        self._address = self._ask_address()
        self._started = self._asked = time.monotonic()

    def status(self, output: str) -> Status:
        # The command keeps running when its user signs out or renames the machine.
        if time.monotonic() - self._asked > STATUS_EVERY_SECONDS:
            if self._ask_address() != self._address:
                raise Unusable(Status(trouble=Trouble.ENDED))
            self._asked = time.monotonic()
        if self._is_announced(output):
            return Status(self._address)
        # It prints a link, then either waits for Funnel to be enabled or exits.
        if link := _link_in(output):
            return Status(trouble=Trouble.NOT_ENABLED, link=link)
        return Status(self._address if time.monotonic() - self._started > SILENCE_SECONDS else "")

    def failure(self, output: str) -> Status:
        if "access denied" in output.lower():
            return Status(trouble=Trouble.DENIED, output=_last_lines(output))
        if not self._is_announced(output) and (link := _link_in(output)):
            return Status(trouble=Trouble.NOT_ENABLED, link=link)
        return Status(trouble=Trouble.ENDED, output=_last_lines(output))

    def _is_announced(self, output: str) -> bool:
        return self._address in output.lower() or "Available on the internet" in output

    def _ask_address(self) -> str:
        try:
            done = subprocess.run(
                [self._path, "status", "--json"],
                env=os.environ | ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=STATUS_TIMEOUT_SECONDS,
                creationflags=NO_WINDOW,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Unusable(Status(trouble=Trouble.ENDED, output=str(error))) from None
        address = _https(_field(done.stdout, "Self", "DNSName"))
        if address and _field(done.stdout, "BackendState") in ("", "Running"):
            return address
        said = done.stderr if done.stdout.lstrip().startswith("{") else done.stdout + done.stderr
        link = _link_in(f"{_field(done.stdout, 'AuthURL')} {said}")
        raise Unusable(Status(trouble=Trouble.SIGNED_OUT, link=link, output=_last_lines(said)))


class Cloudflared:
    name = "cloudflared"

    def __init__(self, path: str, port: int) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._metrics = free.getsockname()[1]
        self._address = ""
        origin, metrics = f"http://127.0.0.1:{port}", f"127.0.0.1:{self._metrics}"
        self.command = [path, "tunnel", "--url", origin, "--metrics", metrics]
        # The rules of another tunnel's configuration would apply to this one, and answer 404 to everyone.
        if any(_has_configuration(folder) for folder in CLOUDFLARED_FOLDERS):
            own = settings.DATA / "cloudflared.yml"
            own.write_text("no-autoupdate: true\n", "utf-8")
            self.command += ["--config", str(own)]

    def status(self, output: str) -> Status:
        if self._get("/ready") is None:
            return Status(self._address, Trouble.DISCONNECTED if self._address else None)
        self._address = _https(_field(self._get("/quicktunnel") or "", "hostname")) or self._address
        return Status(self._address)

    def failure(self, output: str) -> Status:
        # It logs the address of each request that fails, and a path may hold a token.
        return Status(trouble=Trouble.ENDED, output=_last_lines(re.sub(r"dest=\S+", "", output)))

    def _get(self, path: str) -> str | None:
        try:
            with closing(HTTPConnection("127.0.0.1", self._metrics, timeout=2)) as connection:
                connection.request("GET", path)
                answer = connection.getresponse()
                return answer.read().decode(errors="replace") if answer.status == 200 else None
        except (OSError, HTTPException):
            return None


# The better one first: its address lasts.
PROGRAMS: dict[str, type[Tailscale | Cloudflared]] = {"tailscale": Tailscale, "cloudflared": Cloudflared}


def installed() -> dict[str, str]:
    """The path of each program that is on this machine, by its name."""
    usual = map(os.path.expandvars, USUAL_FOLDERS.get(sys.platform, []))
    folders = os.pathsep.join([*os.get_exec_path(), *usual])
    # The app for macOS has a capital, and a disk may tell the difference.
    found = {
        name: shutil.which(name, path=folders) or shutil.which(name.title(), path=folders)
        for name in PROGRAMS
    }
    return {name: path for name, path in found.items() if path}


def _has_configuration(folder: str) -> bool:
    return any(Path(folder).expanduser().glob("config.y*ml"))


def _field(text: str, *names: str) -> str:
    """A string in a JSON document, or nothing if any part of the way to it is missing."""
    try:
        value: Any = json.loads(text)
        for name in names:
            value = value[name]
    except (ValueError, KeyError, TypeError):
        return ""
    return value if isinstance(value, str) else ""


def _https(hostname: str) -> str:
    found = re.fullmatch(
        r"(?:https://)?([a-z0-9-]+(?:\.[a-z0-9-]+)*)\.?(:[0-9]{1,5})?\.?/?", hostname.lower()
    )
    return f"https://{found[1]}{found[2] or ''}".removesuffix(":443") if found else ""


def _link_in(output: str) -> str:
    found = re.search(r"https://[\w./?=&%:#~+-]+", output, re.ASCII)
    return found[0].rstrip(".:") if found else ""


def _last_lines(output: str) -> str:
    lines = ["".join(filter(str.isprintable, line)).strip()[:300] for line in output.splitlines()]
    return "\n".join([line for line in lines if line][-4:])
