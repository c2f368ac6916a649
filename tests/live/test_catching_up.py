"""Whatever is played, a screen that has only been caught up shows what a fresh one would.

For more seeds: `SEEDS=5 pytest -m slow tests/live/test_catching_up.py`.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

import sheets
from sheets.actions import dice
from sheets.actions.safety import pause
from tests.demo import new_demo
from tests.live.machine import SHARES, Machine
from tests.live.stories import STORIES

SEEDS = range(1, 1 + int(os.getenv("SEEDS", "1")))
SHOWN_FAILURES = 12

# Each adds its own to `STORIES`.
for module in sorted(Path(__file__).parent.glob("*_stories.py")):
    import_module(f"tests.live.{module.stem}")


class StaleScreens(Exception):
    pass


def every_action():
    """The name that each function decorated with `@action` gives its entries. They share one wrapper."""
    for module in walk_packages(sheets.__path__, "sheets."):
        if module.name.split(".")[1] not in ("asgi", "settings", "migrations", "__main__"):
            import_module(module.name)
    modules = [module for name, module in sys.modules.items() if name.startswith("sheets.")]
    functions = [each for module in modules for each in vars(module).values() if type(each) is type(pause)]
    return {each.__wrapped__.__name__.lstrip("_") for each in functions if each.__code__ is pause.__code__}


@pytest.fixture
def play(transactional_db, monkeypatch):
    def play(seed, share=None):
        machine = Machine(new_demo(), seed, share)
        monkeypatch.setattr(dice, "face", lambda sides: machine.random.randint(1, sides))
        machine.play(STORIES)
        # Shown when the test fails.
        print("Steps that wrote nothing:", *machine.refused, sep="\n")
        print(*machine.stale, sep="\n\n")
        return machine

    return play


def test_every_action_has_a_story(play):
    assert play(SEEDS[0]).played == every_action(), "Each action needs a step in stories.py"


@pytest.mark.slow
@pytest.mark.parametrize(
    "share",
    [pytest.param(each, marks=pytest.mark.both_databases if each == "player" else ()) for each in SHARES],
)
@pytest.mark.parametrize("seed", SEEDS)
def test_after_any_action_a_caught_up_screen_equals_a_fresh_one(play, seed, share):
    machine = play(seed, share)
    assert machine.played == every_action()
    if machine.stale:
        first = "\n\n".join(machine.stale[:SHOWN_FAILURES])
        raise StaleScreens(f"{len(machine.stale)} in {machine.steps} steps. The first:\n\n{first}")
