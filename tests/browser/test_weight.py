"""What a player's first visit costs under `tablee serve`. With `-s`, it prints each request's bytes."""

import re
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from sheets.hosting.static_files import link_modules
from tests.browser import chromium
from tests.browser.people import Person
from tests.browser.relay import Relay
from tests.hosting.machines import Machine
from tests.hosting.visitors import Visitor

KEPT = "async (path) => Boolean(await caches.match(path))"


@pytest.fixture
def served(request, tmp_path):
    """A relay to the real command, and a device that has a seat and has loaded nothing."""
    machine = Machine(tmp_path / "machine")
    link = machine.demo()[getattr(request, "param", "Maëlle")]
    server = machine.serve()
    relay = Relay(server.port)
    yield relay, Visitor(server.port).enter(link)
    relay.close()
    machine.switch_off()


def open_seat(browser, relay, visitor, on_request=lambda request: None):
    """Gives the live page, and a list that gathers its errors."""
    page, errors = chromium.new_page(browser, chromium.PHONE, service_workers="allow"), []
    page.context.on("request", on_request)
    page.on("pageerror", lambda error: errors.append(error.message))
    page.context.add_cookies(
        [{"name": name, "value": value, "url": relay.url} for name, value in visitor.cookies.items()]
    )
    page.goto(relay.url + visitor.seat)
    chromium.wait_until_live(page)
    return page, errors


def test_a_first_visit_is_light_and_a_slow_link_delays_no_panel(browser, served):
    relay, visitor = served
    relay.delay = 0.15
    hosts = set()
    page, errors = open_seat(browser, relay, visitor, lambda request: hosts.add(urlsplit(request.url).netloc))
    context, player = page.context, Person(page)
    for _ in range(200):
        if page.evaluate(KEPT, visitor.seat):
            break
        page.wait_for_timeout(100)
    assert page.evaluate(KEPT, visitor.seat)

    for request, size in relay.log:
        print(f"{size:7} {request}")
    scripts = [request.split()[1] for request in relay.requests(r"\.js$")]
    with httpx.Client(base_url=relay.url, trust_env=False, headers={"Accept-Encoding": "gzip"}) as client:
        total = sum(size for _, size in relay.log)
        gzipped = sum(client.get(script).num_bytes_downloaded for script in scripts)
    print(f"{total:7} in all\n{gzipped:7} of gzipped JavaScript")
    assert total <= 140_000
    assert gzipped <= 45_000
    assert [script.rpartition("/")[2] for script in scripts] == ["main.js", "unread.js", "worker.js"]
    assert hosts == {urlsplit(relay.url).netloc}

    relay.go_silent()
    player.move("Advienne que pourra")
    odds = player.panel.get_by_role("group", name="Chances")
    player.pick("SOL")
    expect(odds).to_contain_text(re.compile(r"17\s%.*42\s%.*42\s%", re.S))
    player.pick("ESP")
    expect(odds).to_contain_text(re.compile(r"58\s%.*33\s%.*8\s%", re.S))

    # The joined script plays as the separate modules do, and the copy needs no file from the server.
    relay.restore()
    relay.cut()
    context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    relay.restore()
    chromium.wait_until_live(page)
    player.roll("Négocier")
    expect(player.panel.locator(".total")).to_be_visible()
    expect(player.panel).to_have_css("position", "fixed")
    context.close()
    assert errors == []


@pytest.mark.parametrize("served", ["MC"], indirect=True)
def test_a_pages_own_scripts_share_the_joined_modules(browser, served):
    relay, visitor = served
    page, errors = open_seat(browser, relay, visitor)
    mc = Person(page)
    page.goto(f"{relay.url}{visitor.seat}new-pj")
    mc.type("Nom", "Ysolde")
    page.reload()
    expect(mc.find("Nom", role="textbox")).to_have_value("Ysolde")
    scripts = {request.rpartition("/")[2] for request in relay.requests(r"/static/.*\.js$")}
    own = "answers presence targets clipboard previews unread page-drafts"
    assert scripts == {"main.js", *(f"{name}.js" for name in own.split())}

    # The Carnet's module also calls htmx, which is joined.
    page.goto(f"{relay.url}{visitor.seat}carnet")
    page.locator("[id^=listed-]").first.click()
    page.wait_for_url(re.compile(r"/page-\d+$"))
    page.context.close()
    assert errors == []


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        'import { a as b } from "./other.js";',
        'import "./main.js";',
        "export default 1;",
    ],
)
def test_a_module_that_cannot_be_joined_is_refused_by_name(line, tmp_path):
    (tmp_path / "main.js").write_text(line)
    with pytest.raises(ValueError, match=r"main\.js"):
        link_modules(tmp_path / "main.js")
