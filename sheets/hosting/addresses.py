"""Which addresses lead to this server, and which one to give to other people."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

# Containers, virtual machines and VPNs: private addresses that a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")
_VIRTUAL_MAKES = ("virtual", "vmware", "vpn")


def public_base(request: HttpRequest) -> str:
    """What an invitation or a personal link starts with, with no final slash."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    host = request.get_host()
    if settings.LAN and is_local(split_domain_port(host)[0]) and (found := lan_addresses()):
        return url(found[0], int(request.get_port()))
    return f"{request.scheme}://{host}"


def host_allowed(host: str) -> bool:
    """`host` is a Host header. An unknown name may be another site's, pointed here to read our pages."""
    name = split_domain_port(host)[0]
    if settings.ANY_ADDRESS:
        return _address(name) is not None or validate_host(name, settings.HOST_NAMES)
    return validate_host(name, settings.ALLOWED_HOSTS)


def origin_allowed(origin: str, host: str) -> bool:
    """Whether a socket with these Origin and Host headers was opened by one of our own pages."""
    if not host_allowed(host):
        return False
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    return not settings.HTTPS and origin.lower() == f"http://{host.lower()}"


def is_local(name: str) -> bool:
    """Whether this name or address means "this machine" to whoever uses it."""
    address = _address(name)
    return name == "localhost" if address is None else address.is_loopback or address.is_unspecified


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


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def local_only(address: str) -> bool:
    """Whether a phone would be unable to open this address."""
    return is_local(urlsplit(address).hostname or "")
