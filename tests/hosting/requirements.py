"""What pyproject.toml allows a host to install."""

import tomllib

from packaging.requirements import Requirement

from tests.hosting.machines import ROOT

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
REQUIRED = {
    each.name: each
    for each in map(Requirement, [*_PROJECT["dependencies"], *_PROJECT["optional-dependencies"]["postgres"]])
}
PINNED = dict(line.lower().split("==") for line in (ROOT / "constraints.txt").read_text().splitlines())


def bound(name, operator):
    return next((each.version for each in REQUIRED[name].specifier if each.operator == operator), None)


def lowest_versions():
    return [f"{name}=={bound(name, '>=')}" for name in REQUIRED]
