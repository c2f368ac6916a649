"""The host, at their terminal and on their page."""

import re
from urllib.parse import urlsplit

from tests.hosting.machines import Server
from tests.hosting.visitors import Visitor


def opened(machine, *options):
    """The server that `tablee open` starts."""
    machine.prepare()
    server = Server(machine, [*machine.command, "open", "--port", "0", *(options or ["--no-browser"])])
    server.wait()
    return server


def link_in(output):
    (link,) = re.findall(r"(?m)^Host: (\S+)", output)
    return link


def host_of(output):
    """A browser that has followed the link in this output."""
    link = urlsplit(link_in(output))
    host = Visitor(link.port)
    assert host.get(link.path).headers["location"] == "/host/"
    assert host.get("/host/").status_code == 200
    return host
