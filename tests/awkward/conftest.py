import pytest

from tests.awkward.caps import capped
from tests.hosting.machines import Machine
from tests.hosting.visitors import Visitor


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The MC and a player, on a real server with 30 s of processor time for a whole file of tests."""
    command = capped("from sheets.cli import main; main()", seconds=30)
    machine = Machine(tmp_path_factory.mktemp("capped"), command, TABLEE_PASSPHRASE="brume")
    links = list(machine.demo().values())
    server = machine.serve()
    yield [Visitor(server.port).enter(link) for link in links[:2]]
    machine.switch_off()
