"""`python -m tools.public_names` lists what this release offers to other programs, for later ones to keep."""

import argparse
import ast
import dataclasses
import importlib
import inspect
import json
import os
import pkgutil
import re
import sys
import tempfile
from collections.abc import Iterator
from enum import EnumType
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any, get_origin

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import rules
from sheets import cli

ROOT = Path(__file__).resolve().parent.parent
LISTS = ROOT / "tests" / "release"


def rules_names() -> dict[str, str]:
    """Each public name, as `module:Class.member`, with its description."""
    # The modules inside a package, such as `rules.reader.lines`, are its own steps.
    public = ["rules", *(each.name for each in pkgutil.iter_modules(rules.__path__, "rules."))]
    names = {}
    for module in map(importlib.import_module, public):
        for name in getattr(module, "__all__", None) or _defined_in(module):
            value = getattr(module, name)
            names[f"{module.__name__}:{name}"] = describe(value)
            if inspect.isclass(value) and (
                value.__module__ == module.__name__ or value.__module__ not in public
            ):
                for member in _members(value):
                    names[f"{module.__name__}:{name}.{member}"] = describe_member(value, member)
    return names


def _defined_in(module: ModuleType) -> list[str]:
    names = []
    for node in ast.parse(Path(str(module.__file__)).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            names += [each.id for each in stored if isinstance(each.ctx, ast.Store)]
    return [name for name in dict.fromkeys(names) if not name.startswith("_") and hasattr(module, name)]


def _members(kind: type) -> list[str]:
    names = dict.fromkeys([*inspect.get_annotations(kind), *vars(kind)])
    operators = ("__add__", "__bool__", "__str__")
    return [name for name in names if not name.startswith("_") or name in operators]


def describe(value: object) -> str:
    """`constant`, `enum`, or a signature such as `def(text, *, limit=...)`."""
    if isinstance(value, EnumType):
        return "enum"
    # A type alias is callable too.
    if not callable(value) or get_origin(value):
        return "constant"
    signature = inspect.signature(value)
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature.parameters.values()
    ]
    arguments = str(inspect.Signature(bare)).replace("Ellipsis", "...")
    return ("class" if inspect.isclass(value) else "def") + arguments


def describe_member(kind: type, name: str) -> str:
    if dataclasses.is_dataclass(kind) and name in (field.name for field in dataclasses.fields(kind)):
        return "attribute"
    member = getattr(kind, name)
    if isinstance(member, kind):
        return f"member {getattr(member, 'value', '')!r}"
    return describe(member) if inspect.isfunction(member) or inspect.ismethod(member) else "attribute"


def command_lines() -> Iterator[str]:
    """Each command alone, then with each flag or optional argument."""
    for action in cli.make_parser()._actions:
        yield from action.option_strings
        for name, parser in action.choices.items() if isinstance(action.choices, dict) else ():
            line = name + "".join(f" {each.metavar}" for each in parser._actions if _is_needed(each))
            yield line
            for each in parser._actions:
                value = "" if each.nargs == 0 else " 1"
                yield from (f"{line} {flag}{value}" for flag in each.option_strings)
                if each.nargs == "*":
                    yield f"{line} {each.metavar} {each.metavar}"


def _is_needed(action: argparse.Action) -> bool:
    return not action.option_strings and action.nargs is None


def manage_commands() -> dict[str, str]:
    commands = {}
    for name, app in sorted(get_commands().items()):
        parser = load_command_class(app, name).create_parser("manage.py", name)
        commands[name] = " ".join(flag for each in parser._actions for flag in each.option_strings)
    return commands


def routes(patterns: Any = None, prefix: str = "/") -> Iterator[str]:
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def _in_source(pattern: str) -> list[str]:
    source = "".join(file.read_text() for file in (ROOT / "sheets").rglob("*.py"))
    return sorted(set(re.findall(pattern, source)))


def public_names() -> dict[str, Any]:
    return {
        "rules": rules_names(),
        "tablee": list(command_lines()),
        "manage.py": manage_commands(),
        "settings": _in_source(r'"(TABLEE_[A-Z_]+|DATABASE_URL)"'),
        "headers": _in_source(r'"(Tablee-[A-Za-z-]+)"'),
        "routes": list(routes()),
    }


if __name__ == "__main__":
    target = LISTS / f"{version('tablee')}.json"
    if target.exists():
        sys.exit(f"{target} exists. Once a release is out, its list never changes.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="sheets.settings", TABLEE_DATA=scratch)
        django.setup()
        target.write_text(json.dumps(public_names(), indent=2, ensure_ascii=False) + "\n")
    print(f"Wrote {target}")
