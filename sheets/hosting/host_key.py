"""The secret that makes a browser the host's. An address proves nothing: a tunnel's visitors are local."""

import hmac

from django.conf import settings
from django.http import HttpRequest

from sheets.hosting import folder

COOKIE = "tablee_host"


def secret() -> str:
    """Read at each use, so that deleting its file ends every link and sign-in, with no restart."""
    return folder.secret(settings.DATA / "host-key", 24)


def is_secret(token: str) -> bool:
    return _same(token, secret())


def cookie_value() -> str:
    """Derived, so that the browser does not keep the link itself."""
    return hmac.new(secret().encode(), b"host cookie", "sha256").hexdigest()


def is_host(request: HttpRequest) -> bool:
    sent = request.COOKIES.get(COOKIE)
    try:
        return sent is not None and _same(sent, cookie_value())
    except OSError:
        # Error pages ask too, and the data folder may be what has failed.
        return False


def _same(sent: str, expected: str) -> bool:
    return hmac.compare_digest(sent.encode(errors="replace"), expected.encode())
