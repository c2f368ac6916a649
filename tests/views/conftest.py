"""A device at each seat of the demo."""

import pytest

from tests.visitor import Visitor


@pytest.fixture
def mc(demo):
    return Visitor(demo.mc)


@pytest.fixture
def maelle(demo):
    return Visitor(demo.maelle)


@pytest.fixture
def corvin(demo):
    return Visitor(demo.corvin)


@pytest.fixture
def odo(demo):
    return Visitor(demo.odo)
