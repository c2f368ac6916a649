"""Plays `tailscale` or `cloudflared`, with the real Caddy as the service's edge, on loopback.

Run as `tunnel_stand_in.py FOLDER PROGRAM ARGUMENTS…`. FOLDER/service.json says how the service behaves.
"""

import json
import os
import socket
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

CADDYFILE = """{{
admin off
auto_https off
ocsp_stapling off
default_sni {ip}
}}
https://{ip}:{port} {{
bind {ip}
tls {folder}/certificate.pem {folder}/key.pem
reverse_proxy {origin}
}}
"""


def service():
    return json.loads((folder / "service.json").read_text())


def open_edge(ip, origin):
    port = service()["port"]
    (folder / "Caddyfile").write_text(CADDYFILE.format(ip=ip, port=port, folder=folder, origin=origin))
    home = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    command = [service()["caddy"], "run", "--config", folder / "Caddyfile"]
    caddy = subprocess.Popen(command, env=home, stderr=subprocess.DEVNULL)
    with (folder / "runs").open("a") as runs:
        print(program, os.getpid(), caddy.pid, file=runs)
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((ip, port)) == 0:
                return caddy
        time.sleep(0.02)


def tailscale(command, argument):
    ip, state = "127.0.0.2", service().get("tailscale")
    name = f"{ip}:{service()['port']}"
    if (command, argument) == ("status", "--json"):
        backend = "NeedsLogin" if state == "signed-out" else "Running"
        print(json.dumps({"BackendState": backend, "Self": {"DNSName": f"{name}."}}))
        return
    assert command == "funnel"
    if state == "denied":
        sys.exit("sending serve config: Access denied: serve config denied")
    if state == "not-enabled":
        print("Funnel is not enabled. To enable, visit:\n\n  https://localhost/f/funnel?node=n1", flush=True)
        while service().get("tailscale") == "not-enabled":
            time.sleep(0.05)
    caddy = open_edge(ip, f"127.0.0.1:{int(argument)}")
    print(f"Available on the internet:\n\nhttps://{name}/", flush=True)
    caddy.wait()


def cloudflared(command, *arguments):
    assert command == "tunnel"
    options = dict(zip(arguments[::2], arguments[1::2], strict=True))
    if refusal := service().get("refusal"):
        sys.exit(refusal)
    # A new address at each run.
    ip = f"127.0.0.{10 + (folder / 'runs').read_text().count('cloudflared')}"
    open_edge(ip, options["--url"])

    class Metrics(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(503 if self.path == "/ready" and service().get("offline") else 200)
            self.end_headers()
            if self.path == "/quicktunnel":
                self.wfile.write(json.dumps({"hostname": f"{ip}:{service()['port']}"}).encode())

        def log_message(self, *arguments):
            pass

    host, port = options["--metrics"].split(":")
    HTTPServer((host, int(port)), Metrics).serve_forever()


if __name__ == "__main__":
    folder, program = Path(sys.argv[1]), sys.argv[2]
    {"tailscale": tailscale, "cloudflared": cloudflared}[program](*sys.argv[3:])
