import re
import signal
import socket
import subprocess
from urllib.parse import urljoin

import pytest
from websockets.exceptions import InvalidStatus

from sheets.hosting import addresses, rates
from tests.hosting.machines import ROOT, Machine, free_port
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live

PUBLIC = "https://tablee.example.org"


def start(tmp_path_factory, **settings):
    machine = Machine(tmp_path_factory.mktemp("served"), **settings)
    try:
        server = machine.serve()
        server.machine, server.links = machine, machine.demo()
        yield server
    finally:
        machine.switch_off()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    yield from start(tmp_path_factory, first_start=True)


@pytest.fixture(scope="module")
def tunnel(tmp_path_factory):
    yield from start(tmp_path_factory, TABLEE_PUBLIC_URL=PUBLIC)


def test_a_first_start_says_where_it_is_and_plays(home):
    assert home.url.startswith("http://127.0.0.1:")
    assert f"Data folder: {home.machine.data}\n" in home.output
    assert list(home.links) == ["MC", "Maëlle", "Corvin", "Ysée", "Odo"]
    assert all(link.startswith(f"{home.url}/enter/") for link in home.links.values())
    mc = Visitor(home.port).enter(home.machine.run("mc-link").strip())
    assert_a_roll_is_seen_live(mc, Visitor(home.port).enter(home.links["Odo"]))


def test_static_files_are_compressed_kept_for_good_and_never_cross_releases(home):
    visitor = Visitor(home.port)
    linked = re.findall(r'"(/static/[^"]+)"', visitor.get("/").text)
    (prefix,) = {re.match(r"/static/\w+/", path)[0] for path in linked}
    scripts = [prefix + file.relative_to(ROOT / "static").as_posix() for file in ROOT.glob("static/js/*.js")]
    imported = [
        urljoin(script, name)
        for script in scripts
        for name in re.findall(r'from ?"(\..+?)"', visitor.get(script).text)
    ]
    assert imported
    for path in {*linked, *imported}:
        assert path.startswith(prefix)
        assert "immutable" in visitor.get(path).headers["cache-control"]
    assert visitor.get(f"{prefix}vendor/htmx/htmx.min.js").headers["content-encoding"] == "gzip"
    assert visitor.get("/static/0123456789/vendor/htmx/htmx.min.js").status_code == 404


def test_an_unknown_host_name_is_told_what_to_set(home):
    refused = Visitor(home.port, "http://other.example").get("/")
    assert (refused.status_code, "TABLEE_PUBLIC_URL" in refused.text) == (400, True)


def test_a_busy_port_gets_one_line(home, machine):
    assert f"Port {home.port} is already in use" in machine.refusal("serve", TABLEE_PORT=str(home.port))


def test_a_bad_setting_gets_one_line_and_leaves_no_folder(machine):
    assert "TABLEE_PUBLIC_URL" in machine.refusal("serve", "--port", "0", TABLEE_PUBLIC_URL="example.org")
    assert "--port" in machine.refusal("serve", "--port", "http")
    assert not machine.data.exists()
    machine.data.touch()
    assert "not a folder" in machine.refusal("serve", "--port", "0")


def test_a_database_that_does_not_answer_gets_one_line(machine):
    url = f"postgresql://me:s3cret@127.0.0.1:{free_port()}/tablee"
    line = machine.refusal("serve", "--port", "0", DATABASE_URL=url)
    assert "Cannot use the database" in line
    assert "s3cret" not in line


@pytest.mark.slow
def test_a_restore_waits_for_the_server_to_be_stopped(home, original):
    assert "Stop it" in home.machine.refusal("restore", original.backup)


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_links_work_on_a_new_machine_which_stops_cleanly_with_phones_connected(original, machine, how):
    machine.run("restore", original.backup)
    server = machine.serve()
    mc, *_ = (Visitor(server.port).enter(link) for link in original.links.values())
    said = server.output
    with mc.listen(), socket.create_connection(("127.0.0.1", server.port)):
        assert server.stop(how) == 0
    assert server.output == said
    assert sum(file.stat().st_size for file in machine.data.glob("*-wal")) == 0


@pytest.mark.slow
def test_an_interrupt_counts_from_the_moment_that_the_server_says_so(machine):
    machine.prepare()
    # A shell starts its background jobs like this, with SIGINT ignored.
    command = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *machine.command, "serve", "--port", "0"]
    with subprocess.Popen(command, env=machine.env, cwd=machine.cwd, stdout=subprocess.PIPE) as server:
        try:
            assert any(b"Ctrl-C" in line for line in server.stdout)
            server.send_signal(signal.SIGINT)
            assert server.wait(30) == 0
        finally:
            server.kill()


@pytest.mark.slow
def test_lan_prints_a_qr_code_and_invites_by_the_networks_address(machine):
    if not addresses.lan_addresses():
        pytest.skip("this machine is on no network")
    server = machine.serve("--lan")
    shared = f"http://{addresses.lan_addresses()[0]}:{server.port}"
    assert shared in server.output
    assert "▀" in server.output
    links = machine.demo()
    assert links["MC"].startswith(shared)
    mc = Visitor(server.port).enter(links["MC"])
    assert f"{shared}/join/" in mc.get(f"{mc.seat}invite").text
    assert_a_roll_is_seen_live(
        Visitor(server.port, shared).enter(links["MC"]), Visitor(server.port, shared).enter(links["Odo"])
    )


@pytest.mark.slow
def test_the_public_address_alone_sets_hosts_origins_cookies_and_links(tunnel):
    assert tunnel.links["MC"].startswith(f"{PUBLIC}/enter/")
    mc, player = (Visitor(tunnel.port, PUBLIC).enter(tunnel.links[name]) for name in ("MC", "Odo"))
    assert_a_roll_is_seen_live(mc, player)
    assert f"{PUBLIC}/join/" in mc.get(f"{mc.seat}invite").text
    assert {"; Secure" in cookie for cookie in mc.get("/").headers.get_list("set-cookie")} == {True}
    for origin in ("https://other.example", "http://tablee.example.org"):
        assert mc.post("/new", {"Origin": origin}, name="x").status_code == 403
        with pytest.raises(InvalidStatus), mc.listen(origin):
            pass
    stranger = Visitor(tunnel.port, "https://other.example")
    assert (stranger.get("/").status_code, stranger.get("/healthz").status_code) == (400, 200)


@pytest.mark.slow
def test_the_host_still_plays_on_localhost_beside_a_tunnel(tunnel):
    assert_a_roll_is_seen_live(*(Visitor(tunnel.port).enter(tunnel.links[name]) for name in ("MC", "Odo")))
    # WebKit would drop a Secure cookie here, and refuse every form.
    cookies = Visitor(tunnel.port).get("/").headers.get_list("set-cookie")
    assert {"; Secure" in cookie for cookie in cookies} == {False}


@pytest.mark.slow
def test_forwarded_headers_from_anyone_but_a_declared_proxy_count_for_nothing(tunnel):
    visitor = Visitor(tunnel.port, PUBLIC, source="127.0.0.2")
    assert visitor.get("/", headers={"X-Forwarded-Proto": "http"}).status_code == 200
    tries = range(rates.WRONG_TOKENS.most * 2)
    assert 429 in (
        visitor.get("/enter/x", headers={"X-Forwarded-For": f"192.0.2.{n}"}).status_code for n in tries
    )


@pytest.mark.slow
def test_djangos_deployment_check_is_clean_for_an_https_address(machine):
    said = machine.run("manage", "check", "--deploy", "--fail-level=WARNING", TABLEE_PUBLIC_URL=PUBLIC)
    assert "no issues (0 silenced)" in said
    assert not machine.data.exists()
