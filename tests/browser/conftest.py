from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from sheets.models.seat import DEVICE_COOKIE
from tests.browser import chromium
from tests.browser.phones import Phone
from tests.visitor import sign_in

expect.set_options(timeout=10_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            if "browser" in item.fixturenames and not item.get_closest_marker("quick"):
                item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    if not chromium.find():
        pytest.skip("no Chromium on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's event loop runs in this thread, where the tests also use the database.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, live):
    """`open_page(seat, path)` is a new device at that seat: a laptop for the MC, else a phone.

    With no seat it is a stranger's phone, and `path` starts at the root. A script error fails the test.
    """
    pages, errors = [], []

    def open_page(seat=None, path="", device=None, **options):
        device = device or (chromium.LAPTOP if seat and seat.is_mc else chromium.PHONE)
        page = chromium.new_page(browser, device, **options)
        pages.append(page)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if seat:
            page.context.add_cookies([{"name": DEVICE_COOKIE, "value": sign_in(seat), "url": live.url}])
            page.goto(f"{live.url}/t/{seat.slug}/{path}")
            if page.locator("#signal").count():
                chromium.wait_until_live(page)
        else:
            page.goto(path if path.startswith("http") else live.url + (path or "/"))
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def open_phone(relay, open_page):
    """`open_phone(seat, path)` is a `Phone` whose every byte goes through `relay`."""

    def open_phone(seat, path="", **options):
        return Phone(open_page(path="/healthz", **options), seat, relay.url, path)

    return open_phone
