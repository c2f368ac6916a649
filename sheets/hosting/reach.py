"""Who can reach this server, and what a stranger may do on it."""

from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from sheets.hosting import addresses, host_key
from sheets.hosting.addresses import shared

Reach = Literal["computer", "network", "internet", "tunnel", "tunnel-down"]


def reach_of(link: str) -> Reach:
    """From where a link that `addresses.public_base` began can be opened."""
    if shared.remote:
        return "tunnel" if shared.tunnel and shared.connected else "tunnel-down"
    name = urlsplit(link).hostname or ""
    if addresses.is_local(name):
        return "computer"
    return "internet" if settings.PUBLIC_URL and not addresses.is_private(name) else "network"


def only_host_creates() -> bool:
    return (shared.remote or shared.wifi) and not settings.PASSPHRASE


def may_create(request: HttpRequest) -> bool:
    """Whether this browser may create or import a campaign. Any passphrase is for its form to check."""
    return not only_host_creates() or host_key.is_host(request)
