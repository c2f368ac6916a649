"""Tablée as its users get it: outside the checkout, with no development tool."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.hosting.hosts import host_of, opened
from tests.hosting.machines import ROOT, Server, eventually, program
from tests.hosting.requirements import lowest_versions
from tests.hosting.visitors import Visitor, assert_a_roll_is_seen_live

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def pip_install(venv, *arguments):
    """Into a new virtualenv. Giving it a pip of its own, and compiling every module, would be slow."""
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv, "install", "--quiet", "--no-compile", *arguments)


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


def zip_file(clone):
    """As a forge's « Download ZIP » makes it, and as a browser names its second download."""
    file = clone.parent / "tablee-main (1).zip"
    run(program("git"), "-C", clone, "archive", "--prefix=tablee-main/", "--output", file, "HEAD")
    return file


def folder(clone):
    return clone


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
    # The wheel gets the versions that we test with. Git gets the newest, as a plain `pip install` does.
    pins = ["--constraint", ROOT / "constraints.txt"] if source is wheel else []
    pip_install(tmp_path / "venv", *pins, source(clone))
    machine = new_machine(command=[tmp_path / "venv/bin/tablee"], cwd=tmp_path)
    assert_it_plays(machine, machine.serve())


@pytest.mark.parametrize(
    ("installer", "source"), [("uv tool", zip_file), ("uv tool", git_url), ("pipx", folder)]
)
def test_one_line_installs_all_that_a_host_needs(
    installer, source, clone, new_machine, tmp_path, monkeypatch
):
    name, *words = installer.split()
    pip_install(tmp_path / "installer", name)
    for variable in ("UV_TOOL_BIN_DIR", "PIPX_BIN_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / "bin"))
    for variable in ("UV_TOOL_DIR", "PIPX_HOME", "PIPX_MAN_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / variable.lower()))
    run(tmp_path / "installer/bin" / name, *words, "install", "--python", sys.executable, source(clone))
    shutil.rmtree(clone)

    machine = new_machine(command=[tmp_path / "bin/tablee"], cwd=tmp_path)
    server = opened(machine)
    assert_it_plays(machine, server)
    host = host_of(server.output)
    assert "tablee restore" in host.get("/host/guide").text
    host.post("/host/backups/now")
    eventually(lambda: "Télécharger la dernière sauvegarde" in host.get("/host/").text)


def test_the_lowest_versions_allowed_serve_a_table(clone, new_machine, tmp_path):
    pip_install(tmp_path / "venv", *lowest_versions(), f"{clone}[postgres]")
    machine = new_machine(command=[tmp_path / "venv/bin/tablee"], cwd=tmp_path)
    server = machine.serve()
    assert_it_plays(machine, server)
    with Visitor(server.port).enter(machine.demo()["MC"]).listen() as socket:
        assert [bool(socket.recv(10)) for _ in range(3)] == [True, False, False]
    assert "Traceback" not in server.output


def test_make_run_installs_and_serves_from_a_fresh_clone(clone, new_machine):
    machine = new_machine(command=[clone / ".venv/bin/tablee"], cwd=clone, TABLEE_PORT="0")
    # Otherwise it would inherit the arguments of the `make` that runs these tests.
    server = Server(machine, [program("make"), "run", f"PYTHON={sys.executable}", "ARGS="])
    server.wait(seconds=900)
    assert_it_plays(machine, server)
