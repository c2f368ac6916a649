"""Taking the port, before anything else is done."""

import errno
import os
import socket

from sheets.hosting.problem import Problem

EVERYWHERE = ("0.0.0.0", "::")
# Both tunnel programs connect to 127.0.0.1.
TUNNELLED_HOSTS = ("127.0.0.1", *EVERYWHERE)
UNREAD_MILLISECONDS = 120_000
# WSAEACCES, which `os.strerror` does not know.
WINDOWS_RESERVED_PORT = 10013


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
        code = errno.EACCES if code == WINDOWS_RESERVED_PORT else code
        reason = os.strerror(code) if code > 0 else "no such address"
        raise Problem(f"Cannot listen on {host!r}, port {port}: {reason}.") from None
    # Connections inherit it. uvloop sets it by itself, but with asyncio's loop each answer would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing a connection waits for its last bytes to be read, which may be never.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MILLISECONDS)
    return listener
