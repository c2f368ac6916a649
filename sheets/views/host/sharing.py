"""The address to share, on the host's page, and the buttons that open the server to others."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _

from sheets.hosting import addresses, reach, sharing
from sheets.hosting.addresses import shared
from sheets.hosting.problem import Problem
from sheets.hosting.tunnel_programs import PROGRAMS, Status, installed
from sheets.models.tokens import digest
from sheets.views.access import only_acts
from sheets.views.errors import error_page
from sheets.views.host.access import host_only


@dataclass(frozen=True)
class Remote:
    """A tunnel that the host has asked for."""

    status: Status
    program: str
    # Whether a request has come through it. None until its address has been tried.
    reached: bool | None


@dataclass(frozen=True)
class Shown:
    address: str
    reach: reach.Reach
    address_changed: bool
    only_host_creates: bool
    can_tunnel: bool
    has_tunnelled: bool
    installed: list[str]
    remote: Remote | None
    can_switch_wifi: bool
    wifi: bool
    wifi_addresses: list[str]

    @property
    def version(self) -> str:
        return digest(repr(self))[:16]


def context(request: HttpRequest) -> dict[str, object]:
    """What `host/sharing.html` shows."""
    return {"sharing": _shown(request), "explains": "install" in request.GET}


def _shown(request: HttpRequest) -> Shown:
    switches, address, remote = sharing.current, addresses.public_base(request), None
    if switches and (tunnel := switches.tunnel):
        reached = shared.was_visited() or (False if tunnel.checked else None)
        remote = Remote(tunnel.status, tunnel.program, reached)
    return Shown(
        address=address,
        reach=reach.reach_of(address),
        address_changed=bool(switches and switches.address_changed),
        only_host_creates=reach.only_host_creates(),
        can_tunnel=bool(switches and switches.can_tunnel),
        has_tunnelled=bool(switches and "remote" in switches.choice.last),
        installed=list(installed()),
        remote=remote,
        can_switch_wifi=bool(switches and switches.can_switch_wifi),
        wifi=shared.wifi,
        wifi_addresses=switches.wifi_addresses if switches and not settings.PUBLIC_URL else [],
    )


@host_only
def section(request: HttpRequest) -> HttpResponse:
    """For refetch.js, which asks again and again."""
    shown = _shown(request)
    if request.headers.get("Tablee-Shown") == shown.version:
        return HttpResponse(status=204)
    return render(request, "host/sharing_section.html", {"sharing": shown, "explains": False})


@host_only
@only_acts
def open_tunnel(request: HttpRequest) -> HttpResponse:
    if not (sharing.current and sharing.current.can_tunnel):
        return _fixed(request)
    if not installed():
        # Nothing is remembered: a program installed months later for another purpose must not start sharing.
        return _back("?install=1#sharing-programs")
    program = request.POST.get("program", "")
    sharing.current.open_tunnel(program if program in PROGRAMS else "")
    return _back()


@host_only
@only_acts
def close_tunnel(request: HttpRequest) -> HttpResponse:
    if sharing.current:
        sharing.current.close_tunnel()
    return _back()


@host_only
@only_acts
def switch_wifi(request: HttpRequest, on: bool) -> HttpResponse:
    if not (sharing.current and sharing.current.can_switch_wifi):
        return _fixed(request)
    try:
        sharing.current.set_wifi(on)
    except Problem:
        message = _(
            "Tablée n’a pas pu s’ouvrir au Wi-Fi : un autre programme y occupe sans doute le même port. "
            "Ferme-le, ou relance Tablée avec « tablee open --port %(port)d »."
        )
        return error_page(request, 409, message % {"port": settings.PORT + 1})
    return _back()


@host_only
@only_acts
def acknowledge(request: HttpRequest) -> HttpResponse:
    if sharing.current:
        sharing.current.acknowledge()
    return _back()


def _back(place: str = "#sharing") -> HttpResponse:
    return redirect(reverse("host") + place)


def _fixed(request: HttpRequest) -> HttpResponse:
    return error_page(request, 409, _("L’adresse de ce serveur est fixée par la commande qui l’a lancé."))


urlpatterns = [
    path("sharing", section, name="host-sharing"),
    path("remote-on", open_tunnel, name="host-remote-on"),
    path("remote-off", close_tunnel, name="host-remote-off"),
    path("wifi-on", switch_wifi, {"on": True}, name="host-wifi-on"),
    path("wifi-off", switch_wifi, {"on": False}, name="host-wifi-off"),
    path("address-seen", acknowledge, name="host-address-seen"),
]
