import ifaddr
import pytest

from sheets.hosting.addresses import host_allowed, lan_addresses, origin_allowed, public_base
from sheets.hosting.reach import reach_of


@pytest.fixture
def adapters(monkeypatch):
    def plug(**addresses):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug


@pytest.fixture
def lan(settings, adapters):
    settings.LAN = settings.ANY_ADDRESS = True
    settings.ALLOWED_HOSTS = ["*"]
    adapters(lo="127.0.0.1", wlan0="192.168.1.20")


def base(rf, host):
    return public_base(rf.get("/", HTTP_HOST=host, SERVER_PORT="8000"))


def test_the_home_network_comes_before_containers_and_vpns(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", vboxnet0="192.168.56.1", wg0="10.8.0.2", en0="10.0.0.7")
    assert lan_addresses()[0] == "10.0.0.7"
    assert "127.0.0.1" not in lan_addresses()


def test_links_use_the_requests_own_address_by_default(rf):
    assert base(rf, "localhost:8000") == "http://localhost:8000"


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"])
def test_an_mc_on_localhost_still_gives_phones_the_lan_address(rf, lan, host):
    assert base(rf, host) == "http://192.168.1.20:8000"


def test_an_mc_who_browses_by_another_network_address_shares_that_one(rf, lan):
    assert base(rf, "10.0.0.7:8000") == "http://10.0.0.7:8000"


def test_the_public_address_wins(rf, lan, settings):
    settings.PUBLIC_URL = "https://tablee.example.org"
    assert base(rf, "localhost:8000") == "https://tablee.example.org"


def test_the_lan_takes_any_ip_address_but_no_strangers_name(lan):
    assert all(map(host_allowed, ["192.168.1.99:8000", "[fd00::1]:8000", "localhost"]))
    assert not any(map(host_allowed, ["other.example:8000", "192.168.1.20.other.example", ""]))


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://localhost:9000", "localhost:8000", False),
        ("http://other.example", "localhost:8000", False),
        ("http://other.example", "other.example", False),
        ("null", "localhost:8000", False),
        ("", "localhost:8000", False),
    ],
)
def test_a_socket_must_come_from_our_own_page(origin, host, allowed):
    assert origin_allowed(origin, host) is allowed


@pytest.mark.parametrize(
    ("public", "link", "reach"),
    [
        ("", "http://localhost:8000/join/x", "computer"),
        ("", "http://192.168.1.20:8000/join/x", "network"),
        ("http://salon.local:8000", "http://salon.local:8000/join/x", "network"),
        ("http://10.0.0.7", "http://10.0.0.7/join/x", "network"),
        ("https://tablee.example.org", "https://tablee.example.org/join/x", "internet"),
    ],
)
def test_a_link_says_who_can_open_it(settings, public, link, reach):
    settings.PUBLIC_URL = public
    assert reach_of(link) == reach
