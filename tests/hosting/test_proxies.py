"""The recipes of deploy/, run by the real programs. Only ports, paths and the certificate are changed."""

import os
import socket
import ssl
import subprocess
from types import SimpleNamespace

import pytest

from sheets.hosting import intake, rates
from tests.hosting.machines import ROOT, eventually, free_port, is_open, program
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live

pytestmark = pytest.mark.slow
NAME = "tablee.example.org"


def recipe(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def caddy(folder, port, upstream):
    local = f"admin off\nauto_https off\nocsp_stapling off\nhttps_port {port}\n"
    changes = {
        "\tlog {": f"{local}log {{",
        f"{NAME} {{": f"{NAME}:{port} {{\nbind 127.0.0.1\ntls {folder}/fullchain.pem {folder}/privkey.pem",
        ":8000": f":{upstream}",
    }
    (folder / "Caddyfile").write_text(recipe("Caddyfile", changes))
    return [program("caddy"), "run", "--config", folder / "Caddyfile"]


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def nginx(folder, port, upstream):
    changes = {
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen [::]:80;": f"listen [::1]:{free_port()};" if has_ipv6() else "",
        "listen [::]:443 ssl http2;": f"listen [::1]:{port} ssl http2;" if has_ipv6() else "",
        "listen 443": f"listen 127.0.0.1:{port}",
        f"/etc/letsencrypt/live/{NAME}": str(folder),
        "/var/log/nginx": str(folder),
        ":8000": f":{upstream}",
    }
    spools = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    around = (
        "daemon off; master_process off; pid pid; error_log stderr; events {} http { access_log access.log;"
    )
    (folder / "nginx.conf").write_text(f"{around} {spools}\n{recipe('nginx.conf', changes)}}}")
    return [program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


@pytest.fixture(params=[caddy, nginx])
def site(request, new_machine, tmp_path):
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl"), *f"{certificate} {files}".split()], cwd=tmp_path, check=True)
    tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    port = free_port()
    address = f"https://{NAME}:{port}"
    machine = new_machine(TABLEE_PUBLIC_URL=address, TABLEE_PROXY="127.0.0.1")
    server = machine.serve()
    command = request.param(tmp_path, port, server.port)
    env = os.environ | dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    with (tmp_path / "proxy.log").open("w") as log, subprocess.Popen(command, env=env, stderr=log) as proxy:
        try:
            eventually(lambda: is_open(port) or proxy.poll() is not None)
            assert proxy.poll() is None, (tmp_path / "proxy.log").read_text()
            yield SimpleNamespace(
                address=address,
                server=server,
                links=machine.demo(),
                visitor=lambda **options: Visitor(port, address, tls=tls, **options),
            )
        finally:
            proxy.terminate()


def test_a_table_plays_through_the_proxy_and_no_log_holds_a_token(site, tmp_path):
    mc, player = (site.visitor().enter(site.links[name]) for name in ("MC", "Odo"))
    assert_a_roll_is_seen_live(mc, player)
    assert f"{site.address}/join/" in mc.get(f"{mc.seat}invite").text

    site.server.stop()
    token = site.links["MC"].rpartition("/")[2]
    assert mc.get(f"/enter/{token}").status_code == 502
    assert [log.name for log in tmp_path.rglob("*.log") if token in log.read_text()] == []


def test_too_large_a_form_gets_tablees_own_message_through_the_proxy(site):
    # Several times, since an answer that comes while the proxy still sends is lost only now and then.
    for _ in range(10):
        refused = site.visitor().request("POST", "/new", content=bytes(intake.FORM + 1))
        assert (refused.status_code, "trop gros" in refused.text) == (413, True)


def test_limits_count_each_visitor_behind_the_proxy_whatever_they_claim(site):
    guesser, neighbour = site.visitor(source="127.0.0.2"), site.visitor(source="127.0.0.3")
    tries = range(rates.WRONG_TOKENS.most * 2)
    assert 429 in (
        guesser.get("/enter/x", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code for n in tries
    )
    assert neighbour.get("/enter/x").status_code == 404
