"""Taking the port, before anything else is done."""

import errno
import os
import socket

from sheets.hosting.problem import Problem


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise Problem(f"Port {port} is already in use. Choose another with --port.") from None
        reason = os.strerror(code) if code > 0 else "no such address"
        raise Problem(f"Cannot listen on {host!r}, port {port}: {reason}.") from None
