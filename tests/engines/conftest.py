import pytest

from tests.engines import drivers
from tests.engines.browsing import Browser


@pytest.fixture(scope="package", params=drivers.ENGINES)
def driver(request):
    if missing := drivers.missing(request.param):
        pytest.skip(f"not installed: {', '.join(missing)}")
    with drivers.launch(request.param) as driver:
        yield driver


@pytest.fixture
def phone(driver, relay):
    """A phone with no seat, whose every byte goes through `relay`. A script error fails the test."""
    phone = Browser(driver, relay.url)
    yield phone
    errors = phone.errors()
    driver.get("about:blank")
    assert errors == ""
