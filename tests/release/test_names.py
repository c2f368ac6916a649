"""The names, commands and settings of every release still work. `tools.public_names` lists them."""

import dataclasses
import importlib
import inspect
import subprocess
import sys

import httpx
import pytest

from rules import dice
from sheets import cli
from tests.hosting.machines import ROOT, Machine, free_port
from tests.release.lists import RELEASES, released
from tools import public_names


def signature_of(description):
    return inspect.signature(eval(f"lambda {description.partition('(')[2][:-1]}: None"))


def old_calls_bind(old, new):
    """Whether each argument keeps its name and its place, and nothing more is needed."""
    places = list(new.parameters)
    for place, each in enumerate(old.parameters.values()):
        now = new.parameters.get(each.name)
        if now is None or now.kind not in (each.kind, each.POSITIONAL_OR_KEYWORD):
            return False
        if each.kind is not each.KEYWORD_ONLY and places[place] != each.name:
            return False
    needed = {name for name, each in old.parameters.items() if each.default is each.empty}
    return all(
        each.default is not each.empty
        or name in needed
        or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        for name, each in new.parameters.items()
    )


def is_kept(name, old):
    module, _, path = name.partition(":")
    first, _, member = path.partition(".")
    try:
        value = getattr(importlib.import_module(module), first)
        new = public_names.describe_member(value, member) if member else public_names.describe(value)
    except (ImportError, AttributeError):
        return False
    if old.endswith(")") and new.endswith(")") and old[:3] == new[:3]:
        return old_calls_bind(signature_of(old), signature_of(new))
    return new == old


def lost_names():
    lost = (name for each in RELEASES for name, old in each["rules"].items() if not is_kept(name, old))
    return list(dict.fromkeys(lost))


def test_the_rules_keep_their_names_and_arguments():
    assert lost_names() == []


@pytest.mark.parametrize(
    ("replacement", "kept"),
    [
        (lambda sides, faces, strict=False: None, True),
        (lambda sides, faces=(), *, strict=False: None, True),
        (lambda sides: None, False),
        (lambda faces, sides: None, False),
        (lambda sides, rolled: None, False),
        (lambda sides, *, faces: None, False),
        (lambda sides, faces, /: None, False),
        (lambda sides, faces, strict: None, False),
        (lambda sides, strict=False, faces=(): None, False),
        (3, False),
    ],
)
def test_a_function_may_only_gain_optional_arguments(monkeypatch, replacement, kept):
    monkeypatch.setattr(dice, "check_faces", replacement)
    assert lost_names() == ([] if kept else ["rules.dice:check_faces"])


def test_a_removed_constant_method_or_field_is_noticed(monkeypatch):
    monkeypatch.delattr(dice, "MAX_DICE")
    monkeypatch.delattr(dice.Formula, "total")
    monkeypatch.setattr(dice, "Die", dataclasses.make_dataclass("Die", ["sides", "face", "counted"]))
    lost = {name.removeprefix("rules.dice:") for name in lost_names()}
    assert lost == {"MAX_DICE", "Formula.total", "Die", "Die.sign"}


def test_a_release_promises_what_a_package_exports_and_none_of_its_steps():
    names = public_names.rules_names()
    assert {"rules.loot:read_loot", "rules.reader:Draft.offers", "rules.adversaries:Reading.foe"} <= set(
        names
    )
    assert [name for name in names if name.startswith(("rules.reader.", "rules.foes"))] == []
    assert "rules.numbers:SPELT" not in names


@pytest.mark.parametrize("line", released("tablee"))
def test_a_released_command_line_is_understood(line):
    try:
        cli.make_parser().parse_args(line.split())
    except SystemExit as stop:
        assert stop.code == 0


def test_manage_keeps_its_commands_and_flags():
    now = public_names.manage_commands()
    for release in RELEASES:
        for command, flags in release["manage.py"].items():
            assert set(flags.split()) <= set(now[command].split()), command


@pytest.mark.slow
def test_manage_py_and_tablee_manage_run_djangos_commands(tmp_path):
    machine = Machine(tmp_path)
    script = subprocess.check_output(
        [sys.executable, ROOT / "manage.py", "version"], env=machine.env, text=True
    )
    assert script[0].isdigit()
    assert machine.run("manage", "version") == script


FREE_TEXT = ("TABLEE_DATA", "TABLEE_PASSPHRASE")


@pytest.mark.parametrize("name", [name for name in released("settings") if name not in FREE_TEXT])
def test_a_released_setting_is_still_read(tmp_path, name):
    assert name in Machine(tmp_path).refusal("demo", **{name: "not a value"})


@pytest.mark.slow
def test_the_data_folder_the_port_and_the_passphrase_still_apply(tmp_path):
    port = free_port()
    machine = Machine(tmp_path, TABLEE_PASSPHRASE="brume")
    try:
        machine.serve("--host", "127.0.0.1", "--port", port)
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            client.get("/")
            form = {"name": "Port", "csrfmiddlewaretoken": client.cookies["csrftoken"]}
            assert client.post("/new", data=form).status_code == 422
            assert client.post("/new", data=form | {"passphrase": "brume"}).status_code == 302
    finally:
        machine.switch_off()
    assert machine.database.exists()
