"""Sharing from the host's page and from a terminal, with the real server."""

import os
import re
import signal
import socket
import sys

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from sheets.hosting import rates
from sheets.hosting.listening import listen
from tests.hosting.hosts import host_of, opened
from tests.hosting.machines import eventually
from tests.hosting.tunnels import CLOUDFLARE, TAILSCALE, Tunnels
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live

LIKE_WINDOWS = """
import sys; sys.modules["uvloop"] = None
from sheets.hosting import movable; movable.ON_WINDOWS = True
"""
# The network's address stays on loopback.
ON_A_NETWORK = """
from sheets.hosting import addresses; addresses.lan_addresses = lambda: ["127.0.0.5"]
is_local = addresses.is_local; addresses.is_local = lambda name: name != "127.0.0.5" and is_local(name)
from sheets.cli import main; main()
"""


@pytest.fixture
def tunnels(machine):
    return Tunnels(machine)


def shown(host):
    return host.get("/host/sharing").text


def until_shown(host, words):
    return eventually(lambda: words in (section := shown(host)) and section)


def press(host, button, **form):
    answer = host.post(f"/host/{button}", **form)
    assert answer.status_code == 302, answer.text
    return answer.headers["location"]


def invitation_of(mc):
    return re.search(r'value="(\S+/join/\S+)"', mc.get(f"{mc.seat}invite").text)[1]


def creates(visitor, **form):
    visitor.get("/")
    return visitor.post("/new", name="La Brume", **form).status_code


@pytest.mark.slow
def test_a_table_plays_through_a_tunnel_that_dies_and_comes_back_elsewhere(machine, tunnels):
    tunnels.install("cloudflared")
    server = opened(machine)
    host, first, second = host_of(server.output), *map(tunnels.address, CLOUDFLARE[:2])
    mc = host.enter(machine.demo()["MC"])
    assert '<details id="sharing-public" open>' in shown(host)
    assert "que sur cet ordinateur" in mc.get(f"{mc.seat}invite").text

    press(host, "remote-on")
    assert "a changé" not in until_shown(host, first)
    assert invitation_of(mc).startswith(f"{first}/join/")
    assert "marche de partout" in mc.get(f"{mc.seat}invite").text
    links = machine.demo()
    assert links["Odo"].startswith(f"{first}/enter/")
    assert_a_roll_is_seen_live(*(tunnels.visitor(CLOUDFLARE[0]).enter(links[name]) for name in ("MC", "Odo")))
    assert "Ça marche" in shown(host)
    running = tunnels.running()
    press(host, "remote-on")
    assert tunnels.running() == running

    os.kill(running[0], signal.SIGKILL)
    assert "a changé" in until_shown(host, second)
    assert "The tunnel has stopped" in server.output
    assert invitation_of(mc).startswith(f"{second}/join/")
    assert set(running).isdisjoint(tunnels.running())
    assert Visitor(server.port, first).get("/").status_code == 400
    assert_a_roll_is_seen_live(*(tunnels.visitor(CLOUDFLARE[1]).enter(links[name]) for name in ("MC", "Odo")))
    press(host, "address-seen")
    assert "a changé" not in shown(host)

    press(host, "remote-off")
    eventually(lambda: not tunnels.running())
    assert invitation_of(mc).startswith(f"{server.url}/join/")
    assert creates(Visitor(server.port)) == 302


@pytest.mark.slow
def test_a_tunnels_visitors_are_strangers_each_with_their_own_limits(machine, tunnels):
    tunnels.install("tailscale", "cloudflared")
    server = opened(machine)
    host, stranger = host_of(server.output), tunnels.visitor(TAILSCALE, source="127.0.0.3")
    press(host, "remote-on")
    until_shown(host, tunnels.address(TAILSCALE))

    home = stranger.get("/")
    assert {"; Secure" in cookie for cookie in home.headers.get_list("set-cookie")} == {True}
    assert {"; Secure" in cookie for cookie in host.get("/").headers.get_list("set-cookie")} == {False}
    assert "Créer la campagne" not in home.text
    assert [stranger.post(path, name="x").status_code for path in ("/new", "/demo", "/import")] == [403] * 3
    assert [stranger.get("/host/sharing").status_code, stranger.post("/host/remote-off").status_code] == [
        404
    ] * 2
    assert (creates(Visitor(server.port)), creates(host)) == (403, 302)

    assert 429 in (stranger.get("/enter/x").status_code for _ in range(rates.WRONG_TOKENS.most * 2))
    assert tunnels.visitor(TAILSCALE, source="127.0.0.4").get("/enter/x").status_code == 404


@pytest.mark.slow
def test_with_neither_program_the_button_explains_and_remembers_nothing(machine, tunnels):
    host = host_of(opened(machine).output)
    assert '<details id="sharing-programs" open>' not in host.get("/host/").text
    page = host.get(press(host, "remote-on")).text
    assert '<details id="sharing-programs" open>' in page
    assert "seul cet ordinateur" in page
    assert not (machine.data / "sharing.json").exists()


@pytest.mark.slow
def test_the_choice_outlives_the_server_and_the_program_does_not(machine, tunnels):
    tunnels.install("tailscale")
    address, server = tunnels.address(TAILSCALE), opened(machine)
    press(host_of(server.output), "remote-on")
    for ending in (signal.SIGINT, signal.SIGKILL):
        assert "a changé" not in until_shown(host_of(server.output), address)
        assert tunnels.running()
        server.stop(ending)
        eventually(lambda: not tunnels.running())
        server = opened(machine)
    # Nobody has visited: Tablée tries the address itself.
    until_shown(host_of(server.output), "Ça marche")
    press(host_of(server.output), "remote-off")
    server.stop()
    assert "seul cet ordinateur" in shown(host_of(opened(machine).output))


@pytest.mark.slow
def test_each_trouble_is_explained_and_mends_by_itself(machine, tunnels):
    tunnels.install("tailscale", "cloudflared")
    tunnels.behave(tailscale="signed-out")
    host = host_of(opened(machine).output)
    press(host, "remote-on")
    assert "Passer par Cloudflare" in until_shown(host, "éteint ou déconnecté")
    tunnels.behave(tailscale="denied")
    until_shown(host, "--operator")
    tunnels.behave(tailscale="not-enabled")
    until_shown(host, 'href="https://localhost/f/funnel?node=n1"')
    tunnels.behave()
    until_shown(host, tunnels.address(TAILSCALE))

    tunnels.behave(refusal="failed to request quick Tunnel: <429>")
    press(host, "remote-on", program="cloudflared")
    until_shown(host, "quick Tunnel: &lt;429&gt;")
    assert not tunnels.running()
    tunnels.behave()
    until_shown(host, tunnels.address(CLOUDFLARE[0]))
    tunnels.behave(offline=True)
    until_shown(host, "La liaison est coupée")
    tunnels.behave()
    until_shown(host, tunnels.address(CLOUDFLARE[0]))


@pytest.mark.slow
def test_share_waits_for_a_program_lets_a_passphrase_create_and_holds_for_one_run(machine, tunnels):
    machine.env["TABLEE_PASSPHRASE"] = "brume"
    server = machine.serve("--share")
    eventually(lambda: "Tablée downloads neither" in server.output)
    assert "Anyone who has the address" in server.output
    tunnels.install("cloudflared")
    eventually(lambda: f"Public address: {tunnels.address(CLOUDFLARE[0])}" in server.output)
    friend = tunnels.visitor(CLOUDFLARE[0])
    assert (creates(friend, passphrase="brouillard"), creates(friend, passphrase="brume")) == (422, 302)
    assert server.stop() == 0
    assert "Only this machine" in machine.serve().output


def test_share_refuses_a_server_that_a_tunnel_cannot_serve(machine, tunnels):
    command = ("serve", "--port", "0", "--share")
    assert "TABLEE_PUBLIC_URL" in machine.refusal(*command, TABLEE_PUBLIC_URL="https://tablee.example.org")
    assert "--host" in machine.refusal(*command, "--host", "127.0.0.2")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")
@pytest.mark.parametrize("system", ["", LIKE_WINDOWS], ids=["uvloop", "selector"])
def test_the_wifi_opens_and_closes_with_no_restart_and_is_remembered(new_machine, system):
    machine = new_machine(command=[sys.executable, "-c", system + ON_A_NETWORK])
    server = opened(machine)
    host, links, address = host_of(server.output), machine.demo(), f"http://127.0.0.5:{server.port}"
    mc, phone = host.enter(links["MC"]), Visitor(server.port, address, via="127.0.0.5")
    with pytest.raises(httpx.ConnectError):
        phone.get("/")
    with socket.create_server(("127.0.0.5", server.port)):
        assert host.post("/host/wifi-on").status_code == 409

    press(host, "wifi-on")
    assert invitation_of(mc).startswith(f"{address}/join/")
    assert "que sur le même Wi-Fi" in mc.get(f"{mc.seat}invite").text
    assert_a_roll_is_seen_live(mc, phone.enter(links["Odo"]))
    assert creates(phone) == 403
    with phone.listen(screen=f"pj-{phone.pj}") as line:
        press(host, "wifi-off")
        with pytest.raises(ConnectionClosed):
            while True:
                line.recv(30)
    with pytest.raises(httpx.TransportError):
        phone.get("/")
    assert Visitor(server.port).get("/").status_code == 200

    press(host, "wifi-on")
    server.stop()
    again = machine.serve()
    assert f"Phones on this network: http://127.0.0.5:{again.port}" in again.output
    assert Visitor(again.port, via="127.0.0.5").get("/").status_code == 200


def test_connections_send_small_answers_at_once_whatever_the_loop():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
