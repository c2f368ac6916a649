"""Taking the port, before anything else is done."""

import errno
import os
import socket

from sheets.hosting.problem import Problem

UNREAD_MILLISECONDS = 120_000


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise Problem(f"Port {port} is already in use. Choose another with --port.") from None
        reason = os.strerror(code) if code > 0 else "no such address"
        raise Problem(f"Cannot listen on {host!r}, port {port}: {reason}.") from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing a connection waits for its last bytes to be read, which may be never.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MILLISECONDS)
    return listener
