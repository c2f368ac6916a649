import shutil

import pytest

from tests.hosting.machines import Cluster, Machine


@pytest.fixture
def new_machine(tmp_path):
    made = []

    def make(**options):
        made.append(Machine(tmp_path / f"machine-{len(made)}", **options))
        return made[-1]

    yield make
    for machine in made:
        machine.switch_off()


@pytest.fixture
def machine(new_machine):
    return new_machine()


@pytest.fixture(scope="session")
def cluster():
    cluster = Cluster()
    cluster.start()
    yield cluster
    cluster.stop()
    shutil.rmtree(cluster.folder)


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def any_machine(request, new_machine):
    if request.param == "sqlite":
        return new_machine()
    return new_machine(DATABASE_URL=request.getfixturevalue("cluster").new_database())


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A machine with a demo on it, its links, its rows and its backup. Tests leave it as it is."""
    machine = Machine(tmp_path_factory.mktemp("original"))
    machine.links = machine.demo()
    machine.python(
        "from sheets.models import *;"
        "Portrait.objects.create(pj=PJ.objects.first(), image=bytes(range(256)));"
        "PJ.objects.update(notes='« l’œuf » 🎲 \\\\ %s')"
    )
    machine.backup = machine.folder / "backup"
    machine.run("backup", machine.backup)
    machine.saved = machine.rows()
    return machine
