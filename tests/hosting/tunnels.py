"""A machine whose PATH holds stand-ins for the tunnel programs, and nothing else."""

import json
import shlex
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosting import tunnel_stand_in
from tests.hosting.machines import free_port, program
from tests.hosting.visitors import Visitor

TAILSCALE = "127.0.0.2"
# cloudflared's address at each of its runs.
CLOUDFLARE = ["127.0.0.10", "127.0.0.11", "127.0.0.12"]


class Tunnels:
    def __init__(self, machine):
        if sys.platform != "linux":
            pytest.skip("elsewhere, Tablée also looks outside PATH, and could find a real tunnel program")
        self.folder, self.port = machine.folder / "tunnels", free_port()
        (self.folder / "bin").mkdir(parents=True)
        (self.folder / "runs").touch()
        self.behave()
        names = ",".join(f"IP:{ip}" for ip in [TAILSCALE, *CLOUDFLARE])
        request = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=edge "
            f"-addext subjectAltName={names} -keyout key.pem -out certificate.pem"
        )
        subprocess.run(
            [program("openssl"), *request.split()], cwd=self.folder, check=True, capture_output=True
        )
        self._certificate = self.folder / "certificate.pem"
        machine.env |= {"PATH": str(self.folder / "bin"), "SSL_CERT_FILE": str(self._certificate)}

    def install(self, *names):
        for name in names:
            command = shlex.join(
                [sys.executable, "-I", "-S", tunnel_stand_in.__file__, str(self.folder), name]
            )
            script = self.folder / "bin" / name
            script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            script.chmod(0o700)

    def behave(self, **how):
        draft = self.folder / "service.draft"
        draft.write_text(json.dumps({"port": self.port, "caddy": program("caddy"), **how}))
        draft.replace(self.folder / "service.json")

    def address(self, ip):
        return f"https://{ip}:{self.port}"

    def visitor(self, ip, **options):
        tls = ssl.create_default_context(cafile=self._certificate)
        return Visitor(self.port, self.address(ip), tls=tls, via=ip, **options)

    def running(self):
        """The ids of the stand-ins and of their Caddies that are alive, oldest first."""
        runs = (self.folder / "runs").read_text().splitlines()
        return [int(pid) for run in runs for pid in run.split()[1:] if _is_alive(pid)]


def _is_alive(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False
