import pytest

from tests.archive.files import Table, bring, raw


@pytest.fixture
def table(db):
    return Table(bring(raw()))
