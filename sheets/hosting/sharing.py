"""The host's choice to open the server to the Wi-Fi or to the internet, kept from one start to the next."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import segno
from django.conf import settings
from pydantic import BaseModel, ValidationError

from sheets.hosting import addresses, links
from sheets.hosting.addresses import shared
from sheets.hosting.listening import EVERYWHERE, TUNNELLED_HOSTS
from sheets.hosting.problem import Problem
from sheets.hosting.tunnel import Tunnel
from sheets.hosting.tunnel_programs import Trouble

if TYPE_CHECKING:
    from sheets.hosting.movable import MovableServer

NOTICE = (
    "Sharing on the internet. Anyone who has the address can open the home page and the rules;\n"
    "a campaign opens only to its invitation or a personal link. Nothing else on this machine is shared.\n"
    "The tunnel's operator carries the traffic. To stop sharing, run `tablee open` and use the host's page."
)
ADVICE = {
    Trouble.MISSING: (
        "Sharing needs one of two free programs, and Tablée downloads neither. Install one:\n"
        "  Tailscale, with an account, for an address that lasts: https://tailscale.com/download\n"
        "  cloudflared, with no account, for a new address each time: "
        "https://github.com/cloudflare/cloudflared/releases"
    ),
    Trouble.SIGNED_OUT: "Tailscale is off or signed out. Open it and sign in, or run: tailscale up",
    Trouble.NOT_ENABLED: "Funnel is not enabled on your Tailscale account. Enable it here:",
    Trouble.DENIED: "Tailscale refuses this user. Run once: sudo tailscale set --operator=$USER",
    Trouble.DISCONNECTED: "The tunnel has lost its connection, and is reconnecting.",
    Trouble.ENDED: "The tunnel has stopped. Trying again.",
}


class Choice(BaseModel):
    remote: bool = False
    # Empty for the best one that is installed.
    program: str = ""
    wifi: bool = False
    # The last address of each kind, and the kinds whose change the host has yet to acknowledge.
    last: dict[str, str] = {}
    changed: set[str] = set()


class Sharing:
    def __init__(self, server: "MovableServer") -> None:
        self._server, self._first_host = server, server.host
        self._file: Path = settings.DATA / "sharing.json"
        # One for the host's commands, which wait for the tunnel's thread, and one that this thread takes too.
        self._commands, self._state = threading.RLock(), threading.RLock()
        self._said: object = None
        self.tunnel: Tunnel | None = None
        try:
            self.choice = Choice.model_validate_json(self._file.read_bytes())
        except (OSError, ValidationError):
            self.choice = Choice()

    @property
    def can_tunnel(self) -> bool:
        return not settings.PUBLIC_URL and self._first_host in TUNNELLED_HOSTS

    @property
    def can_switch_wifi(self) -> bool:
        """Not if the command line has already opened the server to the network."""
        return not settings.PUBLIC_URL and self._first_host == "127.0.0.1"

    @property
    def listens_everywhere(self) -> bool:
        return self._server.host in EVERYWHERE

    @property
    def wifi_addresses(self) -> list[str]:
        hosts = addresses.lan_addresses() if self.listens_everywhere else [self._server.host]
        return [addresses.url(each, self._server.port) for each in hosts if not addresses.is_local(each)]

    @property
    def address_changed(self) -> bool:
        """Whether the invitations that were sent carry another address than those made now."""
        return ("remote" if shared.tunnel else "wifi" if shared.wifi else "") in self.choice.changed

    def resume_wifi(self) -> None:
        if self.choice.wifi and self.can_switch_wifi:
            try:
                self.set_wifi(True)
            except Problem as problem:
                _say(f"Cannot serve the Wi-Fi again: {problem}")

    def resume_tunnel(self, *, asked: bool) -> None:
        """`asked` is `--share`, which holds for this run only."""
        if (asked or self.choice.remote) and self.can_tunnel:
            self.open_tunnel(self.choice.program, remember=False)

    def set_wifi(self, on: bool) -> None:
        with self._commands:
            if on != shared.wifi:
                self._server.move_to("0.0.0.0" if on else self._first_host)
            with self._state:
                shared.wifi = self.choice.wifi = on
                self._note("wifi", next(iter(self.wifi_addresses), ""))

    def open_tunnel(self, program: str = "", *, remember: bool = True) -> None:
        """A tunnel that works is left alone, since starting it again may change its address."""
        with self._commands:
            tunnel = self.tunnel
            if not tunnel or tunnel.status.trouble or program not in ("", tunnel.program):
                self.end()
                _say(NOTICE)
                self.tunnel = Tunnel(self._server.port, program, self._follow)
                shared.remote = True
                self.tunnel.start()
                if remember:
                    self.choice.program = program
            with self._state:
                self.choice.remote |= remember
                self._save()

    def close_tunnel(self) -> None:
        with self._commands:
            self.end()
            with self._state:
                shared.remote = self.choice.remote = False
                self._save()
        _say("No longer sharing on the internet.")

    def acknowledge(self) -> None:
        with self._state:
            self.choice.changed.clear()
            self._save()

    def end(self) -> None:
        """End the tunnel's program, and leave the choice as it is."""
        with self._commands:
            if self.tunnel:
                self.tunnel.stop()
            with self._state:
                self.tunnel, self._said, shared.tunnel = None, None, ""
                self.publish()

    def publish(self) -> None:
        """Tell the other commands which address their links start with."""
        host, port = self._server.host, self._server.port
        nearby = self.wifi_addresses if settings.LAN or shared.wifi else []
        here = addresses.url("127.0.0.1" if host in EVERYWHERE else host, port)
        with suppress(OSError):
            links.note_address(addresses.public_address() or next(iter(nearby), here))

    def _follow(self, tunnel: Tunnel) -> None:
        status = tunnel.status
        with self._state:
            if tunnel is not self.tunnel:
                return
            shared.tunnel, shared.connected, shared.visited_at = status.address, not status.trouble, None
            changed = self._note("remote", status.address)
        # A failure that repeats is said once, whatever the times in its output.
        if self._said == (news := (status.address, status.trouble, status.link)):
            return
        self._said = news
        if status.trouble:
            _say("\n".join(filter(None, [ADVICE[status.trouble], status.link, status.output])))
        else:
            again = "\nThe address has changed: send the invitation again." if changed else ""
            _say(f"Public address: {status.address}{again}", qr_of=status.address)

    def _note(self, kind: str, address: str) -> bool:
        """Store the choice and the address, and say whether the latter replaces another."""
        changed = bool(address) and self.choice.last.get(kind, address) != address
        if changed:
            self.choice.changed.add(kind)
        if address:
            self.choice.last[kind] = address
        self._save()
        self.publish()
        return changed

    def _save(self) -> None:
        # A file that is cut short reads as "share nothing", which is the safe way to fail.
        try:
            self._file.write_text(self.choice.model_dump_json(), "utf-8")
        except OSError as error:
            _say(f"Cannot remember the choice in {self._file}: {error.strerror}.")


# Set by `tablee serve`. Under any other server there is nothing to switch.
current: Sharing | None = None


def print_qr(address: str) -> None:
    segno.make_qr(address).terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)


def _say(text: str, qr_of: str = "") -> None:
    # The terminal may be gone, and the tunnel must go on.
    with suppress(OSError):
        print(text, flush=True)
        if qr_of and sys.stdout.isatty():
            print_qr(qr_of)
