"""Tablée as its users get it: outside the checkout, with no development tool."""

import re
import subprocess
import sys

import pytest

from tests.hosting.machines import ROOT, Server, program
from tests.hosting.requirements import lowest_versions
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


@pytest.fixture
def clone(tmp_path):
    """What is committed, and nothing else."""
    run(program("git"), "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def wheel(clone):
    run(sys.executable, "-m", "build", clone)
    return next(clone.glob("dist/*.whl"))


def git_url(clone):
    return f"git+{clone.as_uri()}"


def assert_it_plays(machine, server):
    links = machine.demo()
    mc, player = (Visitor(server.port).enter(links[name]) for name in ("MC", "Odo"))
    assert_a_roll_is_seen_live(mc, player)
    assert {player.get(path).status_code for path in re.findall(r'"(/static/[^"]+)"', player.page.text)} == {
        200
    }
    # Only the compiled catalogue puts these spaces in.
    assert "\u00a0:" in player.post("/new", {"HX-Request": "true"}, name="x" * 3_000_000).text


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_a_table(source, clone, new_machine, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    # The wheel gets the versions that we test with. Git gets the newest, as a plain `pip install` does.
    pins = ["--constraint", ROOT / "constraints.txt"] if source is wheel else []
    run(tmp_path / "venv/bin/pip", "install", "--quiet", *pins, source(clone))
    machine = new_machine(command=[tmp_path / "venv/bin/tablee"], cwd=tmp_path)
    assert_it_plays(machine, machine.serve())


def test_the_lowest_versions_allowed_serve_a_table(clone, new_machine, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", *lowest_versions(), f"{clone}[postgres]")
    machine = new_machine(command=[tmp_path / "venv/bin/tablee"], cwd=tmp_path)
    server = machine.serve()
    assert_it_plays(machine, server)
    with Visitor(server.port).enter(machine.demo()["MC"]).listen() as socket:
        assert [bool(socket.recv(10)) for _ in range(3)] == [True, False, False]
    assert "Traceback" not in server.output


def test_make_run_installs_and_serves_from_a_fresh_clone(clone, new_machine):
    machine = new_machine(command=[clone / ".venv/bin/tablee"], cwd=clone, TABLEE_PORT="0")
    server = Server(machine, [program("make"), "run", f"PYTHON={sys.executable}"])
    server.wait(seconds=900)
    assert_it_plays(machine, server)
