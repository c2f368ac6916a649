"""Which addresses lead to this server, and which one to give to other people."""

import ipaddress
import socket
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

# Containers, virtual machines and VPNs: private addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")
_VIRTUAL_MAKES = ("virtual", "vmware", "vpn")
# How long a visit proves that the tunnel works.
PROOF_SECONDS = 90


@dataclass
class Shared:
    """What the host has opened since the server started. Only `sharing` opens and closes it."""

    remote: bool = False
    # The tunnel's address, while it has one.
    tunnel: str = ""
    # cloudflared keeps its address while it reconnects.
    connected: bool = False
    wifi: bool = False
    visited_at: float | None = None

    def was_visited(self, within: float = PROOF_SECONDS) -> bool:
        """Whether a request has lately come in through the tunnel."""
        return self.visited_at is not None and time.monotonic() - self.visited_at < within


shared = Shared()


def public_address() -> str:
    """The address that leads here from anywhere, if there is one."""
    return str(settings.PUBLIC_URL or shared.tunnel)


def public_base(request: HttpRequest) -> str:
    """What an invitation or a personal link starts with, with no final slash."""
    if address := public_address():
        return address
    host = request.get_host()
    if (settings.LAN or shared.wifi) and is_local(split_domain_port(host)[0]) and (found := lan_addresses()):
        return url(found[0], int(request.get_port()))
    return f"{request.scheme}://{host}"


def is_public(host: str) -> bool:
    """Whether this Host header names the public address. On loopback, only the port tells them apart."""
    public = urlsplit(public_address()).netloc
    name = split_domain_port(host)[0]
    return bool(name) and (host == public or (name == split_domain_port(public)[0] and not is_local(name)))


def is_https(host: str) -> bool:
    """Whether a browser that sends this Host header is meant to have come by HTTPS."""
    return public_address().startswith("https:") and is_public(host)


def host_allowed(host: str) -> bool:
    """`host` is a Host header. An unknown name may be another site's, pointed here to read our pages."""
    name = split_domain_port(host)[0]
    if validate_host(name, {*settings.HOST_NAMES, *settings.ALLOWED_HOSTS} - {"*"}) or is_public(host):
        return True
    # On a home network the machine's address is whatever the router gave it today.
    return (settings.ANY_ADDRESS or shared.wifi) and (_address(name) is not None or name in _machine_names())


def origin_allowed(origin: str, host: str) -> bool:
    """Whether a socket with these Origin and Host headers was opened by one of our own pages."""
    own = f"{'https' if is_https(host) else 'http'}://{host.lower()}"
    return host_allowed(host) and origin.lower() in (own, *settings.CSRF_TRUSTED_ORIGINS)


def is_local(name: str) -> bool:
    """Whether this name or address means "this machine" to whoever uses it."""
    address = _address(name)
    return name == "localhost" if address is None else address.is_loopback or address.is_unspecified


def is_private(name: str) -> bool:
    """Whether this name means something only on a home network."""
    address = _address(name)
    return address.is_private if address else name.endswith(".local") or "." not in name


def lan_addresses() -> list[str]:
    """The addresses by which other machines may reach this one, the likeliest home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(make in name for make in _VIRTUAL_MAKES)
        for each in adapter.ips:
            if isinstance(each.ip, str) and not (address := ipaddress.ip_address(each.ip)).is_loopback:
                rank = (address.is_link_local, virtual, not address.is_private, each.ip[:8] != "192.168.")
                ranked.append((rank, each.ip))
    return [address for _, address in sorted(ranked)]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _machine_names() -> tuple[str, ...]:
    machine = socket.gethostname().lower()
    return settings.SERVING_ON.lower() or machine, machine, machine.partition(".")[0] + ".local"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None
