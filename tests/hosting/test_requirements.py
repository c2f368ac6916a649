"""The bounds in pyproject.toml. `test_installs.py` also serves a table with the lowest versions."""

from importlib.metadata import distributions

import pytest
from packaging.specifiers import SpecifierSet
from packaging.version import Version
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from sheets.live.protocol import WriteTimeoutProtocol
from tests.hosting.requirements import PINNED, REQUIRED, bound


@pytest.mark.parametrize("name", REQUIRED)
def test_each_dependency_has_a_lower_bound_and_allows_the_version_that_is_tested(name):
    assert bound(name, ">=")
    assert PINNED[name] in REQUIRED[name].specifier


def test_every_pinned_library_installs_on_the_first_python_3_11():
    """Debian 12 has 3.11.2, on which one pin that needs a later patch stops the whole install."""
    pythons = {each.name: each.metadata.get("Requires-Python", "") for each in distributions()}
    assert [name for name, allowed in pythons.items() if "3.11.0" not in SpecifierSet(allowed)] == []


@pytest.mark.parametrize("name", ["uvicorn"])
def test_a_library_whose_internals_are_used_is_capped_at_its_next_minor_release(name):
    tested = Version(PINNED[name])
    assert bound(name, "<") == f"{tested.major}.{tested.minor + 1}"


def test_each_method_that_the_socket_overrides_is_uvicorns_own():
    overridden = {name for name, value in vars(WriteTimeoutProtocol).items() if callable(value)}
    assert overridden
    assert overridden <= vars(WebSocketsSansIOProtocol).keys()
